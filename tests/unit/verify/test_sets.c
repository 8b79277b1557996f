/* Zones and bounds, against the points and values that they stand for. */
#include "../load_model.h"
#include "random.h"
#include "verify/bounds.h"
#include "verify/zone.h"

enum { SIDE = 5, POINTS = SIDE * SIDE * SIDE };

typedef struct Point {
    int64_t at[4];
} Point;

static Point point_numbered(int n) { return (Point){{0, n % SIDE, n / SIDE % SIDE, n / SIDE / SIDE}}; }

static bool holds_point(const Zone *zone, Point point) {
    for (int i = 0; i < zone->size; i++)
        for (int j = 0; j < zone->size; j++)
            if (point.at[i] - point.at[j] > BOUND(zone, i, j)) return false;
    return true;
}

static Zone *random_zone(Arena *arena, Zone *scratch, uint64_t *random) {
    zone_truncate(scratch, 1);
    for (int i = 0; i < 3; i++) zone_add(scratch, (Range){0, SIDE - 1});
    for (int n = 0; n < 4; n++) {
        int i = random_below(random, 4), j = random_below(random, 4), bound = random_below(random, 6) - 2;
        if (bound >= -BOUND(scratch, j, i)) assert_true(zone_constrain(scratch, i, j, bound));
    }
    return zone_clone(arena, scratch);
}

static void zones_subtract_and_include_as_their_points_do(void **state) {
    (void)state;
    Arena arena = {0};
    Zone *scratch = zone_scratch(&arena);
    for (uint64_t random = 1, round = 0; round < 300; round++) {
        const Zone *a = random_zone(&arena, scratch, &random), *b = random_zone(&arena, scratch, &random);
        Zones rest = {0};
        zone_subtract(&arena, &rest, a, b, scratch);
        for (int n = 0; n < POINTS; n++) {
            int holders = 0;
            EACH (const Zone, piece, rest) holders += holds_point(piece, point_numbered(n));
            assert_int_equal(holders, holds_point(a, point_numbered(n)) && !holds_point(b, point_numbered(n)));
        }
        assert_int_equal(zone_includes(b, a), rest.count == 0);
    }
    arena_free(&arena);
}

/* Coordinates 1 and 2 are the clocks. */
static bool some_shift_is_in(const Zone *zone, Point point, int direction) {
    for (int i = 0; i < SIDE; i++, point.at[1] += direction, point.at[2] += direction)
        if (holds_point(zone, point)) return true;
    return false;
}

static void time_moves_all_clocks_together(void **state) {
    (void)state;
    Arena arena = {0};
    Zone *scratch = zone_scratch(&arena);
    const Clocks clocks = 6;
    for (uint64_t random = 2, round = 0; round < 300; round++) {
        const Zone *zone = random_zone(&arena, scratch, &random);
        Zone *later = zone_clone(&arena, zone), *earlier = zone_clone(&arena, zone);
        zone_let_time_pass(later, clocks, (int64_t[4]){0});
        zone_go_back_in_time(earlier, clocks);
        bool exact = !zone_tied_to_clock(zone, clocks);
        for (int n = 0; n < POINTS; n++) {
            Point point = point_numbered(n);
            bool follows = some_shift_is_in(zone, point, 1), leads = some_shift_is_in(zone, point, -1);
            if (exact || follows) assert_int_equal(holds_point(later, point), follows);
            if (exact || leads) assert_int_equal(holds_point(earlier, point), leads);
        }
    }
    arena_free(&arena);
}

static int64_t random_rank(uint64_t *random, bool real) {
    static const int64_t places[] = {0, 0, 40, 0x3f800000, 0x40400000, 0x5f000000, RANK_INFINITY - 2};
    int64_t rank = places[random_below(random, COUNT_OF(places))] + random_below(random, real ? 3 : 40);
    if (real && !random_below(random, 12)) return RANK_NAN;
    return random_below(random, 3) ? rank : -1 - rank;
}

/* Bounds around a value, or just that. */
static Bounds random_bounds(uint64_t *random, int64_t rank, bool real) {
    Range range = {rank, rank};
    for (int n = random_below(random, 3); n; n--) {
        int64_t other = random_rank(random, real);
        range = range_join(range, (Range){other, other});
    }
    return bounds_of_ranks(range, real);
}

static void bounds_hold_every_result(void **state) {
    (void)state;
    for (uint64_t random = 3, round = 0; round < 200000; round++) {
        Operator op = (Operator)(OP_NEGATE + random_below(&random, OP_GREATER_EQUAL));
        bool real = op == OP_TRUNCATE || op == OP_ROUND || op == OP_RATIO || (op != OP_TO_FLOAT && round % 2);
        TypeKind kind = real ? TYPE_F32 : TYPE_INT;
        int64_t a = random_rank(&random, real), b = random_rank(&random, real);
        Bounds left = random_bounds(&random, a, real), right = random_bounds(&random, b, real);
        Bounds bounds = bounds_apply(op, kind, left, right);
        bool real_result = gives_real(op, kind);
        int64_t rank = rank_of(operator_apply(op, kind, value_at(a, real), value_at(b, real)), real_result);
        if (real_result && rank == RANK_NAN ? !bounds.nan : !range_holds(bounds.range, (Range){rank, rank}))
            fail_msg("operator %d on ranks %lld and %lld", op, (long long)a, (long long)b);
        if (bounds_are_single(left) && bounds_are_single(right)) assert_true(bounds_are_single(bounds));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zones_subtract_and_include_as_their_points_do),
        cmocka_unit_test(time_moves_all_clocks_together),
        cmocka_unit_test(bounds_hold_every_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
