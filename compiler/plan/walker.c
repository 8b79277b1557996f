#include "plan/walker.h"

#include "plan/actions.h"
#include "plan/candidates.h"
#include "plan/entries.h"
#include "plan/selection.h"
#include "plan/states.h"

typedef struct Row {
    const Event *event; /* NULL for a route that only code selects */
    int route;          /* its place in the plan's routes */
    int guard;          /* from 1, or 0 for none */
} Row;

typedef struct Walker {
    Actions actions;
    VECTOR(Row *) rows;
    int *first_rows; /* by position, and one more */
    Strings guards;
    Function *guard_tester;
    int *goals; /* by leg: a position, or after those the number of an entry that takes code */
    VECTOR(const Leg *) coded_entries;
    bool is_flat;
} Walker;

static int position_count(const Plan *plan) { return plan->model->states.count + 1; }

/* Rows */

static int number_guard(const Plan *plan, Walker *walker, const Route *route) {
    Term guard = term_and(plan->arena, lower_guard(plan, walker->guard_tester->body, route->transition),
                          route_applies(plan, route));
    if (term_is(guard, true)) return 0;
    PUSH(plan->arena, walker->guards, guard.text);
    return walker->guards.count;
}

static void add_row(const Plan *plan, Walker *walker, const Event *event, int index) {
    Route *route = plan->routes.all.items[index];
    Row row = {event, index, event ? number_guard(plan, walker, route) : 0};
    if (!has_regions(plan) && !route->name) name_route(plan, route, walker->rows.count);
    PUSH(plan->arena, walker->rows, arena_copy(plan->arena, &row, sizeof row));
}

/* With one region a route is its row, so the routes that code selects get rows too, after the others. */
static void make_rows(const Plan *plan, Walker *walker) {
    Routes routes = plan->routes.all;
    int next = 0;
    EACH (const State, state, plan->model->states) {
        walker->first_rows[state->index + 1] = walker->rows.count;
        for (; next < routes.count && routes.items[next]->transition->source == state; next++)
            EACH (const Event, event, routes.items[next]->transition->events)
                if (!routes.items[next]->transition->override && !event_is_edge(event))
                    add_row(plan, walker, event, next);
    }
    walker->first_rows[position_count(plan)] = walker->rows.count;
    if (has_regions(plan)) return;
    for (int i = 0; i < routes.count; i++)
        if (!routes.items[i]->name) add_row(plan, walker, NULL, i);
    name_route(plan, NULL, walker->rows.count);
}

static int number_goal(const Plan *plan, Walker *walker, const Leg *leg) {
    Moves entry = leg->entry;
    bool is_plain = LAST(entry)->kind == MOVE_ENTER;
    for (int i = 1; i < entry.count; i++) is_plain &= move_leads_down(entry.items[i - 1], entry.items[i]);
    if (is_plain) return LAST(entry)->state->index + 1;
    PUSH(plan->arena, walker->coded_entries, leg);
    return position_count(plan) + walker->coded_entries.count - 1;
}

Walker *walker_make(const Plan *plan) {
    Walker *walker = NEW(plan->arena, Walker);
    walker->actions = actions_collect(plan);
    walker->first_rows = NEW_ARRAY(plan->arena, int, position_count(plan) + 1);
    walker->goals = NEW_ARRAY(plan->arena, int, plan->routes.leg_count + 1);
    walker->guard_tester = function_begin(plan->program, FUNCTION_PRIVATE, "bool", "holds", NULL);
    walker->guard_tester->has_event = walker->guard_tester->reads_only = true;
    walker->is_flat = !has_regions(plan);
    EACH (const State, state, plan->model->states) walker->is_flat &= state->depth < 2;
    make_rows(plan, walker);
    EACH (const Route, route, plan->routes.all)
        EACH (const Leg, leg, route->legs) walker->goals[leg->number] = number_goal(plan, walker, leg);
    return walker;
}

/* Tables */

static const char *number_column(const Plan *plan, const char *name, const char *doc, const int *values, int count,
                                 const char *at) {
    int largest = 0;
    for (int i = 0; i < count; i++) largest = values[i] > largest ? values[i] : largest;
    Table *table = program_table(plan->program, unsigned_type(largest), name, doc);
    for (int i = 0; i < count; i++) PUSH(plan->arena, table->entries, FORMAT(plan, "%d", values[i]));
    return table_read(plan->arena, table->type, FORMAT(plan, "%s[%s]", table->name, at));
}

typedef enum { COLUMN_PARENT, COLUMN_ABOVE, COLUMN_REGION, COLUMN_ENTRY, COLUMN_EXIT } StateColumn;

static int state_cell(const Plan *plan, const State *state, StateColumn column) {
    int region = place_of(plan, state)->region;
    switch (column) {
    case COLUMN_PARENT: return state->parent ? state->parent->index + 1 : 0;
    case COLUMN_ABOVE: return plan->layout.regions.items[region] == state ? 0 : state->parent->index + 1;
    case COLUMN_REGION: return region;
    case COLUMN_ENTRY: return plan->walker->actions.entries[state->index];
    default: return plan->walker->actions.exits[state->index];
    }
}

static const char *state_column(const Plan *plan, StateColumn column, const char *at) {
    static const char *const columns[][2] = {{"parents", "By position."},
                                             {"parents_in_region", "By position."},
                                             {"regions", "By position."},
                                             {"entry_actions", "By position."},
                                             {"exit_actions", "By position."}};
    if (column == COLUMN_ABOVE && !has_regions(plan)) column = COLUMN_PARENT;
    int *values = NEW_ARRAY(plan->arena, int, position_count(plan));
    EACH (const State, state, plan->model->states) values[state->index + 1] = state_cell(plan, state, column);
    return number_column(plan, columns[column][0], columns[column][1], values, position_count(plan), at);
}

typedef enum { CELL_EVENT, CELL_GUARD, CELL_ROUTE, CELL_KEEP, CELL_GOAL, CELL_ACTION, CELL_COUNT } RowCell;

static const char *const cell_names[] = {"event", "guard", "route", "keep", "goal", "action"};

static int row_cell(const Plan *plan, const Row *row, RowCell cell) {
    const Route *route = plan->routes.all.items[row->route];
    const Leg *leg = route->legs.count && !has_regions(plan) ? route->legs.items[0] : NULL;
    switch (cell) {
    case CELL_EVENT: return row->event ? row->event->index : 0;
    case CELL_GUARD: return row->guard;
    case CELL_ROUTE: return has_regions(plan) ? row->route + 1 : 0;
    case CELL_KEEP: return leg && !plan->walker->is_flat ? leg->keep->index + 1 : 0;
    case CELL_GOAL: return leg ? plan->walker->goals[leg->number] : 0;
    default: return has_regions(plan) ? 0 : plan->walker->actions.of_route[row->route];
    }
}

static int largest_cell(const Plan *plan, RowCell cell) {
    int largest = 0;
    EACH (const Row, row, plan->walker->rows)
        if (row_cell(plan, row, cell) > largest) largest = row_cell(plan, row, cell);
    return largest;
}

/* A column of zeros is left out. */
static void define_rows(const Plan *plan) {
    Record *record = program_record(plan->program, "row", "A transition, on one event.");
    Table *table = program_table(plan->program, record->name, "rows", NULL);
    Strings *cells = NEW_ARRAY(plan->arena, Strings, plan->walker->rows.count);
    for (RowCell cell = 0; cell < CELL_COUNT; cell++) {
        int largest = largest_cell(plan, cell);
        if (!largest) continue;
        members_add(plan->arena, &record->members, unsigned_type(largest), cell_names[cell]);
        for (int i = 0; i < plan->walker->rows.count; i++)
            PUSH(plan->arena, cells[i], FORMAT(plan, "%d", row_cell(plan, plan->walker->rows.items[i], cell)));
    }
    for (int i = 0; i < plan->walker->rows.count; i++) {
        PUSH(plan->arena, table->entries, FORMAT(plan, "{%s}", string_join(plan->arena, cells[i], ", ")));
        PUSH(plan->arena, table->comments,
             route_title(plan, plan->routes.all.items[plan->walker->rows.items[i]->route]));
    }
}

static const char *read_row(const Plan *plan, const char *row, RowCell cell) {
    int largest = largest_cell(plan, cell);
    if (!largest) return "0";
    if (!map_get(&plan->program->definitions, FORMAT(plan, "%s_rows", plan->model->name))) define_rows(plan);
    return table_read(plan->arena, unsigned_type(largest),
                      FORMAT(plan, "%s_rows[%s].%s", plan->model->name, row, cell_names[cell]));
}

/* Selection */

static const Function *guard_tester(const Plan *plan) {
    Function *function = plan->walker->guard_tester;
    function_parameter(function, "unsigned", "guard");
    Body *cases = code_switch(function->body, "guard");
    for (int i = 0; i < plan->walker->guards.count; i++)
        code_jump(code_case(cases, FORMAT(plan, "%d", i + 1)), "return %s", plan->walker->guards.items[i]);
    code_jump(function->body, "return true");
    return function_end(plan->program, function);
}

static void lower_deferral_stops(const Plan *plan, Body *body) {
    Body *states = code_switch(body, "at");
    EACH (const State, state, plan->model->states) {
        if (!state->deferrals.count) continue;
        Strings events = {0};
        EACH (const Deferral, deferral, state->deferrals)
            PUSH(plan->arena, events, plan->names->events[deferral->event->index]);
        code_jump(code_cases(code_switch(code_case(states, position_name(plan, state)), "id"), events), "return %s",
                  plan->names->no_route);
    }
}

void lower_row_search(const Plan *plan, Body *body, const char *leaf) {
    const Walker *walker = plan->walker;
    int positions = position_count(plan);
    if (walker->first_rows[positions]) {
        Body *each = body;
        if (walker->is_flat && !walker->first_rows[2]) {
            code_local(each, "unsigned", "at", leaf);
        } else {
            each =
                code_loop(body, "for (unsigned at = %s; at; at = %s)", leaf, state_column(plan, COLUMN_PARENT, "at"));
        }
        const char *doc = "By position: where its rows begin.";
        Body *row = code_loop(each, "for (unsigned row = %s; row < %s; row++)",
                              number_column(plan, "first_rows", doc, walker->first_rows, positions + 1, "at"),
                              number_column(plan, "first_rows", doc, walker->first_rows, positions + 1, "at + 1"));
        Term matches = term_condition(FORMAT(plan, "id == %s", read_row(plan, "row", CELL_EVENT)), BINDS_COMPARE);
        if (walker->guards.count)
            matches = term_and(
                plan->arena, matches,
                term_condition(call_text(row, guard_tester(plan), read_row(plan, "row", CELL_GUARD)), BINDS_ATOM));
        code_jump(code_if(row, "%s", matches.text), "return %s",
                  has_regions(plan) ? read_row(plan, "row", CELL_ROUTE) : "row");
        lower_deferral_stops(plan, each);
    }
    code_jump(body, "return %s", plan->names->no_route);
}

/* Steps */

static void store_position(const Plan *plan, Body *body, const char *field, const char *position) {
    const char *value = position_in_call(plan, position);
    code_do(body, value == position ? "%s = (%s)%s" : "%s = (%s)(%s)", field, plan->position_type, value);
}

static void announce(const Plan *plan, Body *body, bool entered) {
    lower_announcement(plan, body, entered, FORMAT(plan, "(%s_state)(at - 2)", plan->model->name));
}

const Function *walker_descender(const Plan *plan) {
    Function *function;
    if (!helper_begin(plan, &function, "void", "descend", "Enters the states from where the region is down to `goal`."))
        return function;
    function_parameter(function, "unsigned", "goal");
    Body *body = function->body;
    const char *field = has_regions(plan) ? "m->state[region]" : "m->state";
    if (has_regions(plan)) code_local(body, "unsigned", "region", state_column(plan, COLUMN_REGION, "goal"));
    if (!plan->walker->is_flat) body = code_loop(body, "while (%s != goal)", field);
    code_local(body, "unsigned", "at", "goal");
    if (!plan->walker->is_flat) {
        const char *above = state_column(plan, COLUMN_ABOVE, "at");
        code_do(code_loop(body, "while (%s != %s)", above, field), "at = %s", above);
    }
    store_position(plan, body, field, "at");
    announce(plan, body, true);
    if (plan->walker->actions.any_entry)
        lower_action(plan, &plan->walker->actions, body, state_column(plan, COLUMN_ENTRY, "at"));
    return function_end(plan->program, function);
}

static void lower_history_records(const Plan *plan, Body *body) {
    EACH (const State, state, plan->model->states) {
        if (!state->parent || !state->histories.count) continue;
        int region = place_of(plan, state)->region;
        const char *is_near = region ? FORMAT(plan, " && last_region >= %d", region) : "";
        lower_records(
            plan, code_if(body, "keep < %s%s && %s", position_name(plan, state), is_near, is_active(plan, state).text),
            state);
    }
}

const Function *walker_leaver(const Plan *plan) {
    Function *function;
    if (!helper_begin(plan, &function, "void", "leave", "Leaves the active states after `keep`, from the innermost."))
        return function;
    function_parameter(function, "unsigned", "keep");
    function_parameter(function, "unsigned", "first_region");
    function_parameter(function, "unsigned", "last_region");
    Body *body = function->body;
    const char *field = has_regions(plan) ? "m->state[region]" : "m->state";
    lower_history_records(plan, body);
    if (has_regions(plan)) body = code_loop(body, "for (unsigned region = last_region + 1; region-- > first_region;)");
    if (!plan->walker->is_flat) body = code_loop(body, "while (%s > keep)", field);
    code_local(body, "unsigned", "at", has_regions(plan) ? field : field_value(plan, 0));
    const Actions *actions = &plan->walker->actions;
    if (plan->gate == GATE_BIT && (actions->any_exit || plan->model->observe)) store_position(plan, body, field, "at");
    if (actions->any_exit) lower_action(plan, actions, body, state_column(plan, COLUMN_EXIT, "at"));
    announce(plan, body, false);
    if (plan->walker->is_flat)
        code_do(body, "m->state = %s", position_in_call(plan, position_name(plan, root_of(plan))));
    else
        code_do(body, "%s = %s", field, state_column(plan, COLUMN_ABOVE, "at"));
    return function_end(plan->program, function);
}

static void lower_goal(const Plan *plan, Body *body) {
    const Walker *walker = plan->walker;
    Body *cases = code_switch(body, "goal");
    for (int i = 0; i < walker->coded_entries.count; i++) {
        Cursor cursor = {plan, .body = code_case(cases, FORMAT(plan, "%d", position_count(plan) + i))};
        lower_moves(&cursor, walker->coded_entries.items[i]->entry);
    }
    Body *plain = code_case(cases, NULL);
    CODE_CALL(plain, walker_descender(plan), "goal");
}

const Function *walker_taker(const Plan *plan) {
    Function *function;
    if (!helper_begin(plan, &function, "void", "take", "A step: the exits, the `do`, then the entries."))
        return function;
    function->has_event = true;
    function_parameter(function, "unsigned", "route");
    Body *body = function->body;
    const char *moves = plan->routes.leg_count == plan->routes.all.count ? "true" : "goal";
    lower_step_start(plan, body);
    code_local(body, "unsigned", "goal", read_row(plan, "route", CELL_GOAL));
    Body *leaving = code_if(body, "%s", moves);
    CODE_CALL(leaving, walker_leaver(plan), read_row(plan, "route", CELL_KEEP), "0", "0");
    if (plan->walker->actions.any_route)
        lower_action(plan, &plan->walker->actions, body, read_row(plan, "route", CELL_ACTION));
    lower_goal(plan, code_if(body, "%s", moves));
    return function_end(plan->program, function);
}

const Function *walker_actor(const Plan *plan) {
    Function *function = function_begin(plan->program, FUNCTION_PRIVATE, "void", "act", "Runs a transition's `do`.");
    const Actions *actions = &plan->walker->actions;
    function->has_event = true;
    function_parameter(function, "unsigned", "route");
    if (actions->any_route)
        lower_action(
            plan, actions, function->body,
            number_column(plan, "route_actions", NULL, actions->of_route, plan->routes.all.count, "route - 1"));
    return function_end(plan->program, function);
}

const Function *walker_enterer(const Plan *plan) {
    Function *function = function_begin(plan->program, FUNCTION_PRIVATE, "void", "enter", NULL);
    function_parameter(function, "unsigned", "leg");
    code_local(function->body, "unsigned", "goal",
               number_column(plan, "goals", "By leg.", plan->walker->goals, plan->routes.leg_count + 1, "leg"));
    lower_goal(plan, function->body);
    return function_end(plan->program, function);
}
