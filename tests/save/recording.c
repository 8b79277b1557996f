/* Records a run of keeper, and writes the dump to standard output: `recording RUN RING_SIZE`, where 0 is a stream. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"

static keeper_machine watched;
static pawl_recorder recorder;

pawl_recorder *keeper_recorder(const keeper_machine *m) { return m == &watched ? &recorder : NULL; }

static void put(void *written, uint8_t byte) {
    ++*(size_t *)written;
    putchar(byte);
}

static void play_with_another(void) {
    keeper_machine other;
    keeper_start(&other, NULL);
    for (int round = 0; round < 12; round++) {
        host_play(&watched);
        host_play(&other);
    }
}

static void play_with_jumps(void) {
    uint8_t save[KEEPER_SAVE_SIZE];
    keeper_params params = keeper_defaults;
    host_play(&watched);
    keeper_machine snapshot = watched;
    size_t size = keeper_save(&watched, save, sizeof save);
    CHECK(keeper_tune(&params, "reach[sword]=3 cast_time=80ms") == PAWL_TUNED);
    keeper_set_params(&watched, &params);
    host_play(&watched);
    keeper_load(&watched, save, size, &(keeper_setup){.params = &keeper_preset_tired});
    host_play(&watched);
    watched = snapshot;
    pawl_recorder_replaced(&recorder);
    host_play(&watched);
    CHECK(keeper_advance(&watched, PAWL_NEVER) == PAWL_INVALID);
    CHECK(keeper_send(&watched, &(keeper_event){.id = KEEPER_NUM_EVENTS}) == PAWL_INVALID);
    keeper_stop(&watched);
    CHECK(keeper_poll(&watched) == PAWL_STOPPED);
    keeper_start(&watched, &(keeper_setup){.seed = 9, .inputs = &(keeper_inputs){.target = &params}});
    keeper_advance(&watched, 1500);
}

static void play(const char *run) {
    if (strcmp(run, "long") == 0) play_with_another();
    if (strcmp(run, "jumps") == 0) play_with_jumps();
    if (strcmp(run, "loop") == 0) CHECK(keeper_send_spin(&watched) == PAWL_LOOP);
    for (int i = 0; strcmp(run, "quiet") == 0 && i < 999; i++) keeper_advance(&watched, 1);
    if (strcmp(run, "poked") != 0) return;
    watched.vars.mood = "poked";
    keeper_send_cast(&watched);
    keeper_advance(&watched, 900);
}

int main(int count, char **arguments) {
    CHECK(count == 3);
    size_t size = strtoul(arguments[2], NULL, 10), written = 0;
    uint8_t *ring = malloc(size + !size);
    if (size)
        pawl_recorder_ring(&recorder, ring, size);
    else
        pawl_recorder_stream(&recorder, put, &written);
    keeper_start(&watched, &(keeper_setup){.seed = 7});
    play(arguments[1]);
    if (size)
        pawl_recorder_dump(&recorder, put, &written);
    else
        pawl_recorder_flush(&recorder);
    CHECK(!size || written <= size + PAWL_DUMP_EXTRA);
    free(ring);
    return EXIT_SUCCESS;
}
