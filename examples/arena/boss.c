/* The host's side of the boss: each action of the spec is a few lines here. */
#include "chance.h"
#include "world.h"

void waves_do_send_boss(waves_machine *m, uint8_t wave) {
    World *world = m->context;
    Boss *boss = &world->boss;
    *boss = (Boss){.actor = actor_make(world, KIND_BOSS, world_far_place(world))};
    world->bosses_met++;
    phased_boss_start(&boss->brain, &(phased_boss_setup){.seed = pawl_draw(&world->random, UINT32_MAX),
                                                         .params = wave > 5 ? &phased_boss_preset_nightmare : NULL,
                                                         .context = boss});
}

/* The ring rolls over walls, so the only way past it is a jump. */
static void roll_shockwave(Boss *boss) {
    Actor *player = &boss->actor.world->player.actor;
    boss->shockwave_radius = boss->shockwave_radius < 14 ? boss->shockwave_radius + 9 * FRAME_SECONDS : 0;
    if (player->height < 0.15f && fabsf(distance(player->at, boss->shockwave_centre) - boss->shockwave_radius) < 0.3f)
        actor_hurt(player, 130, scale(toward(boss->shockwave_centre, player->at), 4));
}

void boss_step(Boss *boss, pawl_ticks dt) {
    Actor *actor = &boss->actor;
    if (boss->shockwave_radius > 0) roll_shockwave(boss);
    if (!actor->alive) return;
    Actor *player = &actor->world->player.actor;
    actor->aim = unit(along(actor->aim, toward(actor->at, player->at), 0.2f));
    phased_boss_advance(&boss->brain, dt);
    phased_boss_send_frame(&boss->brain, FRAME_SECONDS);
    actor->height = 3 * sinf(phased_boss_get_leap_progress(&boss->brain) * TURN / 2);
    actor_drift(actor);
    bool can_crush = actor->height == 0 && phased_boss_in(&boss->brain, PHASED_BOSS_STATE_ALIVE_FIGHTING);
    if (can_crush && distance(actor->at, player->at) < actor->radius + player->radius)
        actor_hurt(player, 150, scale(toward(actor->at, player->at), 14));
}

void phased_boss_do_walk(phased_boss_machine *m, float dt) {
    Actor *actor = m->context;
    actor_move(actor, scale(enemy_route(actor), (4 + (float)m->vars.stage * 0.7f) * dt));
}

void phased_boss_do_spray(phased_boss_machine *m) {
    Actor *actor = m->context;
    int orbs = 14 + 2 * m->vars.stage;
    float twist = chance_between(&actor->world->random, -0.2f, 0.2f);
    for (int i = 0; i < orbs; i++)
        shot_launch(actor, SHOT_ORB, scale(rotate(actor->aim, twist + TURN * (float)i / (float)orbs), 6), 70);
}

void phased_boss_do_mark_target(phased_boss_machine *m) {
    Boss *boss = m->context;
    boss->landing = boss->actor.world->player.actor.at;
    boss->flight = scale(subtract(boss->landing, boss->actor.at), PHASED_BOSS_TICK_HZ / (float)m->params->leap_time);
}

void phased_boss_do_fly(phased_boss_machine *m, float dt) {
    Boss *boss = m->context;
    boss->actor.at = along(boss->actor.at, boss->flight, dt);
}

void phased_boss_do_shockwave(phased_boss_machine *m) {
    Boss *boss = m->context;
    boss->actor.at = boss->shockwave_centre = boss->landing;
    boss->shockwave_radius = boss->actor.radius;
    boss->actor.world->effects.shake += 0.5f;
    effects_burst(&boss->actor.world->effects, boss->landing, FIRE, 40);
}

void phased_boss_do_summon(phased_boss_machine *m) {
    const Actor *actor = m->context;
    for (int i = 0; i < 8; i++)
        enemy_spawn(actor->world, i < 5 ? KIND_RUNNER : KIND_ARCHER, world_far_place(actor->world));
    effects_ring(&actor->world->effects, actor->at, RED, 9);
    actor->world->effects.shake += 0.4f;
}

void phased_boss_do_die(phased_boss_machine *m) {
    Actor *actor = m->context;
    World *world = actor->world;
    actor->alive = false;
    world->score += 2000;
    world->bosses_beaten++;
    world->effects.shake += 1;
    effects_burst(&world->effects, actor->at, GOLD, 150);
    effects_ring(&world->effects, actor->at, GOLD, 20);
}
