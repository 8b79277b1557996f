#include "wfc.h"

#include "chance.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

typedef uint32_t TileSet;

typedef struct Cell {
    TileSet possible;
    float entropy;
    bool entropy_known;
    bool waiting; /* it is on the stack of changed cells */
    int next_waiting;
} Cell;

typedef struct Solver {
    const WfcRules *rules;
    const WfcGrid *grid;
    Cell *cells;
    int cell_count;
    int first_waiting;
    uint32_t random;
} Solver;

enum { NOWHERE = -1, FORWARD = 1, BACKWARD = -1 };

static TileSet only(int tile) { return (TileSet)1 << tile; }
static bool is_decided(TileSet set) { return (set & (set - 1)) == 0; }

static int first_tile(TileSet set) {
    int tile = 0;
    while (!(set & only(tile))) tile++;
    return tile;
}

static int neighbour_of(const WfcGrid *grid, int cell, WfcOffset offset, int sense) {
    int x = cell % grid->width + sense * offset.x;
    int y = cell / grid->width % grid->height + sense * offset.y;
    int z = cell / grid->width / grid->height + sense * offset.z;
    if (x < 0 || x >= grid->width || y < 0 || y >= grid->height || z < 0 || z >= grid->depth) return NOWHERE;
    return (z * grid->height + y) * grid->width + x;
}

static void set_possible(Solver *solver, int index, TileSet possible) {
    Cell *cell = &solver->cells[index];
    cell->possible = possible;
    cell->entropy_known = false;
    if (cell->waiting) return;
    cell->waiting = true;
    cell->next_waiting = solver->first_waiting;
    solver->first_waiting = index;
}

/* Those of `candidates` that may stand at that offset from one of `tiles`. */
static TileSet supported(const WfcRules *rules, TileSet tiles, WfcOffset offset, int sense, TileSet candidates) {
    TileSet kept = 0;
    for (int there = 0; there < rules->tile_count; there++) {
        if (!(candidates & only(there))) continue;
        for (int here = 0; here < rules->tile_count && !(kept & only(there)); here++) {
            if (!(tiles & only(here))) continue;
            float weight =
                sense == FORWARD ? rules->pair_weight(here, offset, there) : rules->pair_weight(there, offset, here);
            if (weight > 0) kept |= only(there);
        }
    }
    return kept;
}

static bool narrow_neighbour(Solver *solver, int index, WfcOffset offset, int sense) {
    int other = neighbour_of(solver->grid, index, offset, sense);
    if (other == NOWHERE) return true;
    Cell *neighbour = &solver->cells[other];
    TileSet kept = supported(solver->rules, solver->cells[index].possible, offset, sense, neighbour->possible);
    neighbour->entropy_known = false; /* its weights change even when its tiles do not */
    if (kept != neighbour->possible) set_possible(solver, other, kept);
    return kept != 0;
}

/* Spreads every change as far as it reaches. False on a contradiction. */
static bool propagate(Solver *solver) {
    while (solver->first_waiting != NOWHERE) {
        int index = solver->first_waiting;
        solver->first_waiting = solver->cells[index].next_waiting;
        solver->cells[index].waiting = false;
        if (!solver->cells[index].possible) return false;
        for (int i = 0; i < solver->rules->offset_count; i++) {
            WfcOffset offset = solver->rules->offsets[i];
            if (!narrow_neighbour(solver, index, offset, FORWARD)) return false;
            if (!narrow_neighbour(solver, index, offset, BACKWARD)) return false;
        }
    }
    return true;
}

static float own_weight(const WfcRules *rules, int tile) { return rules->tile_weights ? rules->tile_weights[tile] : 1; }

/* Gives each tile's chance in a cell: its own weight, times what each decided neighbour thinks of it. */
static void weigh(const Solver *solver, int index, double chances[WFC_MAX_TILES]) {
    const WfcRules *rules = solver->rules;
    double total = 0;
    for (int tile = 0; tile < rules->tile_count; tile++) {
        chances[tile] = solver->cells[index].possible & only(tile) ? own_weight(rules, tile) : 0;
        for (int i = 0; i < rules->offset_count; i++) {
            int other = neighbour_of(solver->grid, index, rules->offsets[i], BACKWARD);
            if (other == NOWHERE || !is_decided(solver->cells[other].possible)) continue;
            chances[tile] *= rules->pair_weight(first_tile(solver->cells[other].possible), rules->offsets[i], tile);
        }
        total += chances[tile];
    }
    for (int tile = 0; tile < rules->tile_count; tile++) chances[tile] /= total;
}

static float entropy_of(Solver *solver, int index) {
    Cell *cell = &solver->cells[index];
    if (cell->entropy_known) return cell->entropy;
    double chances[WFC_MAX_TILES];
    weigh(solver, index, chances);
    cell->entropy = chance_between(&solver->random, 0, 1e-4f); /* so that ties do not sweep the grid in rows */
    for (int tile = 0; tile < solver->rules->tile_count; tile++)
        if (chances[tile] > 0) cell->entropy -= (float)(chances[tile] * log(chances[tile]));
    cell->entropy_known = true;
    return cell->entropy;
}

static int least_entropy_cell(Solver *solver) {
    int best = NOWHERE;
    for (int index = 0; index < solver->cell_count; index++) {
        if (is_decided(solver->cells[index].possible)) continue;
        if (best == NOWHERE || entropy_of(solver, index) < entropy_of(solver, best)) best = index;
    }
    return best;
}

static void collapse(Solver *solver, int index) {
    double chances[WFC_MAX_TILES];
    weigh(solver, index, chances);
    double left = chance_between(&solver->random, 0, 1);
    int chosen = first_tile(solver->cells[index].possible);
    for (int tile = 0; tile < solver->rules->tile_count && left >= 0; tile++) {
        if (chances[tile] > 0) chosen = tile;
        left -= chances[tile];
    }
    set_possible(solver, index, only(chosen));
}

static void reset(Solver *solver) {
    TileSet any = 0;
    for (int tile = 0; tile < solver->rules->tile_count; tile++)
        if (own_weight(solver->rules, tile) > 0) any |= only(tile);
    solver->first_waiting = NOWHERE;
    for (int index = 0; index < solver->cell_count; index++) {
        solver->cells[index].waiting = false;
        set_possible(solver, index, solver->grid->cells[index] == WFC_OPEN ? any : only(solver->grid->cells[index]));
    }
}

static WfcResult attempt(Solver *solver) {
    reset(solver);
    if (!propagate(solver)) return WFC_IMPOSSIBLE;
    for (int index; (index = least_entropy_cell(solver)) != NOWHERE;) {
        collapse(solver, index);
        if (!propagate(solver)) return WFC_GAVE_UP;
    }
    return WFC_SOLVED;
}

static bool is_valid(const WfcRules *rules, const WfcGrid *grid) {
    if (rules->tile_count < 1 || rules->tile_count > WFC_MAX_TILES) return false;
    if (grid->width < 1 || grid->height < 1 || grid->depth < 1) return false;
    if (grid->width > INT_MAX / grid->height / grid->depth) return false;
    for (int index = 0; index < grid->width * grid->height * grid->depth; index++)
        if (grid->cells[index] < WFC_OPEN || grid->cells[index] >= rules->tile_count) return false;
    return true;
}

WfcResult wfc_solve(const WfcRules *rules, WfcGrid *grid, uint32_t seed, int attempts) {
    if (!is_valid(rules, grid)) return WFC_BAD_INPUT;
    Solver solver = {.rules = rules, .grid = grid, .random = seed};
    solver.cell_count = grid->width * grid->height * grid->depth;
    solver.cells = calloc((size_t)solver.cell_count, sizeof *solver.cells);
    if (!solver.cells) return WFC_NO_MEMORY;

    WfcResult result = WFC_GAVE_UP;
    for (int i = 0; i < attempts && result == WFC_GAVE_UP; i++) result = attempt(&solver);
    for (int index = 0; result == WFC_SOLVED && index < solver.cell_count; index++)
        grid->cells[index] = (int8_t)first_tile(solver.cells[index].possible);
    free(solver.cells);
    return result;
}

const char *wfc_explain(WfcResult result) {
    static const char *const reasons[] = {
        [WFC_SOLVED] = "solved",
        [WFC_IMPOSSIBLE] = "the rules cannot be met with these fixed cells",
        [WFC_GAVE_UP] = "every attempt ended in a contradiction",
        [WFC_BAD_INPUT] = "the grid's size, the number of tiles or a fixed tile is out of range",
        [WFC_NO_MEMORY] = "out of memory",
    };
    return reasons[result];
}
