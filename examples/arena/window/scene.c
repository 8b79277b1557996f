/* The map and what is on it. How an actor looks follows from the states and outputs of its machines. */
#include "chance.h"
#include "window.h"

static float seconds(const World *world) { return (float)world->frame * FRAME_SECONDS; }

static void draw_tile(const Canvas *canvas, const World *world, int cell) {
    static const Colour colours[TILE_COUNT] = {0x171b2c, 0x15292c, 0x2a1d25, 0xc2330f, 0x3a4266};
    Tile tile = (Tile)world->map.tiles[cell];
    Vec centre = cell_centre(cell), corner = add(centre, (Vec){-0.5f, -0.5f});
    uint32_t grain = (uint32_t)cell * 7919;
    Colour colour = colours[tile] + 0x010102 * (Colour)chance_below(&grain, 4);
    float gap = tile < TILE_LAVA ? 1.0f / TILE_PIXELS : 0;
    canvas_box(canvas, corner, (Vec){1 - gap, 1 - gap}, solid(colour));
    for (int i = 0; i < 3; i++) {
        Vec speck = along(centre, heading(chance_between(&grain, 0, TURN)), 0.1f + 0.1f * (float)i);
        float swell = sinf(seconds(world) * 2 + chance_between(&grain, 0, TURN));
        if (tile == TILE_MOSS) canvas_box(canvas, speck, (Vec){0.07f, 0.13f}, solid(0x24504a));
        if (tile == TILE_LAVA && swell > 0) canvas_disc(canvas, speck, 0.14f * swell, ink(GOLD, 0.6f));
    }
    if (tile != TILE_WALL) {
        if (map_tile(&world->map, add(centre, (Vec){0, -1})) == TILE_WALL)
            canvas_box(canvas, corner, (Vec){1, 0.25f}, ink(0, 0.4f));
        return;
    }
    if (map_tile(&world->map, add(centre, (Vec){0, -1})) != TILE_WALL)
        canvas_box(canvas, corner, (Vec){1, 0.1f}, solid(0x5b6699));
    if (map_tile(&world->map, add(centre, (Vec){0, 1})) != TILE_WALL)
        canvas_box(canvas, add(corner, (Vec){0, 0.75f}), (Vec){1, 0.25f}, solid(0x272d49));
}

static void draw_map(const Canvas *canvas, const World *world) {
    for (int cell = 0; cell < MAP_CELLS; cell++) draw_tile(canvas, world, cell);
    for (int cell = 0; cell < MAP_CELLS; cell++)
        if (world->map.tiles[cell] == TILE_LAVA)
            canvas_glow(canvas, cell_centre(cell), 1.7f,
                        ink(FIRE, 0.3f + 0.06f * sinf(seconds(world) * 3 + (float)cell)));
}

static Vec in_the_air(const Actor *actor) { return (Vec){actor->at.x, actor->at.y - actor->height * 0.8f}; }

static void draw_body(const Canvas *canvas, const Actor *actor, int sides, Colour colour) {
    float radius = actor->radius * (1.15f + actor->height * 0.15f);
    Vec at = in_the_air(actor), spoke = scale(actor->aim, radius);
    canvas_polygon(canvas, add(actor->at, (Vec){0.04f, 0.12f}), scale(actor->aim, actor->radius * 1.15f), sides,
                   ink(0, 0.4f));
    canvas_polygon(canvas, at, spoke, sides,
                   solid(actor->flash_frames % 6 > 0 && actor->flash_frames % 6 < 4 ? WHITE : colour));
    canvas_polygon(canvas, at, scale(spoke, 0.62f), sides, ink(NIGHT, 0.75f));
    canvas_disc(canvas, along(at, spoke, 0.2f), radius * 0.2f, solid(WHITE));
}

static void draw_bow(const Canvas *canvas, const Actor *owner, const bow_machine *bow) {
    float draw = bow_get_draw(bow);
    Vec at = in_the_air(owner), grip = along(at, owner->aim, 0.72f), nock = along(at, owner->aim, 0.45f - 0.4f * draw);
    for (int side = -1; side <= 1; side += 2) {
        Vec tip = along(at, rotate(owner->aim, (float)side * 0.8f), 0.66f);
        canvas_line(canvas, grip, tip, 0.09f, solid(0xd9a066));
        canvas_line(canvas, tip, nock, 0.04f, ink(WHITE, 0.7f));
    }
    if (draw == 0) return;
    canvas_line(canvas, nock, along(nock, owner->aim, 0.95f), 0.07f, solid(draw == 1 ? GOLD : WHITE));
    canvas_line(canvas, grip, along(grip, owner->aim, 5 * draw), 0.04f, ink(actor_colour(owner->kind), 0.35f * draw));
}

static void draw_enemy(const Canvas *canvas, const Enemy *enemy) {
    static const int sides[] = {[KIND_GRUNT] = 4, [KIND_RUNNER] = 3, [KIND_ARCHER] = 5, [KIND_BRUTE] = 6};
    const Actor *actor = &enemy->actor;
    const arcade_enemy_machine *brain = enemy_brain(enemy);
    Colour colour = actor_colour(actor->kind);
    if (actor->kind == KIND_ARCHER)
        draw_bow(canvas, actor, &enemy->bow);
    else if (arcade_enemy_in(brain, ARCADE_ENEMY_STATE_ATTACK_WINDUP))
        canvas_disc(canvas, actor->at, brain->params->reach + 0.3f, ink(colour, 0.2f));
    draw_body(canvas, actor, sides[actor->kind], colour);
    float health = arcade_enemy_get_health_bar(brain);
    if (health < 1)
        canvas_bar(canvas, add(actor->at, (Vec){-0.4f, -actor->radius - 0.3f}), (Vec){0.8f, 0.1f}, health, colour);
}

static void draw_boss(const Canvas *canvas, const Boss *boss) {
    static const Colour stages[] = {VIOLET, FIRE, RED};
    const Actor *actor = &boss->actor;
    bool is_stunned = phased_boss_in(&boss->brain, PHASED_BOSS_STATE_ALIVE_STUNNED);
    Colour colour = is_stunned ? GREY : stages[boss->brain.vars.stage];
    Vec at = in_the_air(actor),
        spin = heading(is_stunned ? 0 : seconds(actor->world) * (1 + (float)boss->brain.vars.stage));
    if (phased_boss_in(&boss->brain, PHASED_BOSS_STATE_ALIVE_FIGHTING_SLAM_CROUCH) || actor->height > 0) {
        canvas_disc(canvas, boss->landing, 1.5f, ink(RED, 0.2f));
        canvas_arc(canvas, boss->landing, 1.5f, 0.08f, 1, solid(RED));
    }
    bool is_aiming = phased_boss_in(&boss->brain, PHASED_BOSS_STATE_ALIVE_FIGHTING_VOLLEY);
    canvas_glow(canvas, at, is_aiming ? 4.5f : 3, ink(colour, is_aiming ? 0.8f : 0.5f));
    for (int i = 0; i < 6; i++) {
        Vec out = rotate(spin, TURN * (float)i / 6);
        canvas_polygon(canvas, along(at, out, 1.6f), scale(out, 0.3f), 3, solid(colour));
    }
    draw_body(canvas, actor, 8, colour);
}

static void draw_player(const Canvas *canvas, const Player *player) {
    static const Vec barrels[] = {
        [WEAPON_PISTOL] = {0.62f, 0.14f}, [WEAPON_SHOTGUN] = {0.76f, 0.22f}, [WEAPON_MINIGUN] = {0.86f, 0.32f}};
    const Actor *actor = &player->actor;
    Weapon weapon = player->controls.weapon;
    Vec at = in_the_air(actor);
    canvas_glow(canvas, actor->at, 3, ink(CYAN, 0.3f));
    if (weapon == WEAPON_BOW)
        draw_bow(canvas, actor, &player->bow);
    else
        canvas_line(canvas, at, along(at, actor->aim, barrels[weapon].x), barrels[weapon].y, solid(0xdfe6ff));
    draw_body(canvas, actor, 16, CYAN);
    canvas_arc(canvas, at, 0.9f, 0.12f, ability_get_cast_progress(&player->nova), solid(CYAN));
}

static void draw_shot(const Canvas *canvas, const World *world, const Shot *shot) {
    Vec direction = unit(shot->velocity);
    Colour colour = shot->kind == SHOT_ORB ? RED : shot->owner == world->player.actor.id ? GOLD : GREEN;
    canvas_glow(canvas, shot->at, shot->kind == SHOT_BULLET ? 0.4f : 0.7f, ink(colour, 0.8f));
    if (shot->kind == SHOT_ORB) {
        canvas_disc(canvas, shot->at, 0.2f, solid(RED));
        canvas_disc(canvas, shot->at, 0.12f, solid(WHITE));
        return;
    }
    canvas_line(canvas, along(shot->at, direction, shot->kind == SHOT_ARROW ? -0.8f : -0.4f), shot->at, 0.08f,
                solid(colour));
    if (shot->kind == SHOT_ARROW) canvas_polygon(canvas, shot->at, scale(direction, 0.2f), 3, solid(WHITE));
}

static void draw_particle(const Canvas *canvas, const Particle *particle) {
    float left = 1 - (float)particle->age / (float)particle->frames;
    Ink fill = ink(particle->colour, left);
    Vec at = particle->at;
    switch (particle->figure) {
    case FIGURE_SPARK:
        canvas_line(canvas, at, along(at, particle->velocity, -0.05f), particle->size, ink(particle->colour, 2 * left));
        break;
    case FIGURE_GLOW: canvas_glow(canvas, at, particle->size, fill); break;
    case FIGURE_RING: canvas_arc(canvas, at, particle->size * (1 - left * left * left), 0.16f * left, 1, fill); break;
    case FIGURE_BEAM: canvas_line(canvas, at, particle->beam_end, particle->size * left + 0.03f, fill); break;
    }
}

static void draw_heart(const Canvas *canvas, const Heart *heart) {
    if (heart->frames_left < 2 * FRAMES_PER_SECOND && heart->frames_left % 16 < 8) return;
    canvas_glow(canvas, heart->at, 0.9f, ink(GREEN, 0.7f));
    canvas_line(canvas, add(heart->at, (Vec){-0.24f, 0}), add(heart->at, (Vec){0.24f, 0}), 0.16f, solid(WHITE));
    canvas_line(canvas, add(heart->at, (Vec){0, -0.24f}), add(heart->at, (Vec){0, 0.24f}), 0.16f, solid(WHITE));
}

void draw_scene(const Canvas *canvas, const World *world) {
    const Boss *boss = &world->boss;
    draw_map(canvas, world);
    for (int i = 0; i < MAX_HEARTS; i++) draw_heart(canvas, &world->hearts[i]);
    if (boss->shockwave_radius > 0) {
        canvas_arc(canvas, boss->shockwave_centre, boss->shockwave_radius - 0.25f, 0.7f, 1, ink(FIRE, 0.3f));
        canvas_arc(canvas, boss->shockwave_centre, boss->shockwave_radius, 0.16f, 1, solid(GOLD));
    }
    for (int i = 0; i < world->enemy_slots; i++)
        if (world->enemies[i].actor.alive) draw_enemy(canvas, &world->enemies[i]);
    if (world->player.actor.alive) draw_player(canvas, &world->player);
    if (boss->actor.alive) draw_boss(canvas, boss);
    for (int i = 0; i < world->shot_count; i++) draw_shot(canvas, world, &world->shots[i]);
    for (const Particle *particle = world->effects.particles; particle < world->effects.particles + MAX_PARTICLES;
         particle++)
        if (particle->age < particle->frames) draw_particle(canvas, particle);
}
