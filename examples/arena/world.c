#include "world.h"

#include "chance.h"

#include <stdlib.h>

enum { WAVE_SLOTS = 256 };

World *world_create(Setup setup, const char **problem) {
    int slots = WAVE_SLOTS + setup.extra_enemies;
    size_t size = sizeof(World) + enemies_size(slots);
    World *world = calloc(1, size);
    *problem = world ? map_generate(&world->map, setup.seed) : "out of memory";
    if (*problem) {
        free(world);
        return NULL;
    }
    world->size = size;
    world->random = setup.seed;
    map_find_paths(&world->map, MAP_CENTRE, &world->to_player);
    player_start(world);
    enemies_start(world, slots);
    for (int i = 0; i < setup.extra_enemies; i++) enemy_spawn(world, (Kind)(i % KIND_BOSS), world_far_place(world));
    world->waves_params = waves_defaults;
    world->waves_params.first_wave = (uint8_t)setup.first_wave;
    waves_start(&world->waves, &(waves_setup){.params = &world->waves_params, .context = world});
    return world;
}

void world_drop_heart(World *world, Vec at) {
    Heart *oldest = world->hearts;
    for (Heart *heart = world->hearts; heart < world->hearts + MAX_HEARTS; heart++)
        if (heart->frames_left < oldest->frames_left) oldest = heart;
    *oldest = (Heart){at, 10 * FRAMES_PER_SECOND};
}

static void gather_hearts(World *world) {
    for (Heart *heart = world->hearts; heart < world->hearts + MAX_HEARTS; heart++) {
        if (heart->frames_left == 0) continue;
        heart->frames_left--;
        if (distance(heart->at, world->player.actor.at) > 0.9f) continue;
        heart->frames_left = 0;
        player_heal(&world->player, 120);
    }
}

void world_step(World *world, const Controls *controls) {
    pawl_ticks dt = pawl_clock_ticks(&world->clock, FRAME_SECONDS, WAVES_TICK_HZ); /* 16 or 17, with no drift */
    world->frame++;
    effects_step(&world->effects, FRAME_SECONDS);
    player_step(&world->player, controls, dt);
    if (map_tile(&world->map, world->player.actor.at) < TILE_LAVA)
        map_find_paths(&world->map, cell_at(world->player.actor.at), &world->to_player);
    enemies_step(world, dt);
    boss_step(&world->boss, dt);
    shots_step(world);
    gather_hearts(world);
    if (!world->player.actor.alive) return;
    waves_advance(&world->waves, dt);
    waves_poll(&world->waves);
}

Vec world_far_place(World *world) {
    for (;;) { /* two thirds of the map is floor, and far less of it is near */
        int cell = chance_below(&world->random, MAP_CELLS);
        if (world->map.tiles[cell] < TILE_LAVA && distance(cell_centre(cell), world->player.actor.at) > 10)
            return cell_centre(cell);
    }
}

bool waves_ask_all_beaten(const waves_machine *m) {
    return m->context->enemies_alive == 0 && !m->context->boss.actor.alive;
}

void waves_do_reward(waves_machine *m) { player_heal(&m->context->player, 200); }

/* Each of the first waves brings a new kind. A pack is led by one of those met so far, and the rest are small. */
void waves_do_send_pack(waves_machine *m, uint8_t wave) {
    World *world = m->context;
    Kind leader = (Kind)chance_below(&world->random, wave < KIND_BOSS ? wave : KIND_BOSS);
    Vec place = world_far_place(world);
    for (int i = 0; i < 4 + wave / 2; i++) {
        Kind kind = leader == KIND_RUNNER || i <= wave / 3 ? leader : KIND_GRUNT;
        enemy_spawn(world, kind, along(place, heading((float)i), 0.15f));
    }
}
