/* Usage: lockstep SEED CAPACITY ROUNDS. Makes the same random calls on a crowd and on an array of lone instances, from
   inside host functions too, and fails where anything differs. Prints a hash of it all, and how often each status came.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "member.pawl.h"

#define REQUIRE(condition) require(condition, #condition)

typedef struct Entity {
    uint32_t id;
    member_machine machine;
} Entity;

typedef struct World {
    Entity *entities;
    uint32_t *schedule; /* of the crowd */
    bool *present;      /* of the lone instances */
    uint32_t random, hash, depth;
} World;

typedef enum { ADD, REMOVE, POKE, NUDGE, SET_INPUTS, SET_PARAMS, POLL, READ, RESTART, CALL_COUNT } Call;

static World crowded, lone, *world;
static member_crowd crowd;
static uint32_t capacity, round_number;
static unsigned long statuses[PAWL_IGNORED - PAWL_INVALID + 1];

static void require(bool holds, const char *condition) {
    if (holds) return;
    printf("round %lu: %s does not hold\n", (unsigned long)round_number, condition);
    exit(1);
}

static void *allocate(size_t size) {
    void *memory = malloc(size);
    REQUIRE(memory != NULL);
    return memset(memory, 0xa5, size);
}

static uint32_t below(uint32_t end) { return pawl_draw(&world->random, end - 1); }

static void observe(uint32_t value) { world->hash = (world->hash ^ value) * 0x01000193U + (world->hash >> 15); }

static void observe_status(pawl_status status) {
    observe((uint32_t)status);
    statuses[status - PAWL_INVALID] += world == &crowded;
}

static bool is_lone_member(uint32_t id) { return id < capacity && lone.present[id]; }

static member_machine *lone_machine(uint32_t id) { return &lone.entities[id].machine; }

/* The call itself, on a lone instance that is there. */
#define EITHER(id, name, ...)                                                                                          \
    (world == &crowded    ? member_crowd_##name(&crowd, id, __VA_ARGS__)                                               \
     : is_lone_member(id) ? member_##name(lone_machine(id), __VA_ARGS__)                                               \
                          : (pawl_status)PAWL_INVALID)

static const member_params *any_params(void) {
    static const member_params out_of_range = {0};
    const member_params *const choices[] = {NULL, &member_defaults, &member_defaults, &member_preset_slow,
                                            &out_of_range};
    return choices[below(5)];
}

static pawl_status add_member(uint32_t id) {
    member_setup setup = {.seed = below(1000)};
    setup.params = any_params();
    if (world == &crowded) return member_crowd_add(&crowd, id, &setup);
    if (id >= capacity || lone.present[id]) return PAWL_INVALID;
    lone.present[id] = true;
    pawl_status status = member_start(lone_machine(id), &setup);
    lone.present[id] = status != PAWL_INVALID;
    return status;
}

static pawl_status remove_member(uint32_t id) {
    if (world == &crowded) return member_crowd_remove(&crowd, id);
    if (!is_lone_member(id)) return PAWL_INVALID;
    pawl_status status = member_stop(lone_machine(id));
    if (status != PAWL_BUSY) lone.present[id] = false;
    if (status == PAWL_STOPPED) return PAWL_OK;
    return status;
}

static pawl_status restart_member(uint32_t id) {
    if (world->depth || id >= capacity) return PAWL_OK;
    if (world == &lone) {
        lone.present[id] = true;
        return member_start(lone_machine(id), NULL);
    }
    pawl_status status = member_start(member_crowd_open(&crowd, id), NULL);
    member_crowd_close(&crowd, id);
    return status;
}

static pawl_status read_member(uint32_t id) {
    const member_machine *m = world == &crowded    ? member_crowd_get(&crowd, id)
                              : is_lone_member(id) ? lone_machine(id)
                                                   : NULL;
    if (!m) return PAWL_INVALID;
    for (int state = 0; state < MEMBER_NUM_STATES; state++) observe(member_in(m, (member_state)state));
    observe(m->vars.charges);
    observe(member_next_deadline(m));
    observe(member_get_age(m));
    observe(member_get_left(m));
    return PAWL_OK;
}

static pawl_status poll_member(uint32_t id) {
    if (world == &crowded) return member_crowd_poll(&crowd, id);
    if (!is_lone_member(id)) return PAWL_INVALID;
    return member_poll(lone_machine(id));
}

static pawl_status call_on(uint32_t id) {
    uint32_t choice = below(CALL_COUNT + 4), number = below(256);
    const member_params *params = any_params();
    member_event event = {.id = number < 16 ? MEMBER_EVENT_BREAK_DOWN : MEMBER_EVENT_NUDGE};
    switch (choice < CALL_COUNT ? (Call)choice : POKE) {
    case ADD: return add_member(id);
    case REMOVE: return remove_member(id);
    case POKE: return EITHER(id, send_poke, (uint8_t)number, number > 20);
    case NUDGE: return EITHER(id, send, &event);
    case SET_INPUTS: return EITHER(id, set_inputs, &(member_inputs){number > 100});
    case SET_PARAMS: return EITHER(id, set_params, params);
    case POLL: return poll_member(id);
    case RESTART: return restart_member(id);
    default: return read_member(id);
    }
}

static uint32_t id_of(const member_machine *m) {
    uint32_t id = ((const Entity *)(const void *)((const char *)m - offsetof(Entity, machine)))->id;
    REQUIRE(member_crowd_id(&crowd, m) == (world == &crowded ? id : PAWL_CROWD_FULL));
    return id;
}

void member_do_report(member_machine *m, uint8_t what, pawl_ticks lateness) {
    uint32_t id = id_of(m);
    observe(id);
    observe(what);
    observe(lateness);
    if (world->depth > 2 || below(4)) return;
    if (world == &crowded) REQUIRE(member_crowd_advance(&crowd, 1) == PAWL_BUSY);
    world->depth++;
    observe_status(call_on(below(2) ? id + below(9) - 4 : below(capacity)));
    world->depth--;
}

bool member_ask_lucky(const member_machine *m) { return (id_of(m) + round_number) % 3 == 0; }

#ifdef PAWL_TRACE
pawl_recorder *member_recorder(const member_machine *m) {
    (void)m;
    return NULL;
}
#endif

/* What the lone instances have in place of a crowd's first fault. */
typedef struct Outcome {
    pawl_status status;
    uint32_t faulted;
} Outcome;

static void note_outcome(Outcome *outcome, pawl_status status, uint32_t id) {
    if (status < 0 && outcome->status == PAWL_OK) *outcome = (Outcome){status, id};
}

static void observe_outcome(Outcome outcome) {
    observe_status(outcome.status);
    if (outcome.status != PAWL_OK) observe(world == &crowded ? crowd.faulted : outcome.faulted);
}

static void deliver_some(void) {
    enum { MOST = 40 };
    pawl_crowd_id ids[MOST];
    member_event events[MOST];
    uint32_t count = below(MOST + 1);
    Outcome outcome = {PAWL_OK, 0};
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = below(capacity + 1);
        events[i] = (member_event){.id = MEMBER_EVENT_POKE, .as.poke = {(uint8_t)below(256), true}};
    }
    if (world == &crowded) outcome.status = member_crowd_deliver(&crowd, ids, events, count);
    for (uint32_t i = 0; i < count && world == &lone; i++)
        note_outcome(&outcome, EITHER(ids[i], send, &events[i]), ids[i]);
    observe_outcome(outcome);
}

static void advance_all(void) {
    const pawl_ticks longest[] = {0, 1, 16, 16, 40, 40, 100, 700, 30000, PAWL_MAX_TICKS};
    pawl_ticks dt = longest[below(10)];
    Outcome outcome = {PAWL_OK, 0};
    if (below(2)) dt = below(dt + 1);
    if (world == &crowded) outcome.status = member_crowd_advance(&crowd, dt);
    for (uint32_t id = 0; id < capacity && world == &lone; id++)
        if (lone.present[id] && member_current(lone_machine(id)) != MEMBER_NO_STATE)
            note_outcome(&outcome, member_advance(lone_machine(id), dt), id);
    observe_outcome(outcome);
}

/* Busy rounds fill batches, and quiet ones let groups rest. */
static void play_round(World *playing) {
    world = playing;
    uint32_t calls = round_number % 32 == 0 ? capacity * 3 : below(6);
    for (uint32_t i = 0; i < calls; i++) observe_status(call_on(below(capacity + 1)));
    if (!below(4)) deliver_some();
    advance_all();
    for (uint32_t id = 0; id < capacity && round_number % 50 == 49; id++) observe_status(read_member(id));
}

static void check_membership(void) {
    uint32_t count = 0, vacancy = PAWL_CROWD_FULL;
    for (uint32_t id = capacity; id-- > 0;) {
        count += lone.present[id];
        if (!lone.present[id]) vacancy = id;
    }
    REQUIRE(member_crowd_count(&crowd) == count);
    REQUIRE(member_crowd_vacancy(&crowd) == vacancy);
}

static void *moved(void *old, size_t size) {
    void *copy = memcpy(allocate(size), old, size);
    free(old);
    return copy;
}

static size_t schedule_size(void) { return PAWL_CROWD_WORDS(capacity) * sizeof(uint32_t); }

static void go_on_from_a_copy(void) {
    crowded.entities = moved(crowded.entities, capacity * sizeof(Entity));
    crowded.schedule = moved(crowded.schedule, schedule_size());
    memset(&crowd, 0xa5, sizeof crowd);
    member_crowd_attach(&crowd, &crowded.entities->machine, sizeof(Entity), crowded.schedule, capacity);
}

static World new_world(uint32_t seed) {
    World made = {allocate(capacity * sizeof(Entity)), allocate(schedule_size()), allocate(capacity), seed, 0, 0};
    memset(made.present, false, capacity);
    for (uint32_t id = 0; id < capacity; id++) made.entities[id].id = id;
    return made;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 4);
    uint32_t seed = (uint32_t)strtoul(argv[1], NULL, 10), rounds = (uint32_t)strtoul(argv[3], NULL, 10);
    capacity = (uint32_t)strtoul(argv[2], NULL, 10);
    crowded = new_world(seed);
    lone = new_world(seed);
    member_crowd_init(&crowd, &crowded.entities->machine, sizeof(Entity), crowded.schedule, capacity);
    REQUIRE(member_crowd_advance(&crowd, PAWL_MAX_TICKS + 1) == PAWL_INVALID);
    for (round_number = 0; round_number < rounds; round_number++) {
        play_round(&crowded);
        play_round(&lone);
        REQUIRE(crowded.hash == lone.hash);
        check_membership();
        if (round_number % 7 == 0) go_on_from_a_copy();
    }
    printf("%08lx", (unsigned long)crowded.hash);
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) printf(" %lu", statuses[i]);
    printf("\n");
    return 0;
}
