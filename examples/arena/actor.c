/* What the player, the enemies and the boss have in common: a body. */
#include "world.h"

static const struct {
    float radius, mass;
    Colour colour;
} bodies[KIND_COUNT] = {
    [KIND_GRUNT] = {0.38f, 1, RED},    [KIND_RUNNER] = {0.3f, 0.7f, GOLD}, [KIND_ARCHER] = {0.36f, 1, GREEN},
    [KIND_BRUTE] = {0.62f, 5, VIOLET}, [KIND_BOSS] = {1.15f, 100, RED},    [KIND_PLAYER] = {0.34f, 1, CYAN},
};

Actor actor_make(World *world, Kind kind, Vec at) {
    effects_ring(&world->effects, at, bodies[kind].colour, bodies[kind].radius * 3);
    return (Actor){
        world, ++world->last_id, kind, .alive = true, .at = at, .aim = {1, 0}, .radius = bodies[kind].radius};
}

Colour actor_colour(Kind kind) { return bodies[kind].colour; }

void actor_move(Actor *actor, Vec move) {
    actor->at = map_slide(&actor->world->map, actor->at, move, actor->kind < KIND_BOSS ? TILE_LAVA : TILE_WALL);
}

void actor_drift(Actor *actor) {
    if (actor->flash_frames > 0) actor->flash_frames--;
    float speed = fminf(length(actor->knockback), 25); /* any faster could pass through a wall */
    if (speed < 0.1f) return;
    actor_move(actor, scale(unit(actor->knockback), speed * FRAME_SECONDS));
    actor->knockback = scale(unit(actor->knockback), speed * 0.85f);
}

void actor_hurt(Actor *actor, int damage, Vec knockback) {
    actor->knockback = along(actor->knockback, knockback, 1 / bodies[actor->kind].mass);
    if (actor->kind == KIND_PLAYER) {
        player_hurt((Player *)actor, damage);
        return;
    }
    actor->flash_frames = 3;
    effects_burst(&actor->world->effects, actor->at, bodies[actor->kind].colour, 2);
    if (actor->kind == KIND_BOSS)
        phased_boss_send_hit(&((Boss *)actor)->brain, (uint16_t)damage);
    else
        enemy_hurt((Enemy *)actor, damage);
}

static bool is_hit(const Actor *actor, Vec point, uint32_t spared) {
    return actor->alive && actor->id != spared && actor->height < 0.4f &&
           distance(actor->at, point) < actor->radius + 0.15f;
}

Actor *actor_at(World *world, Vec point, uint32_t spared) {
    if (is_hit(&world->player.actor, point, spared)) return &world->player.actor;
    if (is_hit(&world->boss.actor, point, spared)) return &world->boss.actor;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int cell = cell_at(add(point, (Vec){(float)x, (float)y}));
            for (int i = world->first_in_cell[cell]; i != NOBODY; i = world->enemies[i].next_in_cell)
                if (is_hit(&world->enemies[i].actor, point, spared)) return &world->enemies[i].actor;
        }
    }
    return NULL;
}
