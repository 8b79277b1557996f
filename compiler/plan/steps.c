#include "plan/steps.h"

#include "plan/regions.h"
#include "plan/rows.h"
#include "plan/selectors.h"
#include "plan/shared_steps.h"
#include "plan/statements.h"
#include "plan/states.h"
#include "plan/walker.h"

void steps_prepare(Plan *plan) {
    if (plan->form == FORM_TABLES) plan->rows = rows_make(plan);
    if (plan->form == FORM_INLINE || (plan->form == FORM_TABLES && !has_regions(plan))) return;
    name_route(plan, NULL, 0);
    for (int i = 0; i < plan->routes.all.count; i++) name_route(plan, plan->routes.all.items[i], i + 1);
}

const Function *step_taker(const Plan *plan) {
    if (has_regions(plan)) return region_taker(plan);
    Function *function;
    if (!helper_begin(plan, &function, "void", "take", "A step: the exits, the `do`, then the entries."))
        return function;
    function->has_event = true;
    function_parameter(function, "unsigned", "route");
    (plan->form == FORM_TABLES ? lower_walked_step : lower_shared_step)(plan, function->body);
    return function_end(plan->program, function);
}

static void lower_leaf_exit(const Plan *plan, Body *body) {
    ActiveWalk walk = {plan, .body = body};
    EACH (const State, leaf, root_of(plan)->children)
        lower_statements(&(Site){plan, when_active(&walk, leaf), .active = leaf}, leaf->exit.statements);
    lower_announcement(plan, body, false, FORMAT(plan, "%s_current(m)", plan->model->name));
    if (statements_look(root_of(plan)->exit.statements))
        code_do(body, "m->state = %s", position_in_call(plan, position_name(plan, root_of(plan))));
}

void lower_leave_all(const Plan *plan, Body *body) {
    const char *last_region = FORMAT(plan, "%d", plan->layout.regions.count - 1);
    if (plan->form == FORM_TABLES) {
        lower_leave(plan, body, position_name(plan, root_of(plan)), "0", last_region);
    } else if (plan->form == FORM_INLINE && plan->is_flat) {
        lower_leaf_exit(plan, body);
    } else {
        lower_leave(plan, body, plan->names->nowhere, "0", last_region);
        return;
    }
    lower_statements(&(Site){plan, body, .active = root_of(plan)}, root_of(plan)->exit.statements);
}

static const Function *reactor(const Plan *plan, const char *name, bool is_settling) {
    Function *function = program_function(plan->program, name);
    if (function) return function;
    const Function *selector = (is_settling ? settling_selector : event_selector)(plan);
    if (plan->form == FORM_INLINE) return selector;
    function =
        function_begin(plan->program, FUNCTION_PRIVATE, "bool", name, "Selects, and returns whether it took a step.");
    function->has_event = true;
    function_parameter(function, "unsigned", "leaf");
    function_parameter(function, "unsigned", "id");
    Body *body = function->body;
    if (has_regions(plan)) {
        lower_region_reaction(plan, body, selector, is_settling && plan->pending_capacity);
    } else {
        code_local(body, "unsigned", "route", call_text(body, selector, "leaf", "id"));
        code_jump(code_if(body, "route == %s", plan->names->no_route), "return false");
        CODE_CALL(body, step_taker(plan), "route");
        code_jump(body, "return true");
    }
    return function_end(plan->program, function);
}

const Function *event_reactor(const Plan *plan) { return reactor(plan, "react", false); }

const Function *settling_reactor(const Plan *plan) { return reactor(plan, "proceed", true); }
