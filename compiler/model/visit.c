#include "model/visit.h"

typedef struct Visitor {
    void (*visit)(void *context, const Expr *expr);
    void *context;
    bool *entered; /* by formula */
} Visitor;

static void visit_tree(const Visitor *visitor, const Expr *expr) {
    if (!expr) return;
    visitor->visit(visitor->context, expr);
    EACH (const Expr, operand, expr->operands) visit_tree(visitor, operand);
    if (expr->kind != EXPR_FORMULA || visitor->entered[expr->formula->index]) return;
    visitor->entered[expr->formula->index] = true;
    visit_tree(visitor, expr->formula->value);
}

static void visit_statements(const Visitor *visitor, Statements statements) {
    EACH (const Statement, statement, statements) {
        visit_tree(visitor, statement->index);
        visit_tree(visitor, statement->value);
        EACH (const Expr, argument, statement->arguments) visit_tree(visitor, argument);
        visit_statements(visitor, statement->then);
        visit_statements(visitor, statement->otherwise);
    }
}

static void visit_state(const Visitor *visitor, const State *state) {
    const Block blocks[] = {state->enter, state->exit, state->initial_body};
    for (int i = 0; i < COUNT_OF(blocks); i++) visit_statements(visitor, blocks[i].statements);
    EACH (const During, during, state->during) visit_statements(visitor, during->body.statements);
    EACH (const Deferral, deferral, state->deferrals) visit_tree(visitor, deferral->life);
}

void visit_expressions(Arena *arena, const Model *model, void (*visit)(void *context, const Expr *expr),
                       void *context) {
    const Visitor *visitor = &(Visitor){visit, context, NEW_ARRAY(arena, bool, model->formulas.count)};
    EACH (const Variable, var, model->vars)
        EACH (const Expr, initial, var->initial) visit_tree(visitor, initial);
    EACH (const State, state, model->states) visit_state(visitor, state);
    EACH (const StateTimer, timer, model->timers) visit_tree(visitor, timer->duration);
    EACH (const Transition, transition, model->transitions) {
        visit_tree(visitor, transition->guard);
        visit_statements(visitor, transition->body.statements);
    }
    EACH (const Chooser, chooser, model->choosers) {
        EACH (const Option, option, chooser->options) {
            visit_tree(visitor, option->guard);
            visit_tree(visitor, option->weight);
            visit_statements(visitor, option->body.statements);
        }
    }
    /* No spec has an output that begins with an underscore: a scenario has added it, to read the machine. */
    EACH (const Formula, output, model->outputs)
        if (output->name[0] != '_') visit_tree(visitor, output->value);
}
