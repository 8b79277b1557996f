/* Walks the expressions that a running machine may evaluate: not those of its checks, or of an unused condition. */
#ifndef PAWL_MODEL_VISIT_H
#define PAWL_MODEL_VISIT_H

#include "model/model.h"

/* `visit` gets every node, and those of a formula only once. */
void visit_expressions(Arena *arena, const Model *model, void (*visit)(void *context, const Expr *expr), void *context);

#endif
