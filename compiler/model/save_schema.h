/* What a save holds of a machine, and under which keys. It follows from the spec alone, so the interpreter and every
   form of the C write the same bytes. A key is the hash of a name; docs/saves.md lists the names, which never change.
 */
#ifndef PAWL_MODEL_SAVE_SCHEMA_H
#define PAWL_MODEL_SAVE_SCHEMA_H

#include "base/map.h"
#include "model/model.h"
#include "pawl_save.h"

typedef struct SavedState {
    uint32_t key;
    bool is_measured;  /* its `elapsed` is saved */
    const State *rest; /* the leaf or parallel state that a default entry comes to first; NULL for a history */
} SavedState;

typedef struct SavedEvent {
    uint32_t key, *fields; /* of one that is deferred */
    bool has_life;         /* in some state */
} SavedEvent;

/* The arrays go by index. */
typedef struct SaveSchema {
    pawl_save_title title;
    SavedState *states;
    SavedEvent *events;
    uint32_t *inputs, *vars, *timers, *named_timers;
    uint32_t **options; /* by chooser */
    Map enum_values;
    Strings texts; /* those that the spec holds, no two with one hash: a load can give a text only from these */
    bool draws;
} SaveSchema;

const SaveSchema *save_schema(Arena *arena, const Model *model);
const uint32_t *saved_enum_keys(const SaveSchema *schema, const Enum *enumeration);
/* The kind of the record that holds a value of the type, which is not `ptr`. */
enum pawl_saved saved_kind(Type type);
/* Whether the timer of an active state always runs: an `every`, or an `after` that is sure to leave the state. */
bool timer_always_runs(const StateTimer *timer);

/* The root is never left, so its histories never have a record. */
static inline bool is_saved_history(const State *state) { return state->kind == STATE_HISTORY && state->depth > 1; }

#endif
