/* Stands in for button.c under the emulator, where nobody can press. It ends the run by asking for a reset. */
#include "board.h"
#include "startup.h"

/* When the button goes down and up: a press that bounces, a clean one, and one that is held. */
static const pawl_ticks changes[] = {100, 110, 120, 300, 700, 800, 1000, 1500};
enum { LAST_TICK = 4000 };

bool button_is_down(void) {
    pawl_ticks now = board_now();
    if (now >= LAST_TICK) system_reset();
    bool is_down = false;
    for (size_t i = 0; i < sizeof changes / sizeof *changes && changes[i] <= now; i++) is_down = !is_down;
    return is_down;
}
