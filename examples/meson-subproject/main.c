#include <stdio.h>

#include "door.pawl.h"

int main(void) {
    door_machine door;
    door_start(&door, NULL);
    door_send_push(&door);
    for (pawl_ticks wait; (wait = door_next_deadline(&door)) != PAWL_NEVER; door_advance(&door, wait))
        printf("%s for %lu ms\n", door_state_name(door_current(&door)), (unsigned long)wait);
    return 0;
}
