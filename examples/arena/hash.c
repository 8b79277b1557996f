#include "world.h"

static void mix(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3; /* FNV-1a */
}

#define MIX(hash, value) mix(hash, &(value), sizeof(value))

/* An instance holds pointers and padding, so it is hashed by its saved bytes. */
#define MIX_MACHINE(hash, name, NAME, machine)                                                                         \
    do {                                                                                                               \
        uint8_t saved[NAME##_SAVE_SIZE];                                                                               \
        mix(hash, saved, name##_save(machine, saved, sizeof saved));                                                   \
    } while (0)

static void mix_actor(uint64_t *hash, const Actor *actor) {
    MIX(hash, actor->id);
    MIX(hash, actor->at);
    MIX(hash, actor->aim);
    MIX(hash, actor->knockback);
    MIX(hash, actor->height);
    MIX(hash, actor->flash_frames);
}

static void mix_player(uint64_t *hash, const Player *player) {
    mix_actor(hash, &player->actor);
    MIX(hash, player->health);
    MIX(hash, player->climb);
    MIX_MACHINE(hash, gun, GUN, &player->pistol);
    MIX_MACHINE(hash, gun, GUN, &player->minigun);
    MIX_MACHINE(hash, arcade_weapon, ARCADE_WEAPON, &player->shotgun);
    MIX_MACHINE(hash, bow, BOW, &player->bow);
    MIX_MACHINE(hash, ability, ABILITY, &player->nova);
    MIX_MACHINE(hash, platformer_jump, PLATFORMER_JUMP, &player->jump);
}

static void mix_enemy(uint64_t *hash, const Enemy *enemy) {
    mix_actor(hash, &enemy->actor);
    MIX_MACHINE(hash, arcade_enemy, ARCADE_ENEMY, enemy_brain(enemy));
    if (enemy->actor.kind == KIND_ARCHER) MIX_MACHINE(hash, bow, BOW, &enemy->bow);
}

uint64_t world_hash(const World *world) {
    uint64_t hash = 0xcbf29ce484222325;
    MIX(&hash, world->frame);
    MIX(&hash, world->random);
    MIX(&hash, world->score);
    MIX(&hash, world->map);
    MIX(&hash, world->hearts);
    mix(&hash, world->shots, (size_t)world->shot_count * sizeof *world->shots);
    MIX_MACHINE(&hash, waves, WAVES, &world->waves);
    mix_player(&hash, &world->player);
    for (int i = 0; i < world->enemy_slots; i++)
        if (world->enemies[i].actor.alive) mix_enemy(&hash, &world->enemies[i]);
    if (world->bosses_met == 0) return hash;
    mix_actor(&hash, &world->boss.actor);
    MIX(&hash, world->boss.shockwave_radius);
    MIX_MACHINE(&hash, phased_boss, PHASED_BOSS, &world->boss.brain);
    return hash;
}
