#include "cli/generate.h"

#include "cli/console.h"

bool read_plan_options(const Invocation *invocation, const Model *model, PlanOptions *options) {
    Arena *arena = invocation->arena;
    bool for_size = string_equal(flag_value(invocation, "--optimize"), "size");
    *options = (PlanOptions){.optimize = for_size ? OPTIMIZE_SIZE : OPTIMIZE_SPEED};
    const char *wanted = flag_value(invocation, "--fix-params");
    if (!wanted) {
        if (flag_given(invocation, "--fix-params")) options->fixed_params = model->default_params;
        return true;
    }
    Strings names = {0};
    EACH (const Preset, preset, model->presets) {
        if (string_equal(preset->name, wanted)) {
            options->fixed_params = preset->values;
            return true;
        }
        PUSH(arena, names, preset->name);
    }
    complain("`%s` has no preset `%s`%s", model->sources.items[0]->path, wanted, suggestion(arena, wanted, names));
    return false;
}

const char *path_inside(Arena *arena, const char *folder, const char *name) {
    /* Make and Ninja match names as they are written, and people do not write `./rifle.pawl.c`. */
    if (string_equal(folder, ".")) return name;
    return string_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

void add_embedded_files(Arena *arena, OutputFiles *files, const char *folder, const EmbeddedFile *embedded) {
    for (; embedded->name; embedded++)
        PUSH(arena, *files, (OutputFile){.path = path_inside(arena, folder, embedded->name), .text = embedded->bytes});
}

void add_generated_files(Arena *arena, OutputFiles *files, const char *folder, const char *stem, GeneratedCode code) {
    const char *start = path_inside(arena, folder, stem);
    PUSH(arena, *files, (OutputFile){.path = string_format(arena, "%s.pawl.c", start), .text = code.source});
    PUSH(arena, *files, (OutputFile){.path = string_format(arena, "%s.pawl.h", start), .text = code.header});
}
