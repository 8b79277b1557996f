/* baselines/crowd_weapon.h, as a crowd. With SINGLY each input is a call; with IDLE there are none, and nothing is due.
 */
#include "crowd_weapon.pawl.h"

typedef struct {
    crowd_weapon_machine machine;
    uint16_t calls[3];
} entity;

static crowd_weapon_crowd weapons;
static pawl_crowd_id *ids;
static crowd_weapon_event *events;

void crowd_weapon_do_shoot(crowd_weapon_machine *m) { ((entity *)m)->calls[0]++; }
void crowd_weapon_do_refill(crowd_weapon_machine *m) { ((entity *)m)->calls[1]++; }

static void spawn(entity *crowd, size_t count) {
    uint32_t *schedule = allocate(PAWL_CROWD_WORDS(count), sizeof *schedule);
    ids = allocate(count / 100, sizeof *ids);
    events = allocate(count / 100, sizeof *events);
    crowd_weapon_crowd_init(&weapons, &crowd->machine, sizeof *crowd, schedule, count);
    for (pawl_crowd_id id = 0; id < count; id++) crowd_weapon_crowd_add(&weapons, id, NULL);
}

static void frame(entity *crowd, size_t count, const struct input *inputs, const float *vy) {
#ifndef IDLE
    for (size_t i = 0; i < count / 100; i++) {
        ids[i] = inputs[i].who;
        events[i].id = inputs[i].pressed ? CROWD_WEAPON_EVENT_PRESS : CROWD_WEAPON_EVENT_RELEASE;
    }
#ifdef SINGLY
    for (size_t i = 0; i < count / 100; i++) crowd_weapon_crowd_send(&weapons, ids[i], &events[i]);
#else
    crowd_weapon_crowd_deliver(&weapons, ids, events, count / 100);
#endif
#endif
    crowd_weapon_crowd_advance(&weapons, DT);
}
