/* Events that wait: the queue of raised ones, and the pending ones. */
#include <string.h>

#include "interp/instance.h"

void raise_event(Instance *instance, const Event *event, const Value *fields) {
    if (instance->raised.count == instance->model->raise_limit) {
        instance->overflowed = true;
        return;
    }
    PUSH(instance->arena, instance->raised, event);
    for (int i = 0; i < instance->field_limit; i++)
        PUSH(instance->arena, instance->raised_fields, i < event->fields.count ? fields[i] : whole(0));
}

void remove_raised(Instance *instance, int place) {
    size_t later = (size_t)(--instance->raised.count - place), width = (size_t)instance->field_limit;
    memmove(instance->raised.items + place, instance->raised.items + place + 1, later * sizeof(const Event *));
    if (!width) return;
    Value *fields = instance->raised_fields.items + (size_t)place * width;
    memmove(fields, fields + width, later * width * sizeof *fields);
    instance->raised_fields.count -= instance->field_limit;
}

void drop_pending(Instance *instance, const Event *event) {
    int kept = 0;
    for (int i = 0; i < instance->pending.count; i++)
        if (instance->pending.items[i].event != event) instance->pending.items[kept++] = instance->pending.items[i];
    instance->pending.count = kept;
}

void make_pending(Instance *instance, const Event *event, const Value *fields) {
    drop_pending(instance, event);
    PUSH(instance->arena, instance->pending, (Pending){.event = event});
    for (int i = 0; fields && i < event->fields.count; i++) pending_fields_of(instance, event)[i] = fields[i];
}

bool has_happened(const Instance *instance, const Pending *pending) {
    if (!pending->new_edge) return true;
    bool rise = pending->event->kind == EVENT_RISE;
    return known(instance, *instance_variable(instance, pending->event->input)) == rise &&
           known(instance, pending->level_before) != rise;
}

void offer_edge(Instance *instance, const Event *edge, Value level_before) {
    Pending pending = {.event = edge, .new_edge = true, .level_before = level_before};
    /* An oracle is asked only about the edges that select something: each question doubles its work. */
    bool ask_later = instance->oracle && !edge->deferred;
    if (!ask_later && !has_happened(instance, &pending)) return;
    drop_pending(instance, edge);
    PUSH(instance->arena, instance->pending, pending);
}

const Deferral *deferral_of(const State *state, const Event *event) {
    EACH (const Deferral, deferral, state->deferrals)
        if (deferral->event == event) return deferral;
    return NULL;
}

const Deferral *active_deferral(const Instance *instance, const Event *event) {
    if (!event->deferred) return NULL;
    EACH (const State, leaf, instance->active) {
        if (leaf->kind != STATE_LEAF) continue;
        for (const State *state = leaf; state; state = state->parent) {
            const Deferral *deferral = deferral_of(state, event);
            if (deferral) return deferral;
        }
    }
    return NULL;
}

/* Whether it stays. */
static bool hold(Instance *instance, Pending *pending) {
    const Deferral *deferral = active_deferral(instance, pending->event);
    if (!deferral || pending->held) return deferral != NULL;
    pending->held = true;
    pending->new_edge = false;
    if (!deferral->life) return true;
    instance->event = pending->event;
    instance->fields = pending_fields_of(instance, pending->event);
    Value life = evaluate_duration(instance, deferral->life);
    pending->mortal = true;
    pending->gone_at = shifted(instance, life, instance->now);
    return is_less(instance, whole(0), life);
}

void review_pending(Instance *instance, bool new_edges) {
    int kept = 0;
    for (int i = 0; i < instance->pending.count; i++) {
        Pending pending = instance->pending.items[i];
        if (pending.new_edge != new_edges || hold(instance, &pending)) instance->pending.items[kept++] = pending;
    }
    instance->pending.count = kept;
}

void expire_pending(Instance *instance) {
    for (int i = instance->pending.count - 1; i >= 0; i--) {
        const Pending *pending = &instance->pending.items[i];
        if (pending->mortal && !is_less(instance, whole(instance->now), pending->gone_at))
            drop_pending(instance, pending->event);
    }
}
