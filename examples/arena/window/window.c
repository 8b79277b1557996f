/* The frame loop: keys and mouse in, fixed steps, a picture out. */
#include "window.h"

#include <stdio.h>

enum { SCREEN_WIDTH = MAP_WIDTH * TILE_PIXELS, SCREEN_HEIGHT = 720, MOST_STEPS_AT_ONCE = 8 };

typedef struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    Game *game;
    View view;
    Controls controls;
    Controls taps; /* pressed since the last step, so that a tap between two steps is not lost */
    bool is_closed;
    const char *problem;
} Window;

static void press_key(Window *window, SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key < SDL_SCANCODE_1 + WEAPON_COUNT)
        window->controls.weapon = (Weapon)(key - SDL_SCANCODE_1);
    switch (key) {
    case SDL_SCANCODE_ESCAPE: window->is_closed = true; break;
    case SDL_SCANCODE_TAB: window->view.shows_states = !window->view.shows_states; break;
    case SDL_SCANCODE_P: window->view.is_paused = !window->view.is_paused; break;
    case SDL_SCANCODE_SPACE: window->taps.jump = true; break;
    case SDL_SCANCODE_R: window->taps.reload = true; break;
    case SDL_SCANCODE_RETURN:
        if (window->game->world->player.actor.alive) break;
        window->game->options.setup.seed++;
        window->problem = game_restart(window->game);
        break;
    default: break;
    }
}

static void handle(Window *window, const SDL_Event *event) {
    Controls *controls = &window->controls;
    switch (event->type) {
    case SDL_QUIT: window->is_closed = true; break;
    case SDL_KEYDOWN:
        if (!event->key.repeat) press_key(window, event->key.keysym.scancode);
        break;
    case SDL_MOUSEMOTION:
        controls->target = scale((Vec){(float)event->motion.x, (float)event->motion.y}, 1.0f / TILE_PIXELS);
        break;
    case SDL_MOUSEBUTTONDOWN:
        window->view.is_paused = false;
        window->taps.fire |= event->button.button == SDL_BUTTON_LEFT;
        window->taps.nova |= event->button.button == SDL_BUTTON_RIGHT;
        break;
    case SDL_MOUSEWHEEL:
        controls->weapon = (Weapon)((controls->weapon - (unsigned)event->wheel.y) % WEAPON_COUNT);
        break;
    default: break;
    }
}

static void read_controls(Window *window) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    Uint32 buttons = SDL_GetMouseState(NULL, NULL);
    Controls *controls = &window->controls;
    controls->move = (Vec){(float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]),
                           (float)(keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W])};
    controls->fire = window->taps.fire || (buttons & SDL_BUTTON_LMASK);
    controls->nova = window->taps.nova || (buttons & SDL_BUTTON_RMASK);
    controls->jump = window->taps.jump || keys[SDL_SCANCODE_SPACE];
    controls->reload = window->taps.reload;
    window->taps = (Controls){0};
    window->view.is_rewinding = keys[SDL_SCANCODE_Q];
}

static void step(Window *window, Uint64 number) {
    Game *game = window->game;
    read_controls(window);
    if (window->view.is_rewinding) {
        if (number % 2 == 0) history_rewind(game->history, game->world);
    } else if (!window->view.is_paused) {
        if (game->options.bot) window->controls = bot_play(game->world);
        game_step(game, &window->controls);
    }
}

static void draw(Window *window) {
    const World *world = window->game->world;
    Canvas still = {window->renderer, {0, 0}};
    Canvas shaken = {window->renderer, scale(heading((float)world->frame * 2.4f), world->effects.shake * 0.5f)};
    shaken.origin =
        (Vec){roundf(shaken.origin.x * TILE_PIXELS) / TILE_PIXELS, roundf(shaken.origin.y * TILE_PIXELS) / TILE_PIXELS};
    Ink background = solid(NIGHT);
    SDL_SetRenderDrawColor(window->renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(window->renderer);
    draw_scene(&shaken, world);
    if (window->view.shows_states) draw_states(&shaken, world);
    window->view.history_left = (float)window->game->history->count / SNAPSHOT_COUNT;
    draw_hud(&still, world, &window->view);
    SDL_RenderPresent(window->renderer);
}

static void run(Window *window) {
    Uint64 start = SDL_GetTicks64(), steps = 0;
    while (!window->is_closed && !game_is_over(window->game)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            handle(window, &event);
            if (window->problem) return;
        }
        Uint64 due = (SDL_GetTicks64() - start) * FRAMES_PER_SECOND / 1000;
        if (due == steps) {
            SDL_Delay(1);
            continue;
        }
        if (due > steps + MOST_STEPS_AT_ONCE) steps = due - MOST_STEPS_AT_ONCE; /* after a stall, the game waits */
        while (steps < due && !game_is_over(window->game)) step(window, steps++);
        draw(window);
    }
}

const char *window_play(Game *game) {
    Window window = {.game = game, .view.is_paused = !game->options.bot};
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window.handle = SDL_CreateWindow("pawl arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                                         SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE);
    if (window.handle) window.renderer = SDL_CreateRenderer(window.handle, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!window.renderer) return SDL_GetError();
    SDL_RenderSetLogicalSize(window.renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    SDL_SetRenderDrawBlendMode(window.renderer, SDL_BLENDMODE_BLEND);
    SDL_SetCursor(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR));
    run(&window);
    SDL_DestroyRenderer(window.renderer);
    SDL_DestroyWindow(window.handle);
    SDL_Quit();
    return window.problem;
}
