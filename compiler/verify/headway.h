/* A var cannot move one way for ever. So a machine recovers if, without moving the var back, it can always either
   recover or move it on. That leaves one step of the var to be shown, however many timers run between two. */
#ifndef PAWL_VERIFY_HEADWAY_H
#define PAWL_VERIFY_HEADWAY_H

#include "verify/search.h"

typedef struct Headway {
    Graph graph; /* the search's, with only the edges that are sure not to move the var back */
    Edges steps; /* those of them that are sure to move it on */
} Headway;

/* The var is not a table. */
Headway headway_of(Arena *arena, Search *search, const Variable *var, bool rises);

#endif
