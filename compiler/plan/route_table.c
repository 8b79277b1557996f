#include "plan/route_table.h"

#include "plan/candidates.h"
#include "plan/names.h"

/* A transition that is selected by code takes about this many bytes. */
enum { CELLS_PER_TRANSITION = 8 };

static bool is_dense(const Plan *plan, States leaves) {
    int64_t plain = 0;
    EACH (const Transition, transition, plan->model->transitions)
        plain += transition->guard ? 0 : transition->events.count;
    return plain && (int64_t)leaves.count * plan->model->events.count <= plain * CELLS_PER_TRANSITION;
}

/* Routes are numbered from 1, in order. */
static int *number_routes(const Plan *plan) {
    int *numbers = NEW_ARRAY(plan->arena, int, plan->model->transitions.count);
    for (int i = 0; i < plan->routes.all.count; i++) numbers[plan->routes.all.items[i]->transition->index] = i + 1;
    return numbers;
}

const bool *lower_route_table(const Plan *plan, Body *body) {
    Arena *arena = plan->arena;
    States leaves = leaves_within(plan, root_of(plan));
    if (!is_dense(plan, leaves)) return NULL;
    int events = plan->model->events.count, undecided = plan->routes.all.count + 1;
    const int *numbers = number_routes(plan);
    bool *needs_code = NEW_ARRAY(arena, bool, events), any_needs_code = false;
    Table *rows = program_table(plan->program, unsigned_type(leaves.count), "leaf_rows",
                                "The row of each position, if it is a leaf's.");
    Table *table = program_table(plan->program, unsigned_type(undecided), "routes_by_leaf",
                                 "The transition for each leaf and event.");
    table->row_length = events;
    EACH (const State, leaf, leaves) {
        while (rows->entries.count <= leaf->index) PUSH(arena, rows->entries, "0");
        PUSH(arena, rows->entries, FORMAT(plan, "%d", table->comments.count));
        PUSH(arena, table->comments, leaf->path);
        int first = table->entries.count;
        for (int i = 0; i < events; i++) PUSH(arena, table->entries, "0");
        EventGroups groups = groups_of_leaf(plan, leaf);
        EACH (const EventGroup, group, groups) {
            if (!group->transitions.count) continue;
            const Transition *transition = group->transitions.items[0];
            bool is_plain = !transition->guard && routes_of(plan, transition).count == 1;
            table->entries.items[first + group->event->index] =
                FORMAT(plan, "%d", is_plain ? numbers[transition->index] : undecided);
            needs_code[group->event->index] |= !is_plain;
            any_needs_code |= !is_plain;
        }
    }
    code_local(body, "unsigned", "row", table_read(arena, rows->type, FORMAT(plan, "%s[m->state]", rows->name)));
    code_local(body, "unsigned", "route", table_read(arena, table->type, FORMAT(plan, "%s[row][id]", table->name)));
    code_jump(code_if(body, "%s", any_needs_code ? FORMAT(plan, "route != %d", undecided) : "true"), "return route");
    return needs_code;
}
