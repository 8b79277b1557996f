#include "cli/load.h"

#include <errno.h>
#include <string.h>

#include "base/files.h"
#include "base/input_limits.h"
#include "cli/console.h"
#include "cli/render.h"
#include "model/build.h"
#include "spec/spec.h"

const Source *load_source(Diagnostics *diagnostics, const char *path, ExitStatus *status) {
    Text text = {.arena = diagnostics->arena};
    const char *name = path ? path : "<stdin>";
    if (path ? file_read(path, MAX_FILE_BYTES, &text) : stream_read(stdin, MAX_FILE_BYTES, &text))
        return source_new(text.arena, name, text_string(&text), text.length);
    *status = errno == EFBIG ? EXIT_FAILED : EXIT_TROUBLE;
    if (errno == EFBIG)
        report_error(diagnostics, (Span){0}, "limit", "`%s` is larger than the limit of %d MiB for a file", name,
                     MAX_FILE_BYTES >> 20);
    else
        report_error(diagnostics, (Span){0}, "unreadable-file", "cannot read `%s`: %s", name, strerror(errno));
    return NULL;
}

LoadedSpec load_spec_quietly(Diagnostics *diagnostics, const char *path) {
    LoadedSpec loaded = {0};
    const Source *source = load_source(diagnostics, path, &loaded.status);
    if (!source) return loaded;
    const Spec *spec = spec_read(diagnostics->arena, diagnostics, source, &loaded.sources);
    loaded.model = spec ? model_build(diagnostics->arena, diagnostics, spec) : NULL;
    loaded.status = loaded.model ? EXIT_FINE : EXIT_FAILED;
    return loaded;
}

bool check_allowed_codes(const Invocation *invocation) {
    Arena *arena = invocation->arena;
    Strings codes = warning_codes(arena), allowed = allowed_codes(arena, invocation);
    EACH (const char, code, allowed) {
        if (is_among(codes, code)) continue;
        complain("no warning has the code `%s`%s", code, suggestion(arena, code, codes));
        return false;
    }
    return true;
}

LoadedSpec load_spec(const Invocation *invocation, const char *path) {
    Diagnostics diagnostics = {.arena = invocation->arena};
    LoadedSpec loaded = load_spec_quietly(&diagnostics, path);
    loaded.status = worse_status(loaded.status, diagnostics_print(invocation, &diagnostics));
    if (loaded.status != EXIT_FINE) loaded.model = NULL;
    return loaded;
}

Scenarios parse_tests(Diagnostics *diagnostics, const Model *model) {
    Scenarios scenarios = {0};
    EACH (const Test, test, model->tests)
        PUSH(diagnostics->arena, scenarios, scenario_parse(diagnostics->arena, diagnostics, model, test->scenario));
    return scenarios;
}
