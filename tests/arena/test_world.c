#include "game.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static int start(void **state) {
    Game *game = *state = calloc(1, sizeof(Game));
    if (!game) return -1;
    game->options.setup = (Setup){.seed = 1, .first_wave = 1};
    return game_restart(game) ? -1 : 0;
}

/* The same, on a bare floor and with no waves. */
static int start_empty(void **state) {
    if (start(state) != 0) return -1;
    World *world = ((Game *)*state)->world;
    for (int y = 1; y < MAP_HEIGHT - 1; y++)
        for (int x = 1; x < MAP_WIDTH - 1; x++) world->map.tiles[y * MAP_WIDTH + x] = TILE_STONE;
    waves_stop(&world->waves);
    return 0;
}

static int finish(void **state) {
    game_free(*state);
    free(*state);
    return 0;
}

static void hold(Game *game, Controls controls, int frames) {
    for (int i = 0; i < frames; i++) game_step(game, &controls);
}

static void let_the_bot_play(Game *game, int until_frame) {
    while (game->world->frame < until_frame) hold(game, bot_play(game->world), 1);
}

static Vec east_of_player(const World *world, float tiles) { return along(world->player.actor.at, (Vec){1, 0}, tiles); }

static int flood(Map *map, int cell) {
    if (map->tiles[cell] >= TILE_LAVA) return 0;
    map->tiles[cell] = TILE_WALL;
    return 1 + flood(map, cell - 1) + flood(map, cell + 1) + flood(map, cell - MAP_WIDTH) +
           flood(map, cell + MAP_WIDTH);
}

static void the_floor_is_always_connected(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        Map map;
        assert_null(map_generate(&map, seed));
        int count[TILE_COUNT] = {0};
        for (int cell = 0; cell < MAP_CELLS; cell++) count[map.tiles[cell]]++;
        assert_true(count[TILE_LAVA] > 0 && count[TILE_ASH] > 0);
        assert_int_equal(flood(&map, MAP_CENTRE), count[TILE_STONE] + count[TILE_MOSS] + count[TILE_ASH]);
    }
}

static void a_rewind_leaves_no_trace_of_what_it_undoes(void **state) {
    Game *game = *state;
    let_the_bot_play(game, 800);
    uint64_t straight = world_hash(game->world);
    assert_null(game_restart(game));
    let_the_bot_play(game, 600);
    hold(game, (Controls){.move = {1, 1}, .weapon = WEAPON_MINIGUN, .fire = true, .nova = true, .jump = true}, 200);
    assert_int_not_equal(world_hash(game->world), straight);
    while (game->world->frame > 600) assert_true(history_rewind(game->history, game->world));
    let_the_bot_play(game, 800);
    assert_int_equal(world_hash(game->world), straight);
}

static void a_death_can_be_undone_however_long_ago(void **state) {
    Game *game = *state;
    hold(game, (Controls){0}, 400);
    player_hurt(&game->world->player, FULL_HEALTH);
    hold(game, (Controls){0}, 400);
    assert_false(game->world->player.actor.alive);
    while (history_rewind(game->history, game->world)) assert_true(game->world->player.actor.alive);
    assert_int_equal(game->world->frame, 400 - 5 * FRAMES_PER_SECOND);
}

static void each_weapon_hits_an_enemy_and_never_its_owner(void **state) {
    Game *game = *state;
    World *world = game->world;
    for (int weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        enemy_spawn(world, KIND_GRUNT, east_of_player(world, 7));
        Controls controls = {.target = east_of_player(world, 7), .weapon = (Weapon)weapon, .fire = true};
        hold(game, controls, 80);
        controls.fire = false;
        hold(game, controls, 20);
        assert_int_equal(world->enemies_alive, 0);
        assert_int_equal(world->player.health, FULL_HEALTH);
    }
}

static void an_archer_shoots_the_players_own_bow(void **state) {
    Game *game = *state;
    World *world = game->world;
    enemy_spawn(world, KIND_ARCHER, east_of_player(world, 6));
    hold(game, (Controls){0}, 100);
    assert_int_equal(world->player.health, FULL_HEALTH - world->player.bow.params->damage);
    assert_int_equal(world->enemies_alive, 1);
    assert_string_equal(world->enemies[0].actor.bow_was, "cooldown");
    assert_string_equal(world->enemies[0].actor.bow_is, "idle");
}

static void a_jump_clears_lava_that_burns_a_walker(void **state) {
    Game *game = *state;
    World *world = game->world;
    world->map.tiles[MAP_CENTRE + 1] = world->map.tiles[MAP_CENTRE + 2] = TILE_LAVA;
    hold(game, (Controls){.move = {1, 0}, .jump = true}, 50);
    assert_int_equal(world->player.health, FULL_HEALTH);
    hold(game, (Controls){.move = {-1, 0}}, 50);
    assert_true(world->player.health < FULL_HEALTH);
}

static void the_nova_stuns_a_boss(void **state) {
    Game *game = *state;
    World *world = game->world;
    waves_do_send_boss(&world->waves, 5);
    world->boss.actor.at = east_of_player(world, 3);
    hold(game, (Controls){.nova = true}, 20);
    assert_true(phased_boss_in(&world->boss.brain, PHASED_BOSS_STATE_ALIVE_STUNNED));
    assert_true(ability_in(&world->player.nova, ABILITY_STATE_COOLDOWN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_floor_is_always_connected),
        cmocka_unit_test_setup_teardown(a_rewind_leaves_no_trace_of_what_it_undoes, start, finish),
        cmocka_unit_test_setup_teardown(a_death_can_be_undone_however_long_ago, start_empty, finish),
        cmocka_unit_test_setup_teardown(each_weapon_hits_an_enemy_and_never_its_owner, start_empty, finish),
        cmocka_unit_test_setup_teardown(an_archer_shoots_the_players_own_bow, start_empty, finish),
        cmocka_unit_test_setup_teardown(a_jump_clears_lava_that_burns_a_walker, start_empty, finish),
        cmocka_unit_test_setup_teardown(the_nova_stuns_a_boss, start_empty, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
