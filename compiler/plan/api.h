/* The public functions of a machine. */
#ifndef PAWL_PLAN_API_H
#define PAWL_PLAN_API_H

#include "plan/cursor.h"
#include "plan/gate.h"

/* A function whose first parameter is the instance. */
Function *api_begin(const Plan *plan, FunctionKind kind, const char *returns, const char *name, bool reads_only,
                    const char *doc);
/* Adds the parameter `const NAME_name *name`. */
void add_pointer(const Plan *plan, Function *function, const char *name);
/* What a start and a load share: they check and take `setup`, and set a var. */
void lower_setup(const Plan *plan, Body *body);
void lower_first_value(Cursor *cursor, const Variable *var);

/* The functions that move a machine, that read it, and that stand in for the first in the header. */
void define_calls(const Plan *plan);
void define_readers(const Plan *plan);
void define_fast_paths(const Plan *plan);

#endif
