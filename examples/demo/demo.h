/* Three short scenes. Each drives a machine as a game would, a frame at a time, and tells what it does. */
#ifndef DEMO_H
#define DEMO_H

enum { FRAME_MS = 20 };
#define FRAME_SECONDS (FRAME_MS / 1000.0f)

void play_weapon(void);
void play_jump(void);
void play_boss(void);

/* The timeline has a row for each frame in which something happens, and a column for each of these. */
void timeline_begin(const char *title, const char *spec);
void timeline_input(const char *what);
void timeline_state(const char *name);
void timeline_action(const char *format, ...);
/* Ends a frame, and returns the time of the next in milliseconds. */
int timeline_next_frame(void);

#endif
