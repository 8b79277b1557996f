#include "plan/selectors.h"

#include "plan/route_table.h"
#include "plan/rows.h"
#include "plan/selection.h"

static void lower_overrides(const Selection *selection, Body *body, const char *leaf) {
    const Plan *plan = selection->plan;
    EACH (const State, state, plan->model->states) {
        Body *own = lower_own_transitions(selection, state, true);
        if (own->codes.count)
            code_add(code_if(body, "%s", state->parent ? position_within(plan, leaf, state).text : "true"), own);
    }
}

/* Each state's transitions are written once, and end by going on to the nearest ancestor that has some. */
static void lower_chain(const Selection *selection, Body *body, const char *leaf) {
    const Plan *plan = selection->plan;
    States states = plan->model->states;
    Body **own = NEW_ARRAY(plan->arena, Body *, states.count);
    const State **next = NEW_ARRAY(plan->arena, const State *, states.count);
    Body *cases = code_switch(body, leaf);
    EACH (const State, state, states) {
        own[state->index] = lower_own_transitions(selection, state, false);
        const State *parent = state->parent;
        if (parent)
            next[state->index] = !parent->parent || own[parent->index]->codes.count ? parent : next[parent->index];
        if (state->kind != STATE_LEAF) continue;
        Body *branch = code_case(cases, position_name(plan, state));
        code_add(branch, own[state->index]);
        if (next[state->index]->parent) code_jump(branch, "goto %s", state_word(plan, "try", next[state->index]));
    }
    code_label(body, "try_the_root");
    code_add(body, own[0]);
    code_jump(body, "return %s", nothing_selected(plan));
    for (int i = states.count - 1; i > 0; i--) {
        if (states.items[i]->kind == STATE_LEAF || !own[i]->codes.count) continue;
        code_label(body, state_word(plan, "try", states.items[i]));
        code_add(body, own[i]);
        if (next[i]->parent || own[0]->codes.count)
            code_jump(body, "goto %s", next[i]->parent ? state_word(plan, "try", next[i]) : "try_the_root");
        code_jump(body, "return %s", nothing_selected(plan));
    }
}

static void lower_leaf_test(const Plan *plan, Body *body) {
    Strings others = {0};
    PUSH(plan->arena, others, plan->names->nowhere);
    EACH (const State, state, plan->model->states)
        if (state->kind == STATE_PARALLEL) PUSH(plan->arena, others, position_name(plan, state));
    code_jump(code_cases(code_switch(body, "leaf"), others), "return %s", nothing_selected(plan));
}

static const Function *make_selector(const Plan *plan, Purpose purpose, const char *name, const char *doc) {
    bool steps = plan->form == FORM_INLINE;
    Function *function = function_begin(plan->program, FUNCTION_PRIVATE, steps ? "bool" : "unsigned", name, doc);
    function->has_event = true;
    function->reads_only = !steps && (purpose == PURPOSE_EVENT || has_regions(plan) || !plan->model->choosers.count);
    function_parameter(function, "unsigned", "leaf");
    function_parameter(function, "unsigned", "id");
    Selection selection = {plan, purpose, .locals = function->body};
    if (purpose == PURPOSE_SETTLING)
        selection.satisfiable = NEW_ARRAY(plan->arena, Transitions, plan->model->states.count);
    const char *leaf = has_regions(plan) ? "leaf" : field_value(plan, 0);
    Body *body = body_beside(function->body);
    if (has_regions(plan)) lower_leaf_test(plan, body);
    if (purpose == PURPOSE_EVENT && !steps && suits_route_table(plan)) selection.wanted = lower_route_table(plan, body);
    if (plan->usage.has_overrides) lower_overrides(&selection, body, leaf);
    if (purpose == PURPOSE_EVENT && plan->form == FORM_TABLES && !selection.wanted)
        lower_row_search(plan, body, leaf);
    else
        lower_chain(&selection, body, leaf);
    EACH (Code, code, body->codes) PUSH(plan->arena, function->body->codes, code);
    return function_end(plan->program, function);
}

const Function *event_selector(const Plan *plan) {
    if (plan->form == FORM_INLINE)
        return make_selector(plan, PURPOSE_EVENT, "react",
                             "Takes the first transition on the event whose condition holds.");
    return make_selector(plan, PURPOSE_EVENT, "select", "The first transition on the event whose condition holds.");
}

const Function *settling_selector(const Plan *plan) {
    const char *which =
        plan->pending_capacity ? "that has no trigger or is on the pending event" : "that has no trigger";
    if (plan->form == FORM_INLINE)
        return make_selector(plan, PURPOSE_SETTLING, "proceed",
                             FORMAT(plan, "Takes the first open transition %s.", which));
    return make_selector(plan, PURPOSE_SETTLING, "select_next", FORMAT(plan, "The first open transition %s.", which));
}
