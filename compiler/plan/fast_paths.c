/* What most frames need, inline in the header: nothing is due, and the new inputs open no transition. */
#include "plan/api.h"
#include "plan/expressions.h"
#include "plan/host_values.h"

/* The test is copied to every call site, so it is made only while it is this small. */
enum { MOST_LEAVES = 16, MOST_NODES = 64 };

static Function *begin_fast_path(const Plan *plan, const char *name) {
    Function *function = api_begin(plan, FUNCTION_INLINE, "pawl_status", FORMAT(plan, "inline_%s", name), false, NULL);
    Function *real = program_function(plan->program, name);
    real->is_replaced = true;
    function->replaces = real->name;
    return function;
}

static Term something_is_due(const Plan *plan) {
    if (plan->clock != CLOCK_NONE) return term_condition("dt >= m->wait", BINDS_COMPARE);
    return term_or(plan->arena, gate_is_closed(plan), term_condition("dt > PAWL_MAX_TICKS", BINDS_COMPARE));
}

static void define_advance(const Plan *plan) {
    Function *function = begin_fast_path(plan, "advance");
    function_parameter(function, "pawl_ticks", "dt");
    code_jump(code_if(function->body, "PAWL_UNLIKELY(%s)", something_is_due(plan).text), "return %s(m, dt)",
              function->replaces);
    if (plan->clock != CLOCK_NONE) code_do(function->body, "m->wait -= dt");
    code_jump(function->body, "return PAWL_OK");
    function_end(plan->program, function);
}

static bool is_plain(const Plan *plan, const Transition *transition) {
    unsigned needs_a_call = 1U << EXPR_QUERY | 1U << EXPR_ELAPSED | 1U << EXPR_REMAINING | 1U << EXPR_RUNNING;
    bool reads_fixed_table = false;
    EACH (const Variable, param, plan->model->params) reads_fixed_table |= param->table && !plan->has_params;
    return transition->trigger == TRIGGER_NONE && transition->guard && !(transition->guard->contains & needs_a_call) &&
           !reads_fixed_table;
}

/* Whether any transition that looks at levels might be taken. It adds to `nodes` what the test costs. */
static Term may_move(const Site *site, const State *leaf, int *nodes) {
    Term open = term_bool(state_finishes(leaf));
    for (const State *state = leaf; state; state = state->parent) {
        EACH (const Transition, transition, state->transitions) {
            if (transition->trigger != TRIGGER_NONE && transition->trigger != TRIGGER_FOR) continue;
            if (!is_plain(site->plan, transition) || (*nodes += transition->guard->size) > MOST_NODES)
                return term_bool(true);
            open = term_or(site->plan->arena, open, lower_expression(site, transition->guard));
        }
    }
    return open;
}

static const Function *calm_tester(const Plan *plan) {
    States leaves = leaves_within(plan, root_of(plan));
    if (has_regions(plan) || plan->usage.defers || leaves.count > MOST_LEAVES) return NULL;
    Function *function = api_begin(plan, FUNCTION_INLINE, "bool", "stays_put", true,
                                   "Whether the machine is running, and these inputs would leave it where it is.");
    function_parameter(function, FORMAT(plan, "const %s_inputs *", plan->model->name), "inputs");
    Site site = {plan, function->body, .moment = MOMENT_NEW_INPUTS};
    Term is_closed = plan->gate == GATE_BIT || plan->gate == GATE_STATE ? term_bool(false) : gate_is_closed(plan);
    Term has_edge = term_not(plan->arena, inputs_are_same(plan, true));
    code_jump(code_if(site.body, "%s", term_or(plan->arena, is_closed, has_edge).text), "return false");
    Body *cases = code_switch(site.body, "m->state");
    int nodes = 0;
    EACH (const State, leaf, leaves) {
        Term stays = term_not(plan->arena, may_move(&site, leaf, &nodes));
        if (!term_is(stays, false)) code_jump(code_case(cases, position_name(plan, leaf)), "return %s", stays.text);
    }
    code_jump(site.body, "return false");
    return function_end(plan->program, function);
}

static void define_input_path(const Plan *plan, const Function *calm, bool takes_time) {
    Arena *arena = plan->arena;
    Function *function = begin_fast_path(plan, takes_time ? "update" : "set_inputs");
    Body *body = function->body;
    if (takes_time) function_parameter(function, "pawl_ticks", "dt");
    function_parameter(function, FORMAT(plan, "const %s_inputs *", plan->model->name), "inputs");
    Term stays = calm ? term_condition(call_text(body, calm, "m", "inputs"), BINDS_ATOM) : inputs_are_same(plan, false);
    Term is_needed = term_or(arena, takes_time ? something_is_due(plan) : term_bool(false), term_not(arena, stays));
    code_jump(code_if(body, "PAWL_UNLIKELY(%s)", is_needed.text), "return %s(m, %sinputs)", function->replaces,
              takes_time ? "dt, " : "");
    if (takes_time && plan->clock != CLOCK_NONE) code_do(body, "m->wait -= dt");
    if (calm) lower_input_store(plan, body);
    code_jump(body, "return PAWL_OK");
    function_end(plan->program, function);
}

void define_fast_paths(const Plan *plan) {
    define_advance(plan);
    if (!plan->model->inputs.count) return;
    const Function *calm = calm_tester(plan);
    if (calm) define_input_path(plan, calm, false);
    /* With no change of input, `update` must not look at conditions that hang on queries or time; `calm` never does. */
    define_input_path(plan, calm, true);
}
