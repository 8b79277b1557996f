/* A check may not be enough to carry the induction, so balances go with it. At first there is one for each sum and
   difference of two vars; those that some call upsets are dropped, until a pass over all calls drops none. */
#include "verify/balance.h"

#include "verify/inequalities.h"

enum { MAX_BALANCED_VARS = 6 };

/* Wherever both vars are live, their sum with these signs is at most what it can be at the start. */
typedef struct Balance {
    int vars[2], signs[2]; /* by place among the proof's vars */
    int64_t most;
    bool dropped;
} Balance;

/* The proof's vars, before a call or after it. */
typedef struct Reading {
    Linear values[MAX_BALANCED_VARS];
    bool live[MAX_BALANCED_VARS];
} Reading;

typedef struct Proof {
    Arena arena;
    Search *search;
    Trial *trial;
    Call look;
    VECTOR(const Variable *) vars;
    VECTOR(Balance) balances;
    Sums known; /* of the latest path */
    bool dropped_one;
    int64_t work_limit;
} Proof;

static void guess_balances(Proof *proof) {
    const Relevance *relevance = proof->search->relevance;
    EACH (const Variable, var, relevance->model->vars)
        if (is_wide(relevance, var) && var->type.kind != TYPE_F32 && !var->table &&
            proof->vars.count < MAX_BALANCED_VARS)
            PUSH(&proof->arena, proof->vars, var);
    for (int i = 0; i < proof->vars.count; i++)
        for (int j = 0; j < i; j++)
            for (int signs = 0; signs < 4; signs++)
                PUSH(&proof->arena, proof->balances,
                     (Balance){{i, j}, {signs & 1 ? -1 : 1, signs & 2 ? -1 : 1}, .most = -2 * (int64_t)UINT32_MAX});
}

static Reading read_vars(const Proof *proof) {
    Reading reading = {0};
    VarSet live = snapshot_live_vars(&proof->trial->snapshot);
    for (int i = 0; i < proof->vars.count; i++) {
        const Variable *var = proof->vars.items[i];
        reading.live[i] = !(var_bit(var) & ~live);
        reading.values[i] =
            solver_flatten(&proof->trial->solver, *instance_variable(proof->trial->instance, var), false);
    }
    return reading;
}

static bool applies(const Balance *balance, const Reading *reading) {
    return !balance->dropped && reading->live[balance->vars[0]] && reading->live[balance->vars[1]];
}

/* The inequality that says that the balance is kept, or that it is not. */
static Sum inequality_of(const Balance *balance, const Reading *reading, bool kept) {
    Sum sum = {0};
    int64_t sign = kept ? 1 : -1;
    for (int i = 0; i < 2; i++) sum_add(&sum, reading->values[balance->vars[i]], sign * balance->signs[i]);
    sum_add(&sum, (Linear){.offset = balance->most + !kept}, -sign);
    return sum;
}

static void allow_for_start(Proof *proof, const Reading *after) {
    for (int i = 0; i < proof->balances.count; i++) {
        Balance *balance = &proof->balances.items[i];
        int64_t most = 0;
        for (int j = 0; j < 2; j++) {
            Range range = path_range(proof->trial->path, after->values[balance->vars[j]]);
            most += balance->signs[j] > 0 ? range.max : -range.min;
        }
        if (most > balance->most) balance->most = most;
    }
}

static bool is_untouched(const Balance *balance, const Reading *before, const Reading *after) {
    for (int i = 0; i < 2; i++) {
        Linear old = before->values[balance->vars[i]], new = after->values[balance->vars[i]];
        if (old.plus != new.plus || old.offset != new.offset) return false;
    }
    return applies(balance, before);
}

static void drop_upset_balances(Proof *proof, const Reading *before, const Reading *after) {
    for (int i = 0; i < proof->balances.count; i++) {
        Balance *balance = &proof->balances.items[i];
        if (!applies(balance, after) || is_untouched(balance, before, after)) continue;
        PUSH(&proof->arena, proof->known, inequality_of(balance, after, false));
        balance->dropped = !are_contradictory(proof->known, proof->trial->path, proof->search->meter);
        proof->dropped_one |= balance->dropped;
        proof->known.count--;
    }
}

/* Whether the present path keeps the check. `node` is NULL for the start. */
static bool path_keeps_check(Proof *proof, const Node *node, Call call) {
    Trial *trial = proof->trial;
    Reading before = {0};
    trial_restore(trial, node ? node->location->key : NULL, node ? node->zone : NULL);
    if (node) {
        before = read_vars(proof);
        trial_call(trial, proof->look);
        if (!trial->truth) return true;
    }
    trial_call(trial, call);
    if (!instance_running(trial->instance)) return true;
    Reading after = read_vars(proof);
    trial_call(trial, proof->look);
    if (trial->path->dead) return true;

    proof->known.count = 0;
    add_definitions(&proof->arena, &proof->known, &trial->solver.terms);
    for (int i = 0; i < proof->balances.count; i++)
        if (applies(&proof->balances.items[i], &before))
            PUSH(&proof->arena, proof->known, inequality_of(&proof->balances.items[i], &before, true));
    if (!trial->truth) return are_contradictory(proof->known, trial->path, proof->search->meter);
    if (node)
        drop_upset_balances(proof, &before, &after);
    else
        allow_for_start(proof, &after);
    return true;
}

static bool call_keeps_check(Proof *proof, const Node *node, Call call) {
    Trial *trial = proof->trial;
    Meter *meter = proof->search->meter;
    trial_rewind(trial, false);
    do {
        int64_t work = trial_work(trial);
        if (!path_keeps_check(proof, node, call) || trial->path->too_large) return false;
        if (!meter_spend(meter, trial_work(trial) - work) || meter->work > proof->work_limit) return false;
    } while (path_next(trial->path));
    return true;
}

static bool all_calls_keep_check(Proof *proof) {
    Search *search = proof->search;
    EACH (const Node, node, search->graph.nodes) {
        if (node->cover) continue;
        search_list_calls(search, node);
        for (const Call *call = search->calls.items; call - search->calls.items < search->calls.count; call++)
            if (call->kind != CALL_LOOK && !call_keeps_check(proof, node, *call)) return false;
    }
    return true;
}

static bool is_inductive(Search *search, const Expr *condition, int64_t work) {
    Proof proof = {
        .search = search, .look = {CALL_LOOK, .condition = condition}, .work_limit = search->meter->work + work};
    proof.trial = trial_new(&proof.arena, search->relevance, search->trial->findings, search->in_zone);
    guess_balances(&proof);
    bool kept = call_keeps_check(&proof, NULL, (Call){.kind = CALL_START});
    do {
        proof.dropped_one = false;
        kept = kept && all_calls_keep_check(&proof);
    } while (proof.dropped_one);
    arena_free(&proof.arena);
    return kept;
}

void prove_by_balances(Search *search, int64_t work) {
    for (int i = 0; i < search->leads.count; i++) {
        Finding *finding = search->leads.items[i].finding;
        if (is_of_kind(finding, CHECK_ALWAYS) && finding->verdict == VERDICT_UNDECIDED &&
            is_inductive(search, finding->check->condition, work))
            finding->verdict = VERDICT_HOLDS;
    }
}
