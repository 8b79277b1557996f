#include "verify/verify.h"

#include "verify/portfolio.h"

static const Finding built_in[] = {
    {.fault = STATUS_LOOP, .title = "no call ends in PAWL_LOOP"},
    {.fault = STATUS_OVERFLOW, .title = "no call ends in PAWL_OVERFLOW"},
};

/* Set 0 is the defaults. */
static const Preset *preset_of(const Model *model, int set) { return set ? model->presets.items[set - 1] : NULL; }

static void add_findings(Arena *arena, Findings *findings, const Model *model, Finding finding) {
    finding.verdict = VERDICT_UNDECIDED;
    for (int set = 0; set <= model->presets.count; set++) {
        finding.preset = preset_of(model, set);
        PUSH(arena, *findings, arena_copy(arena, &finding, sizeof finding));
    }
}

static Reach decide_set(Arena *arena, const Model *model, Findings all, int set, Meter *meter) {
    int sets = model->presets.count + 1;
    Findings findings = {0};
    for (int i = set; i < all.count; i += sets) PUSH(arena, findings, all.items[i]);
    /* An equal share of the time that is left, so that one hard set does not starve the others. */
    double seconds = meter_seconds(meter);
    meter->deadline = seconds + (meter->budget.seconds - seconds) / (sets - set);
    meter->out_of_time = false;
    meter->preset = preset_of(model, set);
    meter->states = 0;
    return decide_findings(arena, model, meter->preset ? meter->preset->values : model->default_params, findings,
                           meter);
}

static void list_unreached(Arena *arena, const Model *model, Reach reach, Verification *verification) {
    EACH (const State, state, model->states)
        if (!reach.states[state->index] && state->kind != STATE_HISTORY && reach.states[state->parent->index])
            PUSH(arena, verification->unreached_states, state);
    EACH (const Transition, transition, model->transitions)
        if (!reach.transitions[transition->index] && reach.states[transition->source->index])
            PUSH(arena, verification->unreached_transitions, transition);
}

Verification verify_model(Arena *arena, const Model *model, Budget budget) {
    Verification verification = {0};
    EACH (const Check, check, model->checks)
        add_findings(arena, &verification.findings, model, (Finding){.check = check, .title = check->title});
    for (int i = 0; i < COUNT_OF(built_in); i++) add_findings(arena, &verification.findings, model, built_in[i]);
    Meter meter = {.budget = budget, .began = clock()};
    Reach reach = decide_set(arena, model, verification.findings, 0, &meter);
    for (int set = 1; set <= model->presets.count; set++) {
        Reach more = decide_set(arena, model, verification.findings, set, &meter);
        for (int i = 0; i < model->states.count; i++) reach.states[i] |= more.states[i];
        for (int i = 0; i < model->transitions.count; i++) reach.transitions[i] |= more.transitions[i];
    }
    list_unreached(arena, model, reach, &verification);
    return verification;
}
