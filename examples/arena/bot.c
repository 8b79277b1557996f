/* A player for tests: it backs away from danger, shoots what is nearest, and tries each weapon in turn. */
#include "world.h"

static float dread(Vec place, Vec threat, float weight) {
    float gap = distance(place, threat);
    return weight / (0.3f + gap * gap);
}

static float danger_at(const World *world, Vec place) {
    float danger = distance(place, cell_centre(MAP_CENTRE)) * 0.03f;
    for (const Enemy *enemy = world->enemies; enemy < world->enemies + world->enemy_slots; enemy++)
        if (enemy->actor.alive) danger += dread(place, enemy->actor.at, 3);
    for (const Shot *shot = world->shots; shot < world->shots + world->shot_count; shot++)
        if (shot->owner != world->player.actor.id) danger += dread(place, along(shot->at, shot->velocity, 0.2f), 1.5f);
    for (const Heart *heart = world->hearts; heart < world->hearts + MAX_HEARTS; heart++)
        if (heart->frames_left > 0) danger -= 4 / (1 + distance(place, heart->at));
    if (world->boss.actor.alive) danger += dread(place, world->boss.actor.at, 20);
    if (phased_boss_in(&world->boss.brain, PHASED_BOSS_STATE_ALIVE_FIGHTING_SLAM))
        danger += dread(place, world->boss.landing, 20);
    return danger;
}

static Vec safest_move(const World *world) {
    enum { DIRECTIONS = 12 };
    Vec at = world->player.actor.at, best = {0, 0};
    float least = map_tile(&world->map, at) == TILE_LAVA ? INFINITY : danger_at(world, at) - 0.02f;
    for (int i = 0; i < DIRECTIONS; i++) {
        Vec move = heading(TURN * (float)i / DIRECTIONS);
        Vec place = map_slide(&world->map, at, scale(move, 0.5f), TILE_LAVA);
        if (map_tile(&world->map, place) >= TILE_LAVA) continue;
        float danger = danger_at(world, place);
        if (danger >= least) continue;
        least = danger;
        best = move;
    }
    return best;
}

static const Actor *nearer(const Actor *player, const Actor *best, const Actor *other) {
    if (!other->alive || (best && distance(player->at, best->at) < distance(player->at, other->at))) return best;
    return map_clear_line(&player->world->map, player->at, other->at) ? other : best;
}

Controls bot_play(const World *world) {
    const Player *player = &world->player;
    const Boss *boss = &world->boss;
    Vec at = player->actor.at;
    const Actor *foe = nearer(&player->actor, NULL, &boss->actor);
    for (int i = 0; i < world->enemy_slots; i++) foe = nearer(&player->actor, foe, &world->enemies[i].actor);

    Controls controls = {.move = safest_move(world), .target = foe ? foe->at : add(at, player->actor.aim)};
    controls.weapon = (Weapon)(world->frame / (7 * FRAMES_PER_SECOND) % WEAPON_COUNT);
    controls.fire = foe && bow_get_draw(&player->bow) < 0.6f;
    controls.reload = waves_in(&world->waves, WAVES_STATE_RESTING);
    controls.nova = foe && distance(at, foe->at) < foe->radius + 2 && ability_in(&player->nova, ABILITY_STATE_READY);
    controls.jump = player->climb > 0 || (boss->shockwave_radius > 0 &&
                                          fabsf(distance(at, boss->shockwave_centre) - boss->shockwave_radius - 1) < 1);
    return controls;
}
