#include "verify/headway.h"

/* 0 if the node's zone does not hold it. */
static int coordinate_of(Trial *trial, const Node *node, const Variable *var) {
    trial_restore(trial, node->location->key, node->zone);
    for (int i = 0; i < trial->snapshot.dimensions.count; i++)
        if (trial->snapshot.dimensions.items[i].var == var) return i + 1;
    return 0;
}

Headway headway_of(Arena *arena, Search *search, const Variable *var, bool rises) {
    Headway headway = {.graph = search->graph};
    headway.graph.edges = (Edges){0};
    int *coordinates = NEW_ARRAY(arena, int, search->graph.nodes.count);
    EACH (const Node, node, search->graph.nodes) coordinates[node->index] = coordinate_of(search->trial, node, var);
    EACH (const Edge, edge, search->graph.edges) {
        int before = coordinates[edge->from->index], after = coordinates[edge->to->index];
        if (!before || !after || edge->from->cover || edge->precision == PATH_GUESSED) continue;
        after += (int)edge->from->zone->size - 1;
        int64_t setback = rises ? BOUND(edge->relation, before, after) : BOUND(edge->relation, after, before);
        if (setback <= 0) PUSH(arena, headway.graph.edges, edge);
        if (setback < 0) PUSH(arena, headway.steps, edge);
    }
    meter_spend(search->meter, search->graph.nodes.count + search->graph.edges.count / 16);
    return headway;
}
