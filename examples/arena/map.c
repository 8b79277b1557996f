#include "map.h"

#include "chance.h"
#include "wfc.h"

#include <stdlib.h>

static const WfcOffset sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
enum { SIDE_COUNT = sizeof sides / sizeof *sides };

/* Like draws like, and a shore of ash keeps lava from all else. */
static float pair_weight(int tile, WfcOffset offset, int neighbour) {
    static const float weights[TILE_COUNT][TILE_COUNT] = {
        [TILE_STONE] = {[TILE_STONE] = 1, [TILE_MOSS] = 1, [TILE_ASH] = 1, [TILE_WALL] = 1},
        [TILE_MOSS] = {[TILE_STONE] = 1, [TILE_MOSS] = 60, [TILE_WALL] = 2},
        [TILE_ASH] = {[TILE_STONE] = 1, [TILE_ASH] = 1, [TILE_LAVA] = 1},
        [TILE_LAVA] = {[TILE_ASH] = 1, [TILE_LAVA] = 30},
        [TILE_WALL] = {[TILE_STONE] = 1, [TILE_MOSS] = 4, [TILE_WALL] = 20},
    };
    (void)offset;
    return weights[tile][neighbour];
}

/* A random walk inside a square of six cells. */
static void scribble(Map *map, int corner, Tile tile, uint32_t *random) {
    enum { SIZE = 6 };
    int x = 1 + chance_below(random, SIZE - 2), y = 1 + chance_below(random, SIZE - 2);
    for (int i = 0; i < 12 && x >= 0 && x < SIZE && y >= 0 && y < SIZE; i++) {
        map->tiles[corner + y * MAP_WIDTH + x] = (int8_t)tile;
        WfcOffset step = sides[chance_below(random, SIDE_COUNT)];
        x += step.x;
        y += step.y;
    }
}

/* A wall all round with a path inside it, a clearing in the middle, and in each quarter a pool and a pillar to grow. */
static void fix_cells(Map *map, uint32_t *random) {
    for (int cell = 0; cell < MAP_CELLS; cell++) {
        int x = cell % MAP_WIDTH, y = cell / MAP_WIDTH;
        bool is_edge = x == 0 || y == 0 || x == MAP_WIDTH - 1 || y == MAP_HEIGHT - 1;
        bool is_path = x == 1 || y == 1 || x == MAP_WIDTH - 2 || y == MAP_HEIGHT - 2;
        bool is_clearing = distance(cell_centre(cell), cell_centre(MAP_CENTRE)) < 2.5f;
        map->tiles[cell] = (int8_t)(is_edge ? TILE_WALL : is_path || is_clearing ? TILE_STONE : WFC_OPEN);
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        int pool_side = chance_below(random, 2);
        for (int side = 0; side < 2; side++) {
            int x = 3 + quarter % 2 * 20 + side * 8, y = 3 + quarter / 2 * 9;
            scribble(map, y * MAP_WIDTH + x, side == pool_side ? TILE_LAVA : TILE_WALL, random);
        }
    }
}

/* Fills in what cannot be reached from the centre. False if too little room is left. */
static bool connect_floor(Map *map) {
    Paths paths;
    int reached = map_find_paths(map, MAP_CENTRE, &paths);
    for (int cell = 0; cell < MAP_CELLS; cell++) {
        if (paths.steps[cell] != UNREACHABLE || map->tiles[cell] >= TILE_LAVA) continue;
        map->tiles[cell] = map->tiles[cell] == TILE_ASH ? TILE_LAVA : TILE_WALL;
    }
    return reached > MAP_CELLS * 2 / 3;
}

const char *map_generate(Map *map, uint32_t seed) {
    static const float tile_weights[TILE_COUNT] = {
        [TILE_STONE] = 1, [TILE_MOSS] = 0.03f, [TILE_ASH] = 0.001f, [TILE_LAVA] = 0.00003f, [TILE_WALL] = 0.012f};
    static const WfcRules rules = {TILE_COUNT, sides, SIDE_COUNT, tile_weights, pair_weight};
    for (int attempt = 0; attempt < 100; attempt++) {
        fix_cells(map, &seed);
        WfcGrid grid = {MAP_WIDTH, MAP_HEIGHT, 1, map->tiles};
        WfcResult result = wfc_solve(&rules, &grid, pawl_draw(&seed, UINT32_MAX), 10);
        if (result != WFC_SOLVED) return wfc_explain(result);
        if (connect_floor(map)) return NULL;
    }
    return "the rules leave too little connected floor";
}

static int within(float value, int size) { return value < 0 ? 0 : value >= (float)size ? size - 1 : (int)value; }

int cell_at(Vec point) { return within(point.y, MAP_HEIGHT) * MAP_WIDTH + within(point.x, MAP_WIDTH); }

Vec cell_centre(int cell) {
    div_t place = div(cell, MAP_WIDTH);
    return (Vec){(float)place.rem + 0.5f, (float)place.quot + 0.5f};
}

Tile map_tile(const Map *map, Vec point) { return (Tile)map->tiles[cell_at(point)]; }

int map_find_paths(const Map *map, int goal, Paths *paths) {
    int queue[MAP_CELLS], count = 0;
    for (int cell = 0; cell < MAP_CELLS; cell++) paths->steps[cell] = UNREACHABLE;
    paths->steps[goal] = 0;
    queue[count++] = goal;
    for (int done = 0; done < count; done++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            int next = queue[done] + sides[side].y * MAP_WIDTH + sides[side].x;
            if (map->tiles[next] >= TILE_LAVA || paths->steps[next] != UNREACHABLE) continue;
            paths->steps[next] = (uint16_t)(paths->steps[queue[done]] + 1);
            queue[count++] = next;
        }
    }
    return count;
}

Vec map_next_waypoint(const Paths *paths, Vec from) {
    int best = cell_at(from);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            Vec across = {from.x + (float)x, from.y}, down = {from.x, from.y + (float)y};
            bool cuts_a_corner =
                x && y && (paths->steps[cell_at(across)] == UNREACHABLE || paths->steps[cell_at(down)] == UNREACHABLE);
            int next = cell_at((Vec){across.x, down.y});
            if (!cuts_a_corner && paths->steps[next] < paths->steps[best]) best = next;
        }
    }
    return cell_centre(best);
}

bool map_clear_line(const Map *map, Vec from, Vec to) {
    int samples = (int)(distance(from, to) * 4);
    for (int i = 1; i < samples; i++)
        if (map_tile(map, along(from, subtract(to, from), (float)i / (float)samples)) == TILE_WALL) return false;
    return true;
}

static bool is_blocked(const Map *map, Vec at, Tile obstacle) {
    static const Vec corners[] = {{-0.3f, -0.3f}, {0.3f, -0.3f}, {-0.3f, 0.3f}, {0.3f, 0.3f}};
    for (int i = 0; i < 4; i++)
        if (map_tile(map, add(at, corners[i])) >= obstacle) return true;
    return false;
}

Vec map_slide(const Map *map, Vec from, Vec move, Tile obstacle) {
    if (is_blocked(map, from, obstacle)) return add(from, move); /* a boss that fell on a wall may climb off it */
    if (!is_blocked(map, (Vec){from.x + move.x, from.y}, obstacle)) from.x += move.x;
    if (!is_blocked(map, (Vec){from.x, from.y + move.y}, obstacle)) from.y += move.y;
    return from;
}
