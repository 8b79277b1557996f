#include "canvas.h"

Ink ink(Colour colour, float opacity) {
    return (Ink){(Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, (Uint8)(255 * SDL_clamp(opacity, 0, 1))};
}

static SDL_Vertex vertex(const Canvas *canvas, Vec at, Ink fill) {
    Vec pixel = scale(add(canvas->origin, at), TILE_PIXELS);
    return (SDL_Vertex){.position = {pixel.x, pixel.y}, .color = fill};
}

static void quad(const Canvas *canvas, const Vec corners[4], Ink fill) {
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) vertices[i] = vertex(canvas, corners[i], fill);
    SDL_RenderGeometry(canvas->renderer, NULL, vertices, 4, triangles, 6);
}

static void fan(const Canvas *canvas, Vec centre, Vec spoke, int sides, Ink middle, Ink edge) {
    SDL_Vertex triangle[3] = {vertex(canvas, centre, middle), vertex(canvas, add(centre, spoke), edge)};
    for (int i = 1; i <= sides; i++) {
        triangle[2] = triangle[1];
        triangle[1] = vertex(canvas, add(centre, rotate(spoke, TURN * (float)(i % sides) / (float)sides)), edge);
        SDL_RenderGeometry(canvas->renderer, NULL, triangle, 3, NULL, 0);
    }
}

static int sides_of_circle(float radius) { return 12 + (int)(radius * 10); }

void canvas_box(const Canvas *canvas, Vec corner, Vec size, Ink fill) {
    SDL_FPoint pixel = vertex(canvas, corner, fill).position;
    SDL_SetRenderDrawColor(canvas->renderer, fill.r, fill.g, fill.b, fill.a);
    SDL_RenderFillRectF(canvas->renderer, &(SDL_FRect){pixel.x, pixel.y, size.x * TILE_PIXELS, size.y * TILE_PIXELS});
}

void canvas_line(const Canvas *canvas, Vec from, Vec to, float width, Ink fill) {
    Vec side = scale(rotate(toward(from, to), TURN / 4), width / 2);
    quad(canvas, (Vec[]){add(from, side), add(to, side), subtract(to, side), subtract(from, side)}, fill);
}

void canvas_polygon(const Canvas *canvas, Vec centre, Vec spoke, int sides, Ink fill) {
    fan(canvas, centre, spoke, sides, fill, fill);
}

void canvas_disc(const Canvas *canvas, Vec centre, float radius, Ink fill) {
    canvas_polygon(canvas, centre, (Vec){radius, 0}, sides_of_circle(radius), fill);
}

void canvas_arc(const Canvas *canvas, Vec centre, float radius, float width, float fraction, Ink fill) {
    int pieces = sides_of_circle(radius);
    float inner = radius - width / 2, outer = radius + width / 2;
    Vec from = {0, -1};
    for (int i = 1; i <= pieces && fraction > 0; i++) {
        Vec to = heading(TURN * (fraction * (float)i / (float)pieces - 0.25f));
        quad(canvas,
             (Vec[]){along(centre, from, inner), along(centre, from, outer), along(centre, to, outer),
                     along(centre, to, inner)},
             fill);
        from = to;
    }
}

void canvas_glow(const Canvas *canvas, Vec centre, float radius, Ink fill) {
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_ADD);
    fan(canvas, centre, (Vec){radius, 0}, sides_of_circle(radius / 2), fill, (Ink){0, 0, 0, 0});
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
}

void canvas_bar(const Canvas *canvas, Vec corner, Vec size, float fraction, Colour colour) {
    canvas_box(canvas, corner, size, solid(0x2a3047));
    if (fraction > 0) canvas_box(canvas, corner, (Vec){size.x * fminf(fraction, 1), size.y}, solid(colour));
}
