/* `recoverable`: going back from where the condition is true, it strikes out the states that can get there. It does
   so along the edges that are sure, to prove the check, and along all that may be, to find a soft-lock. */
#include "verify/witness.h"

typedef struct Progress {
    Zones stuck;     /* the states that are not yet known to recover */
    Ints edges_into; /* by their place in the graph's list */
} Progress;

/* Some states that have been found to recover. */
typedef struct Gain {
    const Node *node;
    const Zone *zone;
} Gain;
typedef VECTOR(Gain) Gains;

typedef struct Recovery {
    Arena arena;
    Search *search;
    bool surely;
    Progress *progress; /* by node index */
    bool *edge_done;
    Gains whole, partial; /* whole nodes go first, because they make parts needless */
    Zones rest;
    Zone *before, *scratch;
    int64_t work_limit;
} Recovery;

/* Whether that struck out anything. */
static bool strike_out(Recovery *recovery, const Node *node, const Zone *zone) {
    Zones *stuck = &recovery->progress[node->index].stuck;
    bool changed = false;
    recovery->rest.count = 0;
    EACH (const Zone, piece, *stuck) {
        int before = recovery->rest.count;
        zone_subtract(&recovery->arena, &recovery->rest, piece, zone, recovery->scratch);
        changed |= recovery->rest.count == before || LAST(recovery->rest) != piece;
    }
    meter_spend(recovery->search->meter, stuck->count / 4);
    stuck->count = 0;
    EACH (const Zone, piece, recovery->rest) PUSH(&recovery->arena, *stuck, piece);
    return changed;
}

/* Whether each stuck state can wait another tick within the node. Then waiting leads every one of them out, which
   saves telling apart all the orders in which its timers can be due. */
static bool can_wait_it_out(const Node *node, Zones stuck) {
    EACH (const Zone, piece, stuck)
        for (int i = 1; i < piece->size; i++)
            if (is_clock(node->location->clocks, i) && BOUND(piece, 0, i) == BOUND(node->zone, 0, i)) return false;
    return node->location->clocks != 0;
}

static void gain(Recovery *recovery, const Node *node, const Zone *zone) {
    if (!strike_out(recovery, node, zone)) return;
    Zones *stuck = &recovery->progress[node->index].stuck;
    if (can_wait_it_out(node, *stuck)) stuck->count = 0;
    if (stuck->count)
        PUSH(&recovery->arena, recovery->partial, (Gain){node, zone_clone(&recovery->arena, zone)});
    else
        PUSH(&recovery->arena, recovery->whole, (Gain){node, node->zone});
}

static bool always_recovers(Recovery *recovery, const Edge *edge, const Node *to) {
    EACH (const Zone, piece, recovery->progress[to->index].stuck) {
        zone_copy(recovery->scratch, piece);
        if (zone_intersect(recovery->scratch, edge->waited, 0)) return false;
    }
    return true;
}

static void spread(Recovery *recovery, Gain gained) {
    Ints edges = recovery->progress[gained.node->index].edges_into;
    for (int i = 0; i < edges.count; i++) {
        const Edge *edge = recovery->search->graph.edges.items[edges.items[i]];
        if (recovery->edge_done[edges.items[i]] || !recovery->progress[edge->from->index].stuck.count) continue;
        meter_spend(recovery->search->meter, 1);
        if (always_recovers(recovery, edge, gained.node)) {
            recovery->edge_done[edges.items[i]] = true;
            edge_guard(edge, recovery->before);
        } else if ((recovery->surely && edge->precision != PATH_EXACT) ||
                   !edge_leads_into(edge, gained.zone, recovery->surely, recovery->before, recovery->scratch)) {
            continue;
        }
        gain(recovery, edge->from, recovery->before);
    }
}

static bool counts(const Recovery *recovery, Sighting sighting) { return !recovery->surely || !sighting.guessed; }

static void prepare(Recovery *recovery, const Lead *lead) {
    Arena *arena = &recovery->arena;
    const Graph *graph = &recovery->search->graph;
    recovery->before = zone_scratch(arena);
    recovery->scratch = zone_scratch(arena);
    recovery->progress = NEW_ARRAY(arena, Progress, graph->nodes.count);
    recovery->edge_done = NEW_ARRAY(arena, bool, graph->edges.count);
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = graph->edges.items[i];
        if (!edge->from->cover && (!recovery->surely || edge->precision != PATH_GUESSED))
            PUSH(arena, recovery->progress[node_standing(edge->to)->index].edges_into, i);
    }
    EACH (const Node, node, graph->nodes) {
        if (node->cover) continue;
        PUSH(arena, recovery->progress[node->index].stuck, node->zone);
        if (!node->explored) gain(recovery, node, node->zone);
    }
    for (int i = 0; i < lead->goals.count; i++)
        if (counts(recovery, lead->goals.items[i]))
            gain(recovery, lead->goals.items[i].node, lead->goals.items[i].zone);
}

/* Leaves in `stuck` what neither recovers nor is excused. False if it ran out of work, time or memory. */
static bool find_stuck(Recovery *recovery, const Lead *lead) {
    const Search *search = recovery->search;
    prepare(recovery, lead);
    for (int next = 0; recovery->whole.count || next < recovery->partial.count;) {
        if (search->meter->out_of_time || search->meter->work > recovery->work_limit ||
            search->arena.size + recovery->arena.size > search->meter->budget.bytes)
            return false;
        if (recovery->whole.count)
            spread(recovery, recovery->whole.items[--recovery->whole.count]);
        else if (recovery->progress[recovery->partial.items[next++].node->index].stuck.count)
            spread(recovery, recovery->partial.items[next - 1]);
    }
    for (int i = 0; i < lead->excuses.count; i++)
        if (counts(recovery, lead->excuses.items[i]))
            strike_out(recovery, lead->excuses.items[i].node, lead->excuses.items[i].zone);
    return true;
}

static void prove_if_none_is_stuck(const Recovery *recovery, Finding *finding) {
    EACH (const Node, node, recovery->search->graph.nodes)
        if (recovery->progress[node->index].stuck.count) return;
    finding->verdict = VERDICT_HOLDS;
}

static void lead_to_stuck(const Recovery *recovery, const Lead *lead) {
    Call look = {CALL_LOOK, .condition = lead->finding->check->condition};
    int64_t hits = 0;
    EACH (const Node, node, recovery->search->graph.nodes)
        EACH (const Zone, zone, recovery->progress[node->index].stuck)
            if (!is_settled(lead->finding) && is_worth_an_attempt(++hits))
                find_witness(recovery->search, lead, node, zone, look);
}

static bool judge(Search *search, const Lead *lead, bool surely, int64_t work) {
    Recovery recovery = {.search = search, .surely = surely, .work_limit = search->meter->work + work};
    bool finished = find_stuck(&recovery, lead);
    if (finished && surely) prove_if_none_is_stuck(&recovery, lead->finding);
    if (finished && !surely) lead_to_stuck(&recovery, lead);
    arena_free(&recovery.arena);
    return finished;
}

bool judge_recovery(Search *search, const Lead *lead, int64_t work) {
    bool finished = !search_is_complete(search) || judge(search, lead, true, work);
    return lead->finding->verdict == VERDICT_HOLDS || (judge(search, lead, false, work) && finished);
}
