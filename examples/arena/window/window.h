/* The game on a screen. Everything here only reads the world, but for stepping and rewinding it. */
#ifndef ARENA_WINDOW_WINDOW_H
#define ARENA_WINDOW_WINDOW_H

#include "canvas.h"
#include "game.h"

typedef struct View {
    bool shows_states, is_rewinding, is_paused;
    float history_left;
} View;

/* scene.c */
void draw_scene(const Canvas *canvas, const World *world);
/* hud.c */
void draw_states(const Canvas *canvas, const World *world);
void draw_hud(const Canvas *canvas, const World *world, const View *view);

#endif
