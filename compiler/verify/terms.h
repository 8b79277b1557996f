/* Unknown values. Each is a term: a symbol of the path, or an operator on values. What is known of one is worked out
   when it is asked for, because every choice of the path may narrow it. */
#ifndef PAWL_VERIFY_TERMS_H
#define PAWL_VERIFY_TERMS_H

#include "verify/bounds.h"
#include "verify/path.h"

typedef struct Shape {
    Bounds bounds;
    bool is_linear; /* then `linear` is its rank */
    Linear linear;
} Shape;

typedef enum { TERM_SYMBOL, TERM_OPERATOR, TERM_RANK } TermKind;

/* One that has been blurred into a symbol keeps its operator and operands. */
typedef struct Term {
    TermKind kind;
    int symbol;
    Operator op;
    TypeKind operands;
    Value a, b;
    bool real;
    int64_t version, visit; /* of the path when `shape` was found; of the last search for atoms */
    Shape shape;
} Term;

enum { RECENT_TERMS = 1024 };

typedef VECTOR(Linear) Linears;

typedef struct Terms {
    Path *path;
    VECTOR(Term) list;
    int recent[RECENT_TERMS]; /* by hash, so that an expression evaluated twice is one term */
    bool probing;
    Linear probed;
    Range probed_range;
    int64_t visit;
    Linears atoms;
} Terms;

/* Forgets all terms, for a new run. */
void terms_clear(Terms *terms);
static inline Term *term_of(const Terms *terms, Value value) { return &terms->list.items[value.unknown]; }

/* Each of these gives a known value where it can. */
Value terms_symbol(Terms *terms, int symbol);
Value terms_apply(Terms *terms, Operator op, TypeKind operands, Value a, Value b);
Value terms_rank(Terms *terms, Value value, bool real);
Value terms_simplify(Terms *terms, Value value);

/* `real` says how to read a known value. */
Shape terms_shape(Terms *terms, Value value, bool real);
/* False unless a - b is linear. */
bool shape_difference(Shape a, Shape b, Linear *difference);

/* The largest linear parts that are not known, each once and without its constant. Good until the next call. */
Linears terms_atoms(Terms *terms, Value value);
/* The bounds that a value with one atom would have if the atom were in the range. */
Bounds terms_bounds_within(Terms *terms, Value value, Linear atom, Range range);

#endif
