#include "plan/regions.h"

#include "plan/selection.h"
#include "plan/shared_steps.h"
#include "plan/states.h"
#include "plan/walker.h"

static const char *route_type(const Plan *plan) { return unsigned_type(plan->routes.all.count); }

static const char *leg_type(const Plan *plan) { return unsigned_type(plan->routes.leg_count + 1); }

static const char *region_type(const Plan *plan) { return unsigned_type(plan->layout.regions.count); }

static const char *read_column(const Plan *plan, const char *type, const char *table, const char *row,
                               const char *column) {
    return table_read(plan->arena, type, FORMAT(plan, "%s_%s[%s].%s", plan->model->name, table, row, column));
}

static void add_leg_row(const Plan *plan, Table *legs, const Leg *leg) {
    const State *outermost = plan->layout.regions.items[leg->region];
    /* Everything after the state before a region is that whole region. */
    const State *keep = leg->keep ? leg->keep : plan->model->states.items[outermost->index - 1];
    PUSH(plan->arena, legs->entries,
         FORMAT(plan, "{%d, %d, %s}", leg->region, place_of(plan, outermost)->inner_regions.end - 1,
                position_name(plan, keep)));
}

static void define_tables(const Plan *plan) {
    Arena *arena = plan->arena;
    Record *leg_row =
        program_record(plan->program, "leg", "What a transition leaves in one region: the states after `keep`.");
    members_add(arena, &leg_row->members, region_type(plan), "region");
    members_add(arena, &leg_row->members, region_type(plan), "last_region")->doc = "of those inside it";
    members_add(arena, &leg_row->members, plan->position_type, "keep");
    Record *route_row = program_record(plan->program, "route", NULL);
    members_add(arena, &route_row->members, leg_type(plan), "first_leg");
    members_add(arena, &route_row->members, leg_type(plan), "end_leg");
    members_add(arena, &route_row->members, plan->position_type, "source");
    members_add(arena, &route_row->members, plan->position_type, "source_last")->doc = "its last descendant";
    members_add(arena, &route_row->members, "bool", "overrides");
    members_add(arena, &route_row->members, "bool", "is_on_event");
    Table *legs = program_table(plan->program, leg_row->name, "legs", NULL);
    Table *routes = program_table(plan->program, route_row->name, "routes", NULL);
    PUSH(arena, legs->entries, "{0, 0, 0}");
    PUSH(arena, routes->entries, "{0, 0, 0, 0, false, false}");
    PUSH(arena, routes->comments, "none");
    EACH (const Route, route, plan->routes.all) {
        const Transition *transition = route->transition;
        int first = legs->entries.count;
        EACH (const Leg, leg, route->legs) add_leg_row(plan, legs, leg);
        PUSH(arena, routes->entries,
             FORMAT(plan, "{%d, %d, %d, %d, %s, %s}", first, legs->entries.count, transition->source->index + 1,
                    transition->source->last + 1, term_bool(transition->override).text,
                    term_bool(transition->trigger == TRIGGER_EVENT).text));
        PUSH(arena, routes->comments, route_title(plan, route));
    }
}

static Body *for_each_leg(const Plan *plan, Body *body, const char *leg, const char *route) {
    return code_loop(body, "for (unsigned %s = %s; %s < %s; %s++)", leg,
                     read_column(plan, leg_type(plan), "routes", route, "first_leg"), leg,
                     read_column(plan, leg_type(plan), "routes", route, "end_leg"), leg);
}

static Function *begin_comparison(const Plan *plan, const char *name, const char *doc) {
    Function *function = function_begin(plan->program, FUNCTION_PRIVATE, "bool", name, doc);
    function_parameter(function, "unsigned", "a");
    function_parameter(function, "unsigned", "b");
    return function;
}

static const Function *clash_tester(const Plan *plan) {
    Function *function =
        begin_comparison(plan, "clash", "Whether two selected transitions would leave a common state.");
    const char *type = region_type(plan);
    Body *pair = for_each_leg(plan, for_each_leg(plan, function->body, "i", "a"), "j", "b");
    code_jump(code_if(pair, "%s <= %s && %s <= %s", read_column(plan, type, "legs", "i", "region"),
                      read_column(plan, type, "legs", "j", "last_region"),
                      read_column(plan, type, "legs", "j", "region"),
                      read_column(plan, type, "legs", "i", "last_region")),
              "return true");
    code_jump(function->body, "return false");
    return function_end(plan->program, function);
}

static const Function *rank_tester(const Plan *plan) {
    Function *function =
        begin_comparison(plan, "beats", "Whether a transition wins over one that was selected before it.");
    Body *body = function->body;
    const char *type = plan->position_type, *overrides = read_column(plan, "bool", "routes", "a", "overrides");
    if (plan->usage.has_overrides)
        code_jump(code_if(body, "%s != %s", overrides, read_column(plan, "bool", "routes", "b", "overrides")),
                  "return %s", overrides);
    code_local(body, "unsigned", "source", read_column(plan, type, "routes", "a", "source"));
    code_jump(body, "return source > %s && source <= %s", read_column(plan, type, "routes", "b", "source"),
              read_column(plan, type, "routes", "b", "source_last"));
    return function_end(plan->program, function);
}

static Function *begin_on_chosen(const Plan *plan, const char *returns, const char *name, const char *doc) {
    Function *function = function_begin(plan->program, FUNCTION_PRIVATE, returns, name, doc);
    function_parameter(function, FORMAT(plan, "%s *", route_type(plan)), "chosen");
    function_parameter(function, "unsigned", "count");
    return function;
}

static const Function *conflict_settler(const Plan *plan) {
    const Function *known = program_function(plan->program, "drop_losers");
    if (known) return known;
    Function *function = begin_on_chosen(plan, "unsigned", "drop_losers",
                                         "Settles the conflicts, and returns how many transitions are left.");
    const Function *clash = clash_tester(plan);
    code_local(function->body, "unsigned", "kept", "0");
    Body *each = code_loop(function->body, "for (unsigned i = 0; i < count; i++)");
    code_local(each, route_type(plan), "route", "chosen[i]");
    code_local(each, "bool", "wins", "true");
    Body *rival = code_loop(each, "for (unsigned j = 0; j < kept; j++)");
    const char *clashes = call_text(each, clash, "route", "chosen[j]");
    code_set(code_if(rival, "%s && !%s", clashes, call_text(each, rank_tester(plan), "route", "chosen[j]")), "wins",
             "false");
    code_jump(code_if(each, "!wins"), "continue");
    code_local(each, "unsigned", "left", "0");
    code_do(code_if(code_loop(each, "for (unsigned j = 0; j < kept; j++)"), "!%s", clashes),
            "chosen[left++] = chosen[j]");
    code_do(each, "chosen[left] = route");
    code_do(each, "kept = left + 1");
    code_jump(function->body, "return kept");
    return function_end(plan->program, function);
}

void lower_leave(const Plan *plan, Body *body, const char *keep, const char *region, const char *last_region) {
    CODE_CALL(body, plan->form == FORM_TABLES ? walker_leaver(plan) : shared_leaver(plan), keep, region, last_region);
}

static const Function *stepper(const Plan *plan) {
    const Function *known = program_function(plan->program, "step");
    if (known) return known;
    define_tables(plan);
    Function *function = begin_on_chosen(plan, "void", "step",
                                         "Takes transitions together: all exits, then each `do`, then all entries.");
    function->has_event = true;
    Body *body = function->body;
    bool walks = plan->form == FORM_TABLES;
    int regions = plan->layout.regions.count;
    lower_step_start(plan, body);
    code_do(body, "%s leg_of_region[%d] = {0}", leg_type(plan), regions);
    Body *each = code_loop(body, "for (unsigned i = 0; i < count; i++)");
    if (plan->model->choosers.count)
        code_do(each, "chosen[i] = (%s)%s", route_type(plan), call_text(each, choice_resolver(plan), "chosen[i]"));
    code_do(for_each_leg(plan, each, "leg", "chosen[i]"), "leg_of_region[%s] = (%s)leg",
            read_column(plan, region_type(plan), "legs", "leg", "region"), leg_type(plan));
    each = code_loop(body, "for (unsigned region = %d; region-- > 0;)", regions);
    code_local(each, "unsigned", "leg", "leg_of_region[region]");
    lower_leave(plan, code_if(each, "leg"), read_column(plan, plan->position_type, "legs", "leg", "keep"), "region",
                read_column(plan, region_type(plan), "legs", "leg", "last_region"));
    each = code_loop(body, "for (unsigned i = 0; i < count; i++)");
    const Function *actor = walks ? walker_actor(plan) : shared_actor(plan),
                   *enterer = walks ? walker_enterer(plan) : shared_enterer(plan);
    CODE_CALL(each, actor, "chosen[i]");
    each = code_if(code_for(body, "region", regions), "leg_of_region[region]");
    CODE_CALL(each, enterer, "leg_of_region[region]");
    return function_end(plan->program, function);
}

const Function *region_taker(const Plan *plan) {
    Function *function;
    if (!helper_begin(plan, &function, "void", "take", NULL)) return function;
    function_parameter(function, route_type(plan), "route");
    CODE_CALL(function->body, stepper(plan), "&route", "1");
    return function_end(plan->program, function);
}

void lower_region_reaction(const Plan *plan, Body *body, const Function *selector, bool must_be_on_event) {
    int regions = plan->layout.regions.count;
    code_do(body, "%s chosen[%d]", route_type(plan), regions);
    code_local(body, "unsigned", "count", "0");
    Body *each = code_for(body, "region", regions);
    code_local(each, "unsigned", "route", call_text(each, selector, "m->state[region]", "id"));
    code_jump(code_if(each, "route == %s", plan->names->no_route), "continue");
    code_local(each, "unsigned", "seen", "0");
    code_do(code_loop(each, "while (seen < count && chosen[seen] != route)"), "seen++");
    code_do(code_if(each, "seen == count"), "chosen[count++] = (%s)route", route_type(plan));
    code_jump(code_if(body, "!count"), "return false");
    const Function *step = stepper(plan);
    code_do(code_if(body, "count > 1"), "count = %s", call_text(body, conflict_settler(plan), "chosen", "count"));
    if (must_be_on_event) {
        code_local(body, "bool", "is_wanted", FORMAT(plan, "id == %s", plan->names->no_event));
        Body *any = code_loop(body, "for (unsigned i = 0; i < count; i++)");
        code_set(code_if(any, "%s", read_column(plan, "bool", "routes", "chosen[i]", "is_on_event")), "is_wanted",
                 "true");
        code_jump(code_if(body, "!is_wanted"), "return false");
    }
    CODE_CALL(body, step, "chosen", "count");
    code_jump(body, "return true");
}
