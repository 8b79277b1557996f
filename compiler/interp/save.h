/* Saves and loads an instance, with the bytes and the rules of NAME_save and NAME_load. */
#ifndef PAWL_INTERP_SAVE_H
#define PAWL_INTERP_SAVE_H

#include "interp/interp.h"
#include "model/save_schema.h"

/* What saving one instance needs, made once however many saves follow. */
typedef struct Archive {
    Instance *instance;
    const SaveSchema *schema;
    const State **chosen; /* by state: the child that a load has settled on */
    States states;
} Archive;

Archive *archive_new(Instance *instance);
/* Replaces what `bytes` held. */
void archive_save(const Archive *archive, Text *bytes);
/* The seed, params and inputs are as for instance_start. The instance's clock begins anew. */
Status archive_load(Archive *archive, const Text *bytes, uint32_t seed, const Value *params, const Value *inputs);

/* For save.c and load.c. */
static inline uint32_t entry_key(const SaveSchema *schema, const Variable *variable, int entry) {
    uint32_t key = (variable->kind == VARIABLE_VAR ? schema->vars : schema->inputs)[variable->index];
    return variable->table ? pawl_key_within(key, saved_enum_keys(schema, variable->table)[entry]) : key;
}

#endif
