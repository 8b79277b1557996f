#include "verify/horizon.h"

typedef struct Setting {
    const Value *params;
    const State *state; /* whose `elapsed` is at least `from`, if it is active */
    int64_t from;
} Setting;

typedef struct Estimate {
    Bounds bounds;
    bool varies; /* with that `elapsed` */
} Estimate;

static Bounds bounds_of_value(Type type, Value value) {
    int64_t rank = rank_of(value, type.kind == TYPE_F32);
    return bounds_of_ranks((Range){rank, rank}, type.kind == TYPE_F32);
}

static Estimate estimate(const Setting *setting, const Expr *expr) {
    Estimate result = {bounds_of_ranks(ranks_of_type(expr->type), expr->type.kind == TYPE_F32), false};
    Bounds operands[2] = {0};
    for (int i = 0; i < expr->operands.count; i++) {
        Estimate operand = estimate(setting, expr->operands.items[i]);
        result.varies |= operand.varies;
        if (i < COUNT_OF(operands)) operands[i] = operand.bounds;
    }
    if (expr->kind == EXPR_CONSTANT)
        result.bounds = bounds_of_value(expr->type, expr->value);
    else if (expr->kind == EXPR_VARIABLE && expr->variable->kind == VARIABLE_PARAM && !expr->variable->table)
        result.bounds = bounds_of_value(expr->type, setting->params[expr->variable->slot]);
    else if (expr->kind == EXPR_OPERATOR)
        result.bounds = bounds_apply(expr->op, expr->operands.items[0]->type.kind, operands[0], operands[1]);
    else if (expr->kind == EXPR_ELAPSED && expr->state == setting->state)
        result = (Estimate){{{setting->from, MAX_TICKS}, false}, true};
    result.varies &= !bounds_are_single(result.bounds);
    return result;
}

Bounds expr_bounds(const Value *params, const Expr *expr) {
    return estimate(&(Setting){.params = params}, expr).bounds;
}

int64_t elapsed_horizon(const Value *params, const State *state, Exprs exprs) {
    int64_t low = 0;
    EACH (const Expr, expr, exprs)
        for (int64_t high = MAX_TICKS; low < high;) {
            Setting setting = {params, state, (low + high) / 2};
            if (estimate(&setting, expr).varies)
                low = setting.from + 1;
            else
                high = setting.from;
        }
    return low;
}
