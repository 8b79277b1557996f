/* The host's side of the weapons. It knows a weapon's owner only as an Actor, so anyone can hold one. */
#include "chance.h"
#include "world.h"

static Vec muzzle(const Actor *owner) { return along(owner->at, owner->aim, owner->radius + 0.35f); }

static Vec spread(const Actor *owner, float angle) {
    return rotate(owner->aim, chance_between(&owner->world->random, -angle, angle));
}

/* A shot starts inside its owner, so that it can hit at arm's length and cannot start beyond a wall. */
void shot_launch(const Actor *owner, ShotKind kind, Vec velocity, int damage) {
    World *world = owner->world;
    if (world->shot_count == MAX_SHOTS) return;
    world->shots[world->shot_count++] = (Shot){kind, owner->at, velocity, owner->id, damage};
}

/* Moves a shot on by that distance. False once it has struck something that stops it. */
static bool fly(World *world, Shot *shot, float range) {
    Vec direction = unit(shot->velocity);
    int steps = (int)ceilf(range / 0.25f);
    for (int i = 0; i < steps; i++) {
        shot->at = along(shot->at, direction, range / (float)steps);
        if (map_tile(&world->map, shot->at) == TILE_WALL) {
            effects_burst(&world->effects, shot->at, GREY, 2);
            return false;
        }
        Actor *victim = actor_at(world, shot->at, shot->owner);
        if (!victim) continue;
        actor_hurt(victim, shot->damage, scale(direction, 3));
        if (shot->kind != SHOT_ARROW || victim->alive) return false; /* an arrow goes on through what it kills */
    }
    return true;
}

void shots_step(World *world) {
    for (int i = world->shot_count - 1; i >= 0; i--) {
        Shot *shot = &world->shots[i];
        if (!fly(world, shot, length(shot->velocity) * FRAME_SECONDS)) *shot = world->shots[--world->shot_count];
    }
}

void gun_do_shoot(gun_machine *m, uint16_t damage, gun_enum_delivery how) {
    Actor *owner = m->context;
    if (how == GUN_ENUM_DELIVERY_PROJECTILE) {
        shot_launch(owner, SHOT_BULLET, scale(spread(owner, 0.09f), 26), damage);
        return;
    }
    Shot ray = {SHOT_BULLET, owner->at, owner->aim, owner->id, damage};
    fly(owner->world, &ray, MAP_WIDTH + MAP_HEIGHT);
    effects_add(&owner->world->effects,
                (Particle){FIGURE_BEAM, CYAN, muzzle(owner), .beam_end = ray.at, .size = 0.1f, .frames = 9});
}

void bow_do_shoot(bow_machine *m, uint16_t damage) {
    Actor *owner = m->context;
    float speed = owner->kind == KIND_PLAYER ? 12 + 20 * m->vars.power : 11; /* an archer's can be dodged */
    shot_launch(owner, SHOT_ARROW, scale(owner->aim, speed), damage);
}

void arcade_weapon_do_bullet(arcade_weapon_machine *m, pawl_ticks age) {
    Actor *owner = m->context;
    World *world = owner->world;
    for (int pellet = 0; pellet < 8 && world->shot_count < MAX_SHOTS; pellet++) {
        float speed = chance_between(&world->random, 20, 27);
        shot_launch(owner, SHOT_BULLET, scale(spread(owner, 0.26f), speed), 9);
        /* The spec passes `late`, so a shot from the middle of a frame catches up with where it should be. */
        Shot *shot = &world->shots[world->shot_count - 1];
        if (!fly(world, shot, speed * (float)age / ARCADE_WEAPON_TICK_HZ)) world->shot_count--;
    }
    owner->knockback = along(owner->knockback, owner->aim, -5);
    world->effects.shake += 0.08f;
    effects_play(&world->effects, "flash", muzzle(owner));
}

void gun_entered(gun_machine *m, gun_state state) {
    const Actor *owner = m->context;
    effects_play(&owner->world->effects, gun_attr_effect(state), muzzle(owner));
}

void gun_exited(gun_machine *m, gun_state state) {
    const Actor *owner = m->context;
    if (state == GUN_STATE_RELOADING) effects_ring(&owner->world->effects, owner->at, GOLD, 0.9f);
}

/* A change is an exit and then an entry, so this pair gives the previous state and the new one. */
void bow_exited(bow_machine *m, bow_state state) { ((Actor *)m->context)->bow_was = bow_state_name(state); }

void bow_entered(bow_machine *m, bow_state state) {
    Actor *owner = m->context;
    owner->bow_is = bow_state_name(state);
    effects_play(&owner->world->effects, bow_attr_effect(state), muzzle(owner));
}
