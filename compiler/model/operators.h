/* What each operator gives: for constants, for the interpreter, and for ranges. */
#ifndef PAWL_MODEL_OPERATORS_H
#define PAWL_MODEL_OPERATORS_H

#include "model/types.h"

/* The two operands of one are both f32 or both not: the model writes out every conversion. */
typedef enum {
    /* One operand. */
    OP_NOT,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_ABS,
    OP_TO_FLOAT,
    OP_TRUNCATE, /* f32 to integer, toward zero; saturates at 64 bits, and NaN gives 0 */
    OP_ROUND,    /* f32 to duration, half away from zero; saturates at 64 bits, and NaN gives 0 */
    OP_TICKS,    /* the same number, as an integer */
    /* Two operands. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_RATIO, /* f32 division that gives 0 for a divisor of 0: a duration over a duration or an f32 */
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_MIN,
    OP_MAX,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
} Operator;

/* `operands` is the kind of `a`. An operator with one operand ignores `b`. */
Value operator_apply(Operator op, TypeKind operands, Value a, Value b);
/* Holds every result for whole operands in these ranges, and is exact for single values. A comparison gives 0..0,
   1..1 or 0..1. Not for an operator that takes or gives an f32. */
Range operator_range(Operator op, Range a, Range b);

#endif
