/* Operators, their ranges, types, and the spelling of names in C. */
#include <math.h>

#include "../load_model.h"
#include "model/c_names.h"

static int64_t whole(Operator op, int64_t a, int64_t b) {
    return operator_apply(op, TYPE_INT, (Value){.integer = a}, (Value){.integer = b}).integer;
}

static Value real(Operator op, float a, float b) {
    return operator_apply(op, TYPE_F32, (Value){.real = a}, (Value){.real = b});
}

static void no_integer_operation_is_undefined(void **state) {
    (void)state;
    static const struct {
        Operator op;
        int64_t a, b, result;
    } rows[] = {
        {OP_ADD, INT64_MAX, 1, INT64_MAX},
        {OP_SUBTRACT, -2, INT64_MAX, INT64_MIN},
        {OP_SUBTRACT, 0, INT64_MIN, INT64_MAX},
        {OP_MULTIPLY, INT64_MAX, -2, INT64_MIN},
        {OP_NEGATE, INT64_MIN, 0, INT64_MAX},
        {OP_ABS, INT64_MIN, 0, INT64_MAX},
        {OP_DIVIDE, -7, 2, -3},
        {OP_DIVIDE, 7, 0, 0},
        {OP_DIVIDE, INT64_MIN, -1, INT64_MAX},
        {OP_REMAINDER, -7, 2, -1},
        {OP_REMAINDER, 7, 0, 0},
        {OP_REMAINDER, INT64_MIN, -1, 0},
        {OP_SHIFT_LEFT, -1, 99, INT32_MIN},
        {OP_SHIFT_LEFT, 5, -1, 5},
        {OP_SHIFT_LEFT, INT64_MAX, 1, INT64_MAX},
        {OP_SHIFT_RIGHT, -7, 1, -4},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) assert_int_equal(whole(rows[i].op, rows[i].a, rows[i].b), rows[i].result);
}

static void floats_convert_without_surprise(void **state) {
    (void)state;
    assert_int_equal(real(OP_TRUNCATE, -2.9F, 0).integer, -2);
    assert_int_equal(real(OP_TRUNCATE, NAN, 0).integer, 0);
    assert_int_equal(real(OP_TRUNCATE, 0x1p63F, 0).integer, INT64_MAX);
    assert_int_equal(real(OP_ROUND, -2.5F, 0).integer, -3);
    assert_int_equal(real(OP_ROUND, 0.49999997F, 0).integer, 0);
    assert_int_equal(real(OP_ROUND, -INFINITY, 0).integer, INT64_MIN);
    assert_true(real(OP_RATIO, 1, 0).real == 0);
    assert_true(real(OP_MIN, 1, NAN).real == 1);
    assert_true(isnan(real(OP_MAX, NAN, 1).real));
}

static void check_range(Operator op, Range a, Range b, const int64_t *samples, int count) {
    Range range = operator_range(op, a, b);
    if (a.min == a.max && b.min == b.max) assert_int_equal(range.min, range.max);
    for (const int64_t *x = samples; x < samples + count && *x <= a.max; x++)
        for (const int64_t *y = samples; *x >= a.min && y < samples + count && *y <= b.max; y++)
            if (*y >= b.min && (whole(op, *x, *y) < range.min || whole(op, *x, *y) > range.max))
                fail_msg("operator %d leaves its range on %lld and %lld", op, (long long)*x, (long long)*y);
}

static void a_range_holds_every_result(void **state) {
    (void)state;
    static const int64_t samples[] = {INT64_MIN, -130, -8, -3, -1, 0, 1, 2, 7, 40, UINT32_MAX, INT64_MAX};
    enum { COUNT = COUNT_OF(samples) };
    for (Operator op = OP_NEGATE; op <= OP_GREATER_EQUAL; op++) {
        if (op == OP_TO_FLOAT || op == OP_TRUNCATE || op == OP_ROUND || op == OP_RATIO) continue;
        for (int i = 0; i < COUNT * COUNT; i++) {
            for (int j = 0; j < COUNT * COUNT; j++) {
                Range a = {samples[i / COUNT], samples[i % COUNT]}, b = {samples[j / COUNT], samples[j % COUNT]};
                if (a.min <= a.max && b.min <= b.max) check_range(op, a, b, samples, COUNT);
            }
        }
    }
}

static void ranges_are_tight_enough_to_drop_clamps(void **state) {
    (void)state;
    Range byte = {0, 255}, wide = {INT32_MIN, INT32_MAX};
    assert_int_equal(operator_range(OP_BIT_AND, wide, byte).max, 255);
    assert_int_equal(operator_range(OP_BIT_XOR, byte, byte).max, 255);
    assert_int_equal(operator_range(OP_REMAINDER, byte, (Range){10, 10}).max, 9);
    assert_int_equal(operator_range(OP_DIVIDE, byte, byte).max, 255);
    assert_int_equal(operator_range(OP_LESS, byte, (Range){0, 0}).max, 0);
}

static void a_range_is_stored_in_the_smallest_type(void **state) {
    (void)state;
    assert_string_equal(c_type_name(NULL, NULL, (Type){.kind = TYPE_INT, .range = {0, 127}}), "uint8_t");
    assert_string_equal(c_type_name(NULL, NULL, (Type){.kind = TYPE_INT, .range = {-1, 127}}), "int8_t");
    assert_string_equal(c_type_name(NULL, NULL, (Type){.kind = TYPE_INT, .range = {-1, 128}}), "int16_t");
    assert_string_equal(c_type_name(NULL, NULL, (Type){.kind = TYPE_INT, .range = {9, 65536}}), "uint32_t");
    assert_int_equal(value_default((Type){.kind = TYPE_INT, .range = {-9, -2}}).integer, -9);
    assert_int_equal(value_default((Type){.kind = TYPE_INT, .range = {-9, 2}}).integer, 0);
}

static void values_print_as_in_a_trace(void **state) {
    (void)state;
    Arena arena = {0};
    Text text = {.arena = &arena};
    value_print(&text, type_of_kind(TYPE_F32), (Value){.real = -NAN});
    value_print(&text, type_of_kind(TYPE_TEXT), (Value){.text = "a\"\\\n\x01?\xc3\xa9"});
    value_print(&text, type_of_kind(TYPE_F32), (Value){.real = 0.1F});
    value_print(&text, type_of_kind(TYPE_PTR), (Value){0});
    assert_string_equal(text_string(&text), "nan\"a\\\"\\\\\\n\\001?\xc3\xa9\"0.100000001null");
    arena_free(&arena);
}

static void members_step_aside_for_c(void **state) {
    (void)state;
    Arena arena = {0};
    const char *taken[] = {"m",         "class",    "typeof",     "errno",        "linux",         "uint8_t",
                           "INT16_MAX", "SIZE_MAX", "pawl_ticks", "DOOR_TICK_HZ", "door_enum_side"};
    const char *free_names[] = {"count", "HP", "HP_MAX", "door_state", "interval", "a", "Class"};
    for (int i = 0; i < COUNT_OF(taken); i++)
        assert_string_equal(c_member_name(&arena, taken[i]), string_format(&arena, "%s_", taken[i]));
    for (int i = 0; i < COUNT_OF(free_names); i++)
        assert_string_equal(c_member_name(&arena, free_names[i]), free_names[i]);
    assert_string_equal(c_argument_name(&arena, &(Model){.name = "door"}, "door_state"), "door_state_");
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_integer_operation_is_undefined),
        cmocka_unit_test(floats_convert_without_surprise),
        cmocka_unit_test(a_range_holds_every_result),
        cmocka_unit_test(ranges_are_tight_enough_to_drop_clamps),
        cmocka_unit_test(a_range_is_stored_in_the_smallest_type),
        cmocka_unit_test(values_print_as_in_a_trace),
        cmocka_unit_test(members_step_aside_for_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
