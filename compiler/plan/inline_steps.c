#include "plan/inline_steps.h"

#include "plan/entries.h"
#include "plan/statements.h"
#include "plan/states.h"

static void lower_path_records(Cursor *cursor, const State *from, const State *keep) {
    for (const State *state = from; state != keep; state = state->parent)
        lower_records(cursor->plan, cursor->body, state);
}

static void lower_path_exits(Cursor *cursor, const State *from, const State *keep) {
    for (const State *state = from; state != keep; state = state->parent) lower_exit(cursor, state);
}

static void lower_exits_inside(Cursor *cursor, const State *source) {
    const Plan *plan = cursor->plan;
    cursor_flush(cursor);
    Body *cases = code_switch(cursor->body, field_value(plan, 0));
    States leaves = leaves_within(plan, source);
    EACH (const State, leaf, leaves) {
        Cursor inside = {plan, .body = code_case(cases, position_name(plan, leaf))};
        lower_path_records(&inside, leaf, source);
        lower_path_exits(&inside, leaf, source);
        cursor_forget_move(&inside, 0);
        cursor_flush(&inside);
    }
    cursor_move(cursor, 0, source);
}

void lower_inline_step(Cursor *cursor, const Route *route, const State *leaf) {
    const State *from = leaf ? leaf : route->transition->source;
    const Leg *leg = route->legs.count ? route->legs.items[0] : NULL;
    if (leg) code_comment(cursor->body, "%s", route_title(cursor->plan, route));
    lower_step_start(cursor->plan, cursor->body);
    if (leg) {
        lower_path_records(cursor, from, leg->keep);
        if (from->kind != STATE_LEAF) lower_exits_inside(cursor, from);
        lower_path_exits(cursor, from, leg->keep);
    }
    lower_route_body(cursor, route);
    if (leg) lower_moves(cursor, leg->entry);
}

/* Estimates, in statements. A state with code of its own needs a store of the position too. */
typedef struct Weights {
    int64_t leaves, inner_exits; /* the exits from each of its leaves up to the state, summed */
} Weights;

static int with_store(int weight) { return weight ? weight + 1 : 0; }

static Weights *weigh_states(const Plan *plan) {
    Weights *weights = NEW_ARRAY(plan->arena, Weights, plan->model->states.count);
    for (int i = plan->model->states.count - 1; i > 0; i--) {
        const State *state = plan->model->states.items[i];
        Weights *own = &weights[i], *parent = &weights[state->parent->index];
        own->leaves += state->kind == STATE_LEAF;
        parent->leaves += own->leaves;
        parent->inner_exits += own->inner_exits + own->leaves * with_store(exit_weight(plan, state));
    }
    return weights;
}

bool suits_inline_steps(const Plan *plan) {
    enum { ALWAYS_SMALL_ENOUGH = 300 };
    const Weights *weights = weigh_states(plan);
    int64_t spelt_out = 0, shared = 0;
    EACH (const State, state, plan->model->states) shared += 1 + exit_weight(plan, state) + entry_weight(plan, state);
    EACH (const Route, route, plan->routes.all) {
        const State *source = route->transition->source;
        Weights inside = weights[source->index];
        int64_t own = 2 + statements_weight(route_body(route).statements);
        shared += own;
        EACH (const Leg, leg, route->legs) {
            for (const State *state = source; state != leg->keep; state = state->parent)
                own += with_store(exit_weight(plan, state));
            EACH (const Move, move, leg->entry) own += with_store(entry_weight(plan, move->state));
            spelt_out += inside.inner_exits + inside.leaves - 1;
        }
        spelt_out += plan->is_direct ? own * inside.leaves : own;
    }
    return spelt_out <= ALWAYS_SMALL_ENOUGH || spelt_out * 2 <= shared * 3;
}
