/* baselines/crowd_weapon.h, as a plain loop over generated instances. */
#include "crowd_weapon.pawl.h"

typedef struct {
    crowd_weapon_machine machine;
    uint16_t calls[3];
} entity;

void crowd_weapon_do_shoot(crowd_weapon_machine *m) { ((entity *)m)->calls[0]++; }
void crowd_weapon_do_refill(crowd_weapon_machine *m) { ((entity *)m)->calls[1]++; }

static void spawn(entity *crowd, size_t count) {
    for (entity *e = crowd; e < crowd + count; e++) crowd_weapon_start(&e->machine, NULL);
}

static void frame(entity *crowd, size_t count, const struct input *inputs, const float *vy) {
    for (const struct input *in = inputs; in < inputs + count / 100; in++) {
        if (in->pressed)
            crowd_weapon_send_press(&crowd[in->who].machine);
        else
            crowd_weapon_send_release(&crowd[in->who].machine);
    }
    for (entity *e = crowd; e < crowd + count; e++) crowd_weapon_advance(&e->machine, DT);
}
