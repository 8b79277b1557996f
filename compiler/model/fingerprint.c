#include "model/fingerprint.h"

#include <inttypes.h>

#include "pawl_save.h"

/* Dumps hold the hash of this text, so its form never changes. */

static void add_values(Text *text, const Enum *enumeration) {
    if (enumeration) text_printf(text, "[%s]", string_join(text->arena, enumeration->values, ","));
}

static void add_typed(Text *text, const char *name, Type type) {
    static const char *const kinds[] = {
        [TYPE_BOOL] = "bool", [TYPE_INT] = "unsigned", [TYPE_F32] = "f32", [TYPE_DURATION] = "duration",
        [TYPE_ENUM] = "enum", [TYPE_TEXT] = "text",    [TYPE_PTR] = "ptr"};
    text_printf(text, " %s:%s", name, type.kind == TYPE_INT && type.range.min < 0 ? "signed" : kinds[type.kind]);
    add_values(text, type.enumeration);
}

static void add_signature(Text *text, const char *kind, const char *name, Fields fields) {
    text_printf(text, "\n%s %s", kind, name);
    EACH (const Field, field, fields) add_typed(text, field->name, field->type);
}

static void add_variables(Text *text, const char *kind, Variables variables) {
    EACH (const Variable, variable, variables) {
        text_printf(text, "\n%s", kind);
        add_typed(text, variable->name, variable->type);
        add_values(text, variable->table);
    }
}

uint32_t model_fingerprint(Arena *arena, const Model *model) {
    Text text = {.arena = arena};
    text_printf(&text, "%s %" PRId64 "/%" PRId64, model->name, model->tick.numerator, model->tick.denominator);
    EACH (const State, state, model->states) text_printf(&text, "\nstate %s", state->path);
    EACH (const Event, event, model->events)
        if (event->kind == EVENT_DECLARED) add_signature(&text, "event", event->name, event->fields);
    add_variables(&text, "param", model->params);
    add_variables(&text, "input", model->inputs);
    EACH (const HostFunction, action, model->actions) add_signature(&text, "action", action->name, action->arguments);
    EACH (const HostFunction, query, model->queries) {
        if (query->name[0] == '_') continue; /* a scenario's own */
        add_signature(&text, "query", query->name, query->arguments);
        add_typed(&text, "returns", query->returns);
    }
    return pawl_hash_text(text_string(&text));
}
