/* The whole game, without its window. The machines decide what happens; the C here moves bodies and finds hits. */
#ifndef ARENA_WORLD_H
#define ARENA_WORLD_H

#include "ability.pawl.h"
#include "arcade_enemy.pawl.h"
#include "arcade_weapon.pawl.h"
#include "bow.pawl.h"
#include "effects.h"
#include "gun.pawl.h"
#include "map.h"
#include "pawl_clock.h"
#include "phased_boss.pawl.h"
#include "platformer_jump.pawl.h"
#include "waves.pawl.h"

#include <stddef.h>

enum { FRAMES_PER_SECOND = 60, MAX_SHOTS = 512, MAX_HEARTS = 8, FULL_HEALTH = 1000, NOVA_RADIUS = 5, NOBODY = -1 };
#define FRAME_SECONDS (1.0f / FRAMES_PER_SECOND)

typedef struct World World;
typedef enum Weapon { WEAPON_PISTOL, WEAPON_SHOTGUN, WEAPON_MINIGUN, WEAPON_BOW, WEAPON_COUNT } Weapon;
typedef enum Kind { KIND_GRUNT, KIND_RUNNER, KIND_ARCHER, KIND_BRUTE, KIND_BOSS, KIND_PLAYER, KIND_COUNT } Kind;
typedef enum ShotKind { SHOT_BULLET, SHOT_ARROW, SHOT_ORB } ShotKind;

/* All that a person or the bot can do in a frame. */
typedef struct Controls {
    Vec move, target;
    Weapon weapon;
    bool fire, reload, nova, jump;
} Controls;

/* The first member of each of the three structs below, and the context of all their machines. */
typedef struct Actor {
    World *world;
    uint32_t id;
    Kind kind;
    bool alive;
    Vec at, aim, knockback;
    float radius, height;
    int flash_frames;
    const char *bow_was, *bow_is; /* its bow's last change of state */
} Actor;

typedef struct Player {
    Actor actor;
    Controls controls;
    int health;
    float climb;
    gun_machine pistol, minigun;
    arcade_weapon_machine shotgun;
    bow_machine bow;
    ability_machine nova;
    platformer_jump_machine jump;
} Player;

typedef struct Enemy {
    Actor actor;
    int next_in_cell;
    arcade_enemy_machine brain; /* the crowd's: read it through enemy_brain */
    bow_machine bow;            /* an archer's */
} Enemy;

typedef struct Boss {
    Actor actor;
    Vec landing, flight, shockwave_centre;
    float shockwave_radius; /* 0 while there is none */
    phased_boss_machine brain;
} Boss;

typedef struct Shot {
    ShotKind kind;
    Vec at, velocity;
    uint32_t owner;
    int damage;
} Shot;

typedef struct Heart {
    Vec at;
    int frames_left;
} Heart;

/* One block of memory. Nothing that changes lies outside it, so a copy of the block is a snapshot. */
struct World {
    size_t size;
    uint32_t random, last_id;
    int frame, score, bosses_met, bosses_beaten;
    pawl_clock clock;
    Map map;
    Paths to_player;
    Effects effects;
    waves_params waves_params;
    waves_machine waves;
    Player player;
    Boss boss;
    Heart hearts[MAX_HEARTS];
    Shot shots[MAX_SHOTS];
    int shot_count;
    int first_in_cell[MAP_CELLS];
    int enemies_alive, enemy_slots;
    arcade_enemy_crowd crowd;
    Enemy enemies[]; /* and after them, the crowd's schedule */
};

typedef struct Setup {
    uint32_t seed;
    int first_wave, extra_enemies;
} Setup;

/* world.c. A world is freed with `free`. When none can be made, the result is NULL and `problem` says why. */
World *world_create(Setup setup, const char **problem);
void world_step(World *world, const Controls *controls);
void world_drop_heart(World *world, Vec at);
/* A place on the floor, well away from the player. */
Vec world_far_place(World *world);

/* actor.c */
Actor actor_make(World *world, Kind kind, Vec at);
Colour actor_colour(Kind kind);
void actor_move(Actor *actor, Vec move);
void actor_drift(Actor *actor);
void actor_hurt(Actor *actor, int damage, Vec knockback);
/* Who stands at that point, other than `spared` and those in the air. */
Actor *actor_at(World *world, Vec point, uint32_t spared);

/* weapons.c */
void shot_launch(const Actor *owner, ShotKind kind, Vec velocity, int damage);
void shots_step(World *world);

/* player.c */
void player_start(World *world);
void player_step(Player *player, const Controls *controls, pawl_ticks dt);
void player_hurt(Player *player, int damage);
void player_heal(Player *player, int health);

/* enemies.c */
size_t enemies_size(int slots);
void enemies_start(World *world, int slots);
void enemies_step(World *world, pawl_ticks dt);
void enemy_spawn(World *world, Kind kind, Vec at);
void enemy_hurt(Enemy *enemy, int damage);
const arcade_enemy_machine *enemy_brain(const Enemy *enemy);
/* The direction in which to walk to the player. */
Vec enemy_route(const Actor *actor);

/* boss.c */
void boss_step(Boss *boss, pawl_ticks dt);

/* hash.c. Equal for two worlds that will go on alike, wherever they lie in memory. */
uint64_t world_hash(const World *world);

/* bot.c. It has no memory, so it plays the same again after a rewind. */
Controls bot_play(const World *world);

#endif
