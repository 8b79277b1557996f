/* The arena's floor: how it is made, and how things move across it. */
#ifndef ARENA_MAP_H
#define ARENA_MAP_H

#include "vec.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAP_WIDTH = 40, MAP_HEIGHT = 21, MAP_CELLS = MAP_WIDTH * MAP_HEIGHT };
enum { MAP_CENTRE = MAP_HEIGHT / 2 * MAP_WIDTH + MAP_WIDTH / 2 };
enum { UNREACHABLE = UINT16_MAX };

/* In order of how hard they are to cross: enemies stop at lava, and everything stops at a wall. */
typedef enum Tile { TILE_STONE, TILE_MOSS, TILE_ASH, TILE_LAVA, TILE_WALL, TILE_COUNT } Tile;

typedef struct Map {
    int8_t tiles[MAP_CELLS];
} Map;

/* How many steps each cell is from a goal, on foot. */
typedef struct Paths {
    uint16_t steps[MAP_CELLS];
} Paths;

/* Every tile that can be walked on is connected to the centre. Returns NULL, or why no map could be made. */
const char *map_generate(Map *map, uint32_t seed);

/* A point outside the map counts as the nearest cell, which is a wall. */
int cell_at(Vec point);
Vec cell_centre(int cell);
Tile map_tile(const Map *map, Vec point);

/* Returns how many cells were reached. */
int map_find_paths(const Map *map, int goal, Paths *paths);
Vec map_next_waypoint(const Paths *paths, Vec from);
bool map_clear_line(const Map *map, Vec from, Vec to);
/* Moves a body, sliding along tiles that are `obstacle` or worse. */
Vec map_slide(const Map *map, Vec from, Vec move, Tile obstacle);

#endif
