/* The interpreter's interface: statuses, readings, copies and memory. */
#include "../load_model.h"
#include "interp/interp.h"

static const char yaml[] = "machine: m\n"
                           "params: {pause: duration = 10ms, top: 1..9 = 5}\n"
                           "inputs: {level: 0..9}\n"
                           "vars: {roll: u32}\n"
                           "timers: [long]\n"
                           "events: {hit: {size: 0..3}, flip: , quit: }\n"
                           "transitions: [{on: quit, to: over}]\n"
                           "states:\n"
                           "  up:\n"
                           "    enter: start(long, 1s); roll = random(0, 0xffffffff)\n"
                           "    defer: {hit: 50ms}\n"
                           "    transitions: [{after: pause, to: down}]\n"
                           "    states: {back: {history: deep, keep_time: true}, inner: }\n"
                           "  down:\n"
                           "    transitions: [{on: hit, do: raise(flip)}, {on: flip, to: back}]\n"
                           "  over: {final: true}\n";

typedef struct Fixture {
    Arena arena;
    const Model *model;
    Instance *instance;
    const Event *hit, *flip, *quit;
} Fixture;

static int set_up(void **state) {
    Fixture *f = *state = calloc(1, sizeof *f);
    if (!f) return 1;
    f->model = load_model(&f->arena, yaml);
    f->instance = instance_new(&f->arena, f->model, NULL);
    f->hit = f->model->events.items[0];
    f->flip = f->model->events.items[1];
    f->quit = f->model->events.items[2];
    return 0;
}

static int tear_down(void **state) {
    arena_free(&((Fixture *)*state)->arena);
    free(*state);
    return 0;
}

static int64_t roll_of(const Instance *instance) { return instance_values(instance, VARIABLE_VAR)[0].integer; }

static void calls_give_their_statuses(void **state) {
    Fixture *f = *state;
    Value bad_params[] = {{.integer = 10}, {.integer = 0}};
    assert_int_equal(instance_poll(f->instance), STATUS_STOPPED);
    assert_int_equal(instance_start(f->instance, 0, bad_params, NULL), STATUS_INVALID);
    assert_false(instance_running(f->instance));
    assert_int_equal(instance_start(f->instance, 0, NULL, NULL), STATUS_OK);
    assert_int_equal(instance_set_params(f->instance, bad_params), STATUS_INVALID);
    assert_int_equal(instance_advance(f->instance, MAX_TICKS + INT64_C(1)), STATUS_INVALID);
    assert_int_equal(instance_send(f->instance, f->flip, NULL), STATUS_IGNORED);
    assert_int_equal(instance_send(f->instance, f->quit, NULL), STATUS_OK);
    assert_true(instance_finished(f->instance));
    assert_int_equal(instance_send(f->instance, f->quit, NULL), STATUS_IGNORED);
    assert_int_equal(instance_advance(f->instance, 5), STATUS_OK);
    assert_int_equal(instance_now(f->instance), 0);
    assert_int_equal(instance_next_deadline(f->instance), NEVER);
    assert_int_equal(instance_stop(f->instance), STATUS_OK);
    assert_null(instance_current(f->instance));
    assert_int_equal(instance_stop(f->instance), STATUS_STOPPED);
}

static void timers_and_held_events_can_be_read(void **state) {
    Fixture *f = *state;
    instance_start(f->instance, 0, NULL, &(Value){.integer = 200});
    instance_send(f->instance, f->hit, &(Value){.integer = 7});
    instance_advance(f->instance, 3);
    assert_int_equal(instance_values(f->instance, VARIABLE_INPUT)[0].integer, 9);
    assert_string_equal(instance_current(f->instance)->path, "up.inner");
    assert_int_equal(instance_next_deadline(f->instance), 7);
    TimerReading timer = instance_named_timer(f->instance, f->model->named_timers.items[0]);
    assert_true(timer.running && timer.left == 997 && timer.total == 1000);
    assert_int_equal(instance_state_timer(f->instance, f->model->timers.items[0]).left, 7);
    assert_int_equal(instance_held_count(f->instance), 1);
    HeldEvent held = instance_held(f->instance, 0);
    assert_true(held.event == f->hit && held.left == 47 && held.fields[0].integer == 3);
}

static void the_generator_is_the_documented_one(void **state) {
    Fixture *f = *state;
    instance_start(f->instance, 0, NULL, NULL);
    assert_int_equal(roll_of(f->instance), 0x92ca2f0e);
}

static void a_copy_goes_on_alike(void **state) {
    Fixture *f = *state;
    Instance *copy = instance_new(&f->arena, f->model, NULL);
    instance_start(f->instance, 7, NULL, NULL);
    instance_send(f->instance, f->hit, &(Value){0});
    instance_copy(copy, f->instance);
    int64_t first = roll_of(copy);
    instance_advance(f->instance, 12);
    assert_int_equal(instance_now(copy), 0);
    instance_advance(copy, 12);
    assert_int_not_equal(roll_of(copy), first);
    assert_int_equal(roll_of(copy), roll_of(f->instance));
    assert_int_equal(instance_elapsed(copy, instance_current(copy)), 12);
}

static void calls_take_no_more_memory(void **state) {
    Fixture *f = *state;
    size_t size = 0;
    for (int i = 0; i < 20000; i++) {
        if (i % 1000 == 0) instance_start(f->instance, 0, NULL, NULL);
        if (i == 10) size = f->arena.size;
        assert_int_equal(instance_send(f->instance, f->hit, &(Value){0}), STATUS_OK);
        instance_update(f->instance, 11, &(Value){.integer = i % 2});
    }
    assert_int_equal(f->arena.size, size);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(calls_give_their_statuses),           TEST(timers_and_held_events_can_be_read),
        TEST(the_generator_is_the_documented_one), TEST(a_copy_goes_on_alike),
        TEST(calls_take_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
