#include "demo.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int now;
static const char *input = "", *state = "", *shown_state = "";
static char actions[200];

void timeline_begin(const char *title, const char *spec) {
    now = 0;
    shown_state = "";
    printf("\n%s (%s)\n\n  %6s   %-18s %-15s %s\n", title, spec, "time", "the game", "state", "the machine");
}

void timeline_input(const char *what) { input = what; }

void timeline_state(const char *name) { state = name; }

void timeline_action(const char *format, ...) {
    size_t used = strlen(actions);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(actions + used, sizeof actions - used, format, arguments);
    va_end(arguments);
}

int timeline_next_frame(void) {
    if (*input || *actions || strcmp(state, shown_state) != 0)
        printf("  %5.2fs   %-18s %-*s%s\n", now / 1000.0, input, *actions ? 16 : 0, state, actions);
    shown_state = state;
    input = "";
    actions[0] = '\0';
    return now += FRAME_MS;
}
