/* The verifier against a brute-force search and against random runs, on random specs. With arguments, FIRST and COUNT,
   it tries other seeds. */
#include <stdio.h>

#include "../load_model.h"
#include "brute_force.h"
#include "scenario/runner.h"
#include "verify/verify.h"

typedef struct Tally {
    int first_seed, seeds;
    int specs, compared[2], undecided;
} Tally;

typedef struct Case {
    Arena arena;
    int seed;
    const char *yaml;
    const Model *model;
    Verification verification;
} Case;

static void require(bool fine, const Case *c, const Finding *finding, const char *fault) {
    if (fine) return;
    fprintf(stderr, "%s\n%s\n", c->yaml, finding && finding->scenario ? finding->scenario : "");
    fail_msg("seed %d, `%s`%s: %s", c->seed, finding ? finding->title : "",
             finding && finding->preset ? " (preset)" : "", fault);
}

/* Of the runs that were made; `index` is the check's. */
static Verdict brute_verdict(const Brute *brute, const Finding *finding, int index) {
    if (!finding->check) return brute->faults[finding->fault] ? VERDICT_VIOLATED : VERDICT_HOLDS;
    bool met = false, stuck = false;
    EACH (const Place, place, brute->places) {
        met |= place->meets[index];
        stuck |= !place->recovers[index] && !place->excused[index];
    }
    CheckKind kind = finding->check->kind;
    bool violated = kind == CHECK_REACHABLE ? !met : kind == CHECK_RECOVERABLE ? stuck : brute->broken[index];
    return violated ? VERDICT_VIOLATED : VERDICT_HOLDS;
}

/* Some runs can show that a check is broken, or that a `reachable` holds. Anything else takes all of them. */
static bool runs_can_show(const Finding *finding, Verdict verdict) {
    if (finding->check && finding->check->kind == CHECK_RECOVERABLE) return false;
    return (verdict == VERDICT_HOLDS) == (finding->check && finding->check->kind == CHECK_REACHABLE);
}

static void require_soft_lock_at_the_end(Case *c, Brute *brute, const Finding *finding, int index) {
    Diagnostics diagnostics = {.arena = &c->arena};
    const Source *source = source_new(&c->arena, "found", finding->scenario, strlen(finding->scenario));
    const Scenario *scenario = scenario_parse(&c->arena, &diagnostics, c->model, scalar_from_source(&c->arena, source));
    Runner *runner = runner_new(&c->arena, c->model, (RunOptions){0});
    EACH (const Command, command, scenario->commands) runner_do(runner, command);
    const Place *place = row_of(brute, runner_instance(runner))->value;
    require(place && !place->recovers[index] && !place->excused[index], c, finding,
            "the scenario ends in no soft-lock");
}

static void compare_set(Case *c, Brute *brute, int set, Tally *tally) {
    int sets = c->model->presets.count + 1;
    for (int i = set; i < c->verification.findings.count; i += sets) {
        const Finding *finding = c->verification.findings.items[i];
        Verdict expected = brute_verdict(brute, finding, i / sets);
        if (brute->partial && !runs_can_show(finding, expected)) continue;
        if (finding->verdict == VERDICT_UNDECIDED) {
            print_message("seed %d, `%s`: %s\n", c->seed, finding->title, finding->cause);
            tally->undecided++;
            continue;
        }
        require(finding->verdict == expected, c, finding, expected == VERDICT_HOLDS ? "it holds" : "it is violated");
        tally->compared[expected]++;
        if (finding->replayed && finding->check && finding->check->kind == CHECK_RECOVERABLE)
            require_soft_lock_at_the_end(c, brute, finding, i / sets);
    }
    EACH (const State, state, c->verification.unreached_states)
        require(!brute->entered[state->index], c, NULL, state->path);
    EACH (const Transition, transition, c->verification.unreached_transitions)
        require(!brute->taken_transitions[transition->index], c, NULL, "an unreached transition is taken");
}

static void agrees_with_brute_force(void **state) {
    Tally *tally = *state;
    for (int seed = tally->first_seed; seed < tally->first_seed + tally->seeds; seed++) {
        Case c = {.seed = seed};
        Diagnostics diagnostics = {.arena = &c.arena};
        c.yaml = random_spec(&c.arena, seed);
        c.model = model_load(&c.arena, &diagnostics, source_new(&c.arena, "random.yaml", c.yaml, strlen(c.yaml)));
        if (c.model) {
            tally->specs++;
            c.verification = verify_model(&c.arena, c.model, (Budget){.seconds = 10, .bytes = 1U << 28});
            compare_set(&c, brute_force(&c.arena, c.model, NULL), 0, tally);
            compare_set(&c, brute_force(&c.arena, c.model, c.model->presets.items[0]->values), 1, tally);
        }
        arena_free(&c.arena);
    }
    print_message("%d specs: %d verdicts of holds and %d of violated agree, %d are undecided\n", tally->specs,
                  tally->compared[VERDICT_HOLDS], tally->compared[VERDICT_VIOLATED], tally->undecided);
    assert_true(tally->compared[VERDICT_HOLDS] > tally->seeds && tally->compared[VERDICT_VIOLATED] > tally->seeds);
    assert_true(tally->undecided * 50 < tally->seeds);
}

int main(int count, char **arguments) {
    Tally tally = {.first_seed = 1, .seeds = 40};
    if (count > 2)
        tally =
            (Tally){.first_seed = (int)strtol(arguments[1], NULL, 10), .seeds = (int)strtol(arguments[2], NULL, 10)};
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(agrees_with_brute_force, &tally)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
