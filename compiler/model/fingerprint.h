#ifndef PAWL_MODEL_FINGERPRINT_H
#define PAWL_MODEL_FINGERPRINT_H

#include "model/model.h"

/* A hash of all that a recording gives by number: the tick, and the names, order and types of states, events, params,
   inputs, actions and queries. Transitions and statements are left out, so a mended spec still reads its dumps. */
uint32_t model_fingerprint(Arena *arena, const Model *model);

#endif
