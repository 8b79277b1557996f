#include "wfc.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define OFFSETS(table) .offsets = (table), .offset_count = (int)(sizeof(table) / sizeof *(table))

enum { SIDE = 12, CELLS = SIDE * SIDE };

static const WfcOffset east[] = {{1, 0, 0}};
static const WfcOffset four[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
static const WfcOffset eight[] = {{1, 0, 0}, {-1, 0, 0},  {0, 1, 0},  {0, -1, 0},
                                  {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}};
static const WfcOffset within_two[] = {{1, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 2, 0}, {1, 1, 0}, {1, -1, 0}};
static const WfcOffset hexagon[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1, -1, 0}, {-1, 1, 0}};
static const WfcOffset cube[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};

static float differ(int tile, WfcOffset offset, int neighbour) {
    (void)offset;
    return tile != neighbour ? 1 : 0;
}

/* Sea, sand, grass, hill: each lies only beside itself and the next. */
static float slope(int tile, WfcOffset offset, int neighbour) {
    (void)offset;
    return abs(tile - neighbour) <= 1 ? 1 : 0;
}

static float clump(int tile, WfcOffset offset, int neighbour) {
    (void)offset;
    return tile == neighbour ? 9 : 1;
}

/* 0 and 1 must alternate, which three cells in a triangle cannot do; but that shows only once one is chosen. */
static float dead_ends(int tile, WfcOffset offset, int neighbour) {
    (void)offset;
    return tile + neighbour == 1 || tile + neighbour == 4 ? 1 : 0;
}

static float count_up(int tile, WfcOffset offset, int neighbour) { return neighbour == (tile + offset.x) % 5 ? 1 : 0; }

static WfcGrid open_grid(int8_t *cells, int width, int height, int depth) {
    memset(cells, WFC_OPEN, (size_t)width * (size_t)height * (size_t)depth);
    return (WfcGrid){width, height, depth, cells};
}

/* Compares every pair of cells, so it shares no neighbour arithmetic with the solver. */
static void assert_obeys(const WfcRules *rules, const WfcGrid *grid) {
    int count = grid->width * grid->height * grid->depth, layer = grid->width * grid->height, pairs = 0;
    for (int a = 0; a < count; a++) {
        assert_in_range(grid->cells[a], 0, rules->tile_count - 1);
        for (int b = 0; b < count; b++) {
            WfcOffset apart = {b % grid->width - a % grid->width, b % layer / grid->width - a % layer / grid->width,
                               b / layer - a / layer};
            for (int i = 0; i < rules->offset_count; i++) {
                if (memcmp(&apart, &rules->offsets[i], sizeof apart) != 0) continue;
                assert_true(rules->pair_weight(grid->cells[a], apart, grid->cells[b]) > 0);
                pairs++;
            }
        }
    }
    assert_true(pairs > 0);
}

static int count_of(const int8_t *cells, int count, int tile) {
    int found = 0;
    for (int i = 0; i < count; i++) found += cells[i] == tile;
    return found;
}

static void any_neighbourhood_is_obeyed(void **state) {
    (void)state;
    const struct {
        WfcRules rules;
        int width, height, depth;
    } cases[] = {
        {{.tile_count = 2, OFFSETS(four), .pair_weight = differ}, SIDE, SIDE, 1},
        {{.tile_count = 4, OFFSETS(eight), .pair_weight = slope}, SIDE, SIDE, 1},
        {{.tile_count = 8, OFFSETS(within_two), .pair_weight = differ}, SIDE, SIDE, 1},
        {{.tile_count = 3, OFFSETS(hexagon), .pair_weight = differ}, SIDE, SIDE, 1},
        {{.tile_count = 4, OFFSETS(cube), .pair_weight = slope}, 6, 4, 5},
        {{.tile_count = WFC_MAX_TILES, OFFSETS(four), .pair_weight = differ}, 4, 4, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (uint32_t seed = 0; seed < 3; seed++) {
            int8_t cells[CELLS];
            WfcGrid grid = open_grid(cells, cases[i].width, cases[i].height, cases[i].depth);
            assert_int_equal(wfc_solve(&cases[i].rules, &grid, seed, 50), WFC_SOLVED);
            assert_obeys(&cases[i].rules, &grid);
        }
    }
}

static void a_one_way_rule_binds_both_ways(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 5, OFFSETS(east), .pair_weight = count_up};
    int8_t cells[] = {WFC_OPEN, WFC_OPEN, WFC_OPEN, 1, WFC_OPEN};
    assert_int_equal(wfc_solve(&rules, &(WfcGrid){5, 1, 1, cells}, 0, 1), WFC_SOLVED);
    assert_memory_equal(cells, ((int8_t[]){3, 4, 0, 1, 2}), sizeof cells);
}

static void the_seed_decides_the_map(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 4, OFFSETS(four), .pair_weight = slope};
    int8_t cells[3][CELLS];
    for (uint32_t i = 0; i < 3; i++) {
        WfcGrid grid = open_grid(cells[i], SIDE, SIDE, 1);
        assert_int_equal(wfc_solve(&rules, &grid, i / 2, 1), WFC_SOLVED);
    }
    assert_memory_equal(cells[0], cells[1], CELLS);
    assert_memory_not_equal(cells[0], cells[2], CELLS);
}

static void tile_weights_set_how_common_a_tile_is(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 3, .tile_weights = (const float[]){3, 0, 1}};
    int8_t cells[1000];
    WfcGrid grid = open_grid(cells, 1000, 1, 1);
    cells[7] = 1;
    assert_int_equal(wfc_solve(&rules, &grid, 1, 1), WFC_SOLVED);
    assert_in_range(count_of(cells, 1000, 0), 700, 800);
    assert_int_equal(count_of(cells, 1000, 1), 1);
}

/* Least entropy first grows one patch from its ends. In any other order, patches would meet and make more seams. */
static void pair_weights_make_patches(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 2, OFFSETS(four), .pair_weight = clump};
    int8_t cells[1000];
    WfcGrid grid = open_grid(cells, 1000, 1, 1);
    assert_int_equal(wfc_solve(&rules, &grid, 1, 1), WFC_SOLVED);
    int seams = 0;
    for (int i = 1; i < 1000; i++) seams += cells[i] != cells[i - 1];
    assert_in_range(seams, 70, 130);
}

static void a_map_extends_beside_another(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 4, OFFSETS(eight), .pair_weight = slope};
    int8_t cells[2 * CELLS], first[CELLS];
    WfcGrid both = open_grid(cells, SIDE, 2 * SIDE, 1);
    assert_int_equal(wfc_solve(&rules, &(WfcGrid){SIDE, SIDE, 1, cells}, 1, 10), WFC_SOLVED);
    memcpy(first, cells, CELLS);
    WfcGrid from_its_last_row = {SIDE, SIDE + 1, 1, cells + CELLS - SIDE};
    assert_int_equal(wfc_solve(&rules, &from_its_last_row, 2, 10), WFC_SOLVED);
    assert_memory_equal(cells, first, CELLS);
    assert_obeys(&rules, &both);
}

static void a_contradiction_is_retried(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 3, OFFSETS(hexagon), .pair_weight = dead_ends};
    int unlucky = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        int8_t cells[CELLS];
        WfcGrid grid = open_grid(cells, 4, 4, 1);
        if (wfc_solve(&rules, &grid, seed, 1) == WFC_SOLVED) continue;
        unlucky++;
        assert_int_equal(wfc_solve(&rules, &grid, seed, 50), WFC_SOLVED);
        assert_obeys(&rules, &grid);
    }
    assert_true(unlucky > 0);
}

static void a_failure_says_why_and_changes_nothing(void **state) {
    (void)state;
    WfcRules rules = {.tile_count = 2, OFFSETS(hexagon), .pair_weight = differ};
    int8_t cells[9];
    WfcGrid grid = open_grid(cells, 3, 3, 1);
    assert_int_equal(wfc_solve(&rules, &grid, 0, 20), WFC_GAVE_UP);
    assert_int_equal(count_of(cells, 9, WFC_OPEN), 9);
    cells[4] = 0;
    assert_int_equal(wfc_solve(&rules, &grid, 0, 20), WFC_IMPOSSIBLE);
    assert_int_equal(count_of(cells, 9, WFC_OPEN), 8);
    assert_non_null(strstr(wfc_explain(WFC_IMPOSSIBLE), "cannot be met"));
    cells[4] = 2;
    assert_int_equal(wfc_solve(&rules, &grid, 0, 20), WFC_BAD_INPUT);
    assert_int_equal(wfc_solve(&rules, &(WfcGrid){3, 0, 1, cells}, 0, 20), WFC_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_neighbourhood_is_obeyed), cmocka_unit_test(a_one_way_rule_binds_both_ways),
        cmocka_unit_test(the_seed_decides_the_map),    cmocka_unit_test(tile_weights_set_how_common_a_tile_is),
        cmocka_unit_test(pair_weights_make_patches),   cmocka_unit_test(a_map_extends_beside_another),
        cmocka_unit_test(a_contradiction_is_retried),  cmocka_unit_test(a_failure_says_why_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
