/* Words and bars. Each bar of a machine is one of its outputs, as it comes. */
#include "window.h"

#define MIDDLE (MAP_WIDTH / 2.0f)

static Vec under(const Actor *actor, int line) {
    return (Vec){actor->at.x, actor->at.y + actor->radius + 0.3f + 0.42f * (float)line};
}

static void label_bow(const Canvas *canvas, const Actor *actor, int line) {
    if (!actor->bow_was) return;
    canvas_text(canvas, under(actor, line), ALIGN_CENTRE, 2, solid(GREY), "%s>%s", actor->bow_was, actor->bow_is);
}

static void label_player(const Canvas *canvas, const Player *player) {
    const char *const weapons[WEAPON_COUNT] = {
        gun_state_name(gun_current(&player->pistol)), arcade_weapon_state_name(arcade_weapon_current(&player->shotgun)),
        gun_state_name(gun_current(&player->minigun)), bow_state_name(bow_current(&player->bow))};
    const char *const lines[][2] = {
        {"weapon", weapons[player->controls.weapon]},
        {"jump", platformer_jump_state_name(platformer_jump_current(&player->jump))},
        {"nova", ability_state_name(ability_current(&player->nova))},
    };
    for (int i = 0; i < 3; i++)
        canvas_text(canvas, under(&player->actor, 1 + i), ALIGN_CENTRE, 2, solid(CYAN), "%s:%s", lines[i][0],
                    lines[i][1]);
}

void draw_states(const Canvas *canvas, const World *world) {
    for (const Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_slots; enemy++) {
        if (!enemy->actor.alive) continue;
        canvas_text(canvas, under(&enemy->actor, 0), ALIGN_CENTRE, 2, solid(actor_colour(enemy->actor.kind)), "%s",
                    arcade_enemy_state_name(arcade_enemy_current(enemy_brain(enemy))));
        label_bow(canvas, &enemy->actor, 1);
    }
    if (world->boss.actor.alive)
        canvas_text(canvas, under(&world->boss.actor, 2), ALIGN_CENTRE, 2, solid(WHITE), "%s",
                    phased_boss_state_name(phased_boss_current(&world->boss.brain)));
    if (world->player.actor.alive) label_player(canvas, &world->player);
}

static void draw_gauge(const Canvas *canvas, int place, const char *title, float fraction, Colour colour) {
    Vec corner = {1 + 5.5f * (float)place, MAP_HEIGHT + 0.3f};
    canvas_text(canvas, corner, ALIGN_LEFT, 2, solid(colour), "%s", title);
    canvas_bar(canvas, add(corner, (Vec){0, 0.55f}), (Vec){5, 0.35f}, fraction, colour);
}

static void draw_gauges(const Canvas *canvas, const Player *player, const View *view) {
    static const char *const titles[WEAPON_COUNT] = {"1 pistol", "2 shotgun", "3 minigun", "4 bow"};
    const float bars[WEAPON_COUNT] = {gun_get_ammo_bar(&player->pistol), arcade_weapon_get_ammo_bar(&player->shotgun),
                                      gun_get_ammo_bar(&player->minigun), bow_get_draw(&player->bow)};
    canvas_box(canvas, (Vec){0, MAP_HEIGHT}, (Vec){MAP_WIDTH, 2}, solid(NIGHT));
    draw_gauge(canvas, 0, "health", (float)player->health / FULL_HEALTH,
               player->health < FULL_HEALTH / 3 ? RED : GREEN);
    for (int i = 0; i < WEAPON_COUNT; i++)
        draw_gauge(canvas, 1 + i, titles[i], bars[i], (Weapon)i == player->controls.weapon ? GOLD : GREY);
    draw_gauge(canvas, 5, "nova", 1 - ability_get_cooldown_left(&player->nova),
               ability_in(&player->nova, ABILITY_STATE_READY) ? CYAN : GREY);
    draw_gauge(canvas, 6, "q rewind", view->history_left, VIOLET);
    if (player->actor.alive && bars[player->controls.weapon] < 1)
        canvas_arc(canvas, player->controls.target, 0.45f, 0.07f, bars[player->controls.weapon], ink(GOLD, 0.8f));
}

static void draw_banner(const Canvas *canvas, Colour colour, const char *title, const char *advice) {
    canvas_box(canvas, (Vec){0, 3.4f}, (Vec){MAP_WIDTH, *advice ? 3.7f : 2.5f}, ink(NIGHT, 0.55f));
    canvas_text(canvas, (Vec){MIDDLE, 4}, ALIGN_CENTRE, 8, solid(colour), "%s", title);
    canvas_text(canvas, (Vec){MIDDLE, 6}, ALIGN_CENTRE, 3, solid(WHITE), "%s", advice);
}

static void draw_keys(const Canvas *canvas) {
    static const char *const keys[][2] = {
        {"wasd", "move"},           {"left button", "shoot"}, {"right button", "nova"},
        {"space", "jump"},          {"1-4", "weapons"},       {"hold q", "rewind"},
        {"tab", "show the states"}, {"r", "reload"},          {"p", "pause"},
    };
    canvas_box(canvas, (Vec){MIDDLE - 7, 13.2f}, (Vec){14, 6.3f}, ink(NIGHT, 0.75f));
    for (size_t i = 0; i < SDL_arraysize(keys); i++) {
        float y = 13.7f + 0.62f * (float)i;
        canvas_text(canvas, (Vec){MIDDLE - 0.7f, y}, ALIGN_RIGHT, 2, solid(GOLD), "%s", keys[i][0]);
        canvas_text(canvas, (Vec){MIDDLE, y}, ALIGN_LEFT, 2, solid(WHITE), "%s", keys[i][1]);
    }
}

static void announce_wave(const Canvas *canvas, int wave) {
    static const char *const advice[] = {"jump the shockwave. a nova stuns it", "keep out of the lava", "runners",
                                         "archers. their arrows hit anyone", "brutes. try the minigun"};
    char title[16];
    SDL_snprintf(title, sizeof title, "wave %d", wave);
    draw_banner(canvas, GOLD, wave % 5 == 0 ? "boss" : title, wave <= 5 ? advice[wave % 5] : "");
}

void draw_hud(const Canvas *canvas, const World *world, const View *view) {
    draw_gauges(canvas, &world->player, view);
    canvas_text(canvas, (Vec){1, 0.15f}, ALIGN_LEFT, 3, solid(WHITE), "wave %d", world->waves.vars.wave);
    canvas_text(canvas, (Vec){MAP_WIDTH - 1, 0.15f}, ALIGN_RIGHT, 3, solid(GOLD), "%d", world->score);
    if (world->boss.actor.alive)
        canvas_bar(canvas, (Vec){MIDDLE - 10, 0.2f}, (Vec){20, 0.4f}, phased_boss_get_health_bar(&world->boss.brain),
                   RED);

    if (view->is_rewinding) {
        canvas_box(canvas, (Vec){0, 0}, (Vec){MAP_WIDTH, MAP_HEIGHT}, ink(VIOLET, 0.15f));
        draw_banner(canvas, VIOLET, "<<", "");
    } else if (view->is_paused) {
        draw_banner(canvas, CYAN, "pawl arena", "click to play");
        draw_keys(canvas);
    } else if (!world->player.actor.alive) {
        draw_banner(canvas, RED, "you fell", "hold q to rewind. enter for a new arena");
    } else if (waves_in(&world->waves, WAVES_STATE_RESTING)) {
        announce_wave(canvas, world->waves.vars.wave);
    }
}
