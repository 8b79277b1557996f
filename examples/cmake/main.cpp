#include <stdio.h>

#include "grenade.pawl.h"
#include "pawl_clock.h"

static int frame;

void grenade_do_explode(grenade_machine *, uint8_t damage) { printf("%d damage in frame %d\n", damage, frame); }

int main() {
    pawl_clock clock = {};
    grenade_machine grenade;
    grenade_start(&grenade, nullptr);
    grenade_send_light(&grenade);
    for (frame = 1; !grenade_finished(&grenade); frame++)
        grenade_advance(&grenade, pawl_clock_ticks(&clock, 1.0f / 60, GRENADE_TICK_HZ));
}
