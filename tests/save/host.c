/* What the programs that drive frozen/keeper.yaml share: its host functions, and a run that leaves it with a held
   event, a record, kept time and timers of every kind. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>

int host_actions;
size_t host_save_in_action = 1;

void host_check(bool holds, const char *what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, what);
    exit(EXIT_FAILURE);
}

void keeper_do_strike(keeper_machine *m, float reach, int8_t lean, const char *note) {
    uint8_t bytes[KEEPER_SAVE_SIZE];
    CHECK(reach > 0 && lean >= -100 && lean <= 100 && note != NULL);
    host_save_in_action = keeper_save(m, bytes, sizeof bytes);
    host_actions++;
}

void keeper_do_shout(keeper_machine *m) {
    (void)m;
    host_actions++;
}

/* The answer depends on the argument, and changes with every action. */
bool keeper_ask_sees(const keeper_machine *m, keeper_enum_tool with) {
    (void)m;
    return (with + host_actions) % 2 != 0;
}

void host_play(keeper_machine *m) {
    keeper_inputs inputs = {.jump = !m->inputs.jump, .lean = 70};
    keeper_advance(m, 5300);
    keeper_send_hit(m, 3, KEEPER_ENUM_TOOL_TORCH);
    keeper_send_cast(m);
    keeper_advance(m, 250);
    keeper_send_stun(m);
    for (int frame = 0; frame < 40; frame++) keeper_advance(m, 16);
    keeper_send_hit(m, 60, KEEPER_ENUM_TOOL_BOW);
    keeper_update(m, 20, &inputs);
}
