/* The public functions of a machine. */
#ifndef PAWL_PLAN_API_H
#define PAWL_PLAN_API_H

#include "plan/gate.h"

/* A function whose first parameter is the instance. */
Function *api_begin(const Plan *plan, FunctionKind kind, const char *returns, const char *name, bool reads_only,
                    const char *doc);
/* Whether the new `inputs` are those that the instance has. */
Term inputs_are_same(const Plan *plan, bool only_edges);
/* Copies the new `inputs` into the instance, clamped. */
void lower_input_store(const Plan *plan, Body *body);

/* The functions that move a machine, that read it, and that stand in for the first in the header. */
void define_calls(const Plan *plan);
void define_readers(const Plan *plan);
void define_fast_paths(const Plan *plan);

#endif
