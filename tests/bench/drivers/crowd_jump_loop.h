/* baselines/crowd_jump.h, as a plain loop over generated instances. */
#include "crowd_jump.pawl.h"

typedef struct {
    crowd_jump_machine machine;
    uint16_t calls[3];
} entity;

void crowd_jump_do_take_off(crowd_jump_machine *m) { ((entity *)m)->calls[0]++; }
void crowd_jump_do_peak(crowd_jump_machine *m) { ((entity *)m)->calls[1]++; }
void crowd_jump_do_land(crowd_jump_machine *m) { ((entity *)m)->calls[2]++; }

static void spawn(entity *crowd, size_t count) {
    for (entity *e = crowd; e < crowd + count; e++) crowd_jump_start(&e->machine, NULL);
}

static void frame(entity *crowd, size_t count, const struct input *inputs, const float *vy) {
    for (entity *e = crowd; e < crowd + count; e++, vy++)
        crowd_jump_set_inputs(&e->machine, &(crowd_jump_inputs){.vy = *vy});
}
