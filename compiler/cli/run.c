#include "cli/console.h"
#include "cli/load.h"
#include "cli/prompt.h"
#include "cli/render.h"
#include "cli/subcommands.h"

static void print_line(void *stream, const char *line) { fputs(line, stream); }

/* NULL, with the status set, if there is none to run. */
static const Scenario *load_scenario(const Invocation *invocation, const Model *model, const char *path,
                                     ExitStatus *status) {
    Arena *arena = invocation->arena;
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = load_source(&diagnostics, path, status);
    const Scenario *scenario =
        source ? scenario_parse(arena, &diagnostics, model, scalar_from_source(arena, source)) : NULL;
    *status = worse_status(*status, diagnostics_print(invocation, &diagnostics));
    return *status == EXIT_FINE ? scenario : NULL;
}

ExitStatus run_run(const Invocation *invocation) {
    LoadedSpec loaded = load_spec(invocation, invocation->operands.items[0]);
    if (!loaded.model) return loaded.status;
    Diagnostics failures = {.arena = invocation->arena};
    RunOptions options = {.observer = {.context = stdout, .traced = print_line},
                          .failures = &failures,
                          .probe = flag_given(invocation, "--probe")};

    const char *path = invocation->operands.count > 1 ? invocation->operands.items[1] : "-";
    bool from_input = string_equal(path, "-");
    if (from_input && is_terminal(stdin)) {
        run_prompt(invocation, loaded.model, options);
        return EXIT_FINE;
    }
    ExitStatus status = EXIT_FINE;
    const Scenario *scenario = load_scenario(invocation, loaded.model, from_input ? NULL : path, &status);
    if (!scenario) return status;
    scenario_run(invocation->arena, loaded.model, scenario, options);
    return worse_status(status, diagnostics_print(invocation, &failures));
}
