/* Shapes and letters on an SDL renderer, measured in tiles. */
#ifndef ARENA_WINDOW_CANVAS_H
#define ARENA_WINDOW_CANVAS_H

#include "effects.h"

#include <SDL.h>

enum { TILE_PIXELS = 32 };

typedef struct Canvas {
    SDL_Renderer *renderer;
    Vec origin;
} Canvas;

typedef SDL_Color Ink;
typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

Ink ink(Colour colour, float opacity);
static inline Ink solid(Colour colour) { return ink(colour, 1); }

void canvas_box(const Canvas *canvas, Vec corner, Vec size, Ink fill);
void canvas_line(const Canvas *canvas, Vec from, Vec to, float width, Ink fill);
/* A regular polygon with a corner at `centre + spoke`. */
void canvas_polygon(const Canvas *canvas, Vec centre, Vec spoke, int sides, Ink fill);
void canvas_disc(const Canvas *canvas, Vec centre, float radius, Ink fill);
/* Part of a ring, clockwise from the top; a `fraction` of 1 is all of it. */
void canvas_arc(const Canvas *canvas, Vec centre, float radius, float width, float fraction, Ink fill);
/* Light that fades toward its edge. */
void canvas_glow(const Canvas *canvas, Vec centre, float radius, Ink fill);
void canvas_bar(const Canvas *canvas, Vec corner, Vec size, float fraction, Colour colour);

/* font.c. `dot` is the size of the letters' dots in pixels, and `at.y` is the top of the line. */
void canvas_text(const Canvas *canvas, Vec at, Align align, int dot, Ink fill, const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(6);

#endif
