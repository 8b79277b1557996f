/* Holds the rifle's trigger for three seconds, at each frame length given, and prints how many shots it fired. */
#include <stdio.h>
#include <stdlib.h>

#include "rifle.pawl.h"

static int shots;

void rifle_do_fire(rifle_machine *m, uint8_t rounds_left) {
    (void)m, (void)rounds_left;
    shots++;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        pawl_ticks frame = (pawl_ticks)strtoul(argv[i], NULL, 10);
        rifle_inputs inputs = {.trigger = true};
        rifle_machine rifle;
        shots = 0;
        rifle_start(&rifle, NULL);
        rifle_set_inputs(&rifle, &inputs);
        for (pawl_ticks now = 0; now < 3000; now += frame) rifle_advance(&rifle, frame);
        printf("%d\n", shots);
    }
    return 0;
}
