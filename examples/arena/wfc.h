/* Wave function collapse: fills a grid with tiles so that all neighbours obey a set of weighted rules. */
#ifndef ARENA_WFC_H
#define ARENA_WFC_H

#include <stdint.h>

enum { WFC_OPEN = -1, WFC_MAX_TILES = 32 };

typedef struct WfcOffset {
    int x, y, z;
} WfcOffset;

typedef struct WfcRules {
    int tile_count;
    /* Where a cell's neighbours are. Any table will do: four, eight, far ones, a hexagon's axes, a cube's faces. */
    const WfcOffset *offsets;
    int offset_count;
    /* How common each tile is by itself; NULL makes all alike. A tile of weight 0 appears only where it is fixed. */
    const float *tile_weights;
    /* Multiplies the weight of `neighbour` at `offset` from `tile`. 0 forbids the pair, whichever is placed first. */
    float (*pair_weight)(int tile, WfcOffset offset, int neighbour);
} WfcRules;

typedef struct WfcGrid {
    int width, height, depth;
    /* x runs fastest, then y. A cell is WFC_OPEN or a fixed tile: fix a copy of a map's edge to extend that map. */
    int8_t *cells;
} WfcGrid;

typedef enum WfcResult {
    WFC_SOLVED,
    WFC_IMPOSSIBLE, /* the rules and the fixed cells contradict each other before any choice is made */
    WFC_GAVE_UP,    /* every attempt ended in a contradiction */
    WFC_BAD_INPUT,
    WFC_NO_MEMORY
} WfcResult;

/* Fills the open cells, starting again after a contradiction. On failure, the grid is left as it was. */
WfcResult wfc_solve(const WfcRules *rules, WfcGrid *grid, uint32_t seed, int attempts);
const char *wfc_explain(WfcResult result);

#endif
