/* The last few seconds, as snapshots. A snapshot is a plain copy of the world, machines and all. */
#ifndef ARENA_HISTORY_H
#define ARENA_HISTORY_H

#include "world.h"

enum { SNAPSHOT_FRAMES = 4, SNAPSHOT_COUNT = 5 * FRAMES_PER_SECOND / SNAPSHOT_FRAMES };

typedef struct History {
    int next, count;
    unsigned char snapshots[];
} History;

/* Freed with `free`. NULL if there is no memory. */
History *history_create(const World *world);
/* Called before each step. */
void history_record(History *history, const World *world);
/* Goes back to the newest snapshot and forgets it; false if none is left. The world must be the one recorded, because
   its machines point to their owners inside it. */
bool history_rewind(History *history, World *world);

#endif
