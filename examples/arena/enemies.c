/* Four kinds of enemy, which are one machine with four sets of params, all in one crowd. */
#include "chance.h"
#include "world.h"

static const struct {
    const arcade_enemy_params *params;
    int damage, score;
} kinds[] = {
    [KIND_GRUNT] = {&arcade_enemy_defaults, 80, 10},
    [KIND_RUNNER] = {&arcade_enemy_preset_runner, 50, 15},
    [KIND_ARCHER] = {&arcade_enemy_preset_archer, 0, 25},
    [KIND_BRUTE] = {&arcade_enemy_preset_brute, 200, 60},
};

size_t enemies_size(int slots) {
    return (size_t)slots * sizeof(Enemy) + PAWL_CROWD_WORDS((size_t)slots) * sizeof(uint32_t);
}

/* Dead enemies leave the crowd only here, when no machine is in a call. */
static void sort_into_cells(World *world) {
    for (int cell = 0; cell < MAP_CELLS; cell++) world->first_in_cell[cell] = NOBODY;
    for (int i = 0; i < world->enemy_slots; i++) {
        Enemy *enemy = &world->enemies[i];
        if (enemy->actor.alive) {
            enemy->next_in_cell = world->first_in_cell[cell_at(enemy->actor.at)];
            world->first_in_cell[cell_at(enemy->actor.at)] = i;
        } else if (arcade_enemy_crowd_get(&world->crowd, (pawl_crowd_id)i)) {
            arcade_enemy_crowd_remove(&world->crowd, (pawl_crowd_id)i);
        }
    }
}

void enemies_start(World *world, int slots) {
    uint32_t *schedule = (uint32_t *)(world->enemies + slots);
    world->enemy_slots = slots;
    arcade_enemy_crowd_init(&world->crowd, &world->enemies[0].brain, sizeof(Enemy), schedule, (uint32_t)slots);
    sort_into_cells(world);
}

void enemy_spawn(World *world, Kind kind, Vec at) {
    pawl_crowd_id id = arcade_enemy_crowd_vacancy(&world->crowd);
    if (id == PAWL_CROWD_FULL) return;
    Enemy *enemy = &world->enemies[id];
    enemy->actor = actor_make(world, kind, at);
    world->enemies_alive++;
    if (kind == KIND_ARCHER) bow_start(&enemy->bow, &(bow_setup){.params = &bow_preset_shortbow, .context = enemy});
    arcade_enemy_crowd_add(&world->crowd, id, &(arcade_enemy_setup){.params = kinds[kind].params, .context = enemy});
}

static pawl_crowd_id id_of(const Enemy *enemy) { return (pawl_crowd_id)(enemy - enemy->actor.world->enemies); }

void enemy_hurt(Enemy *enemy, int damage) {
    arcade_enemy_crowd_send_hit(&enemy->actor.world->crowd, id_of(enemy), (uint16_t)damage);
}

const arcade_enemy_machine *enemy_brain(const Enemy *enemy) {
    return arcade_enemy_crowd_get(&enemy->actor.world->crowd, id_of(enemy));
}

/* Pushes an enemy away from a few of those who stand on it. */
static void make_room(World *world, Actor *actor) {
    enum { MOST_ASKED = 4 };
    static const Vec around[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {-0.5f, 0.5f}, {0.5f, 0.5f}};
    Vec push = {0, 0};
    for (int corner = 0; corner < 4; corner++) {
        int i = world->first_in_cell[cell_at(add(actor->at, around[corner]))];
        for (int asked = 0; i != NOBODY && asked < MOST_ASKED; asked++, i = world->enemies[i].next_in_cell) {
            const Actor *other = &world->enemies[i].actor;
            float overlap = actor->radius + other->radius - distance(actor->at, other->at);
            if (overlap > 0) push = along(push, toward(other->at, actor->at), overlap);
        }
    }
    actor_move(actor, scale(unit(push), fminf(length(push), 0.5f) * 0.15f));
}

void enemies_step(World *world, pawl_ticks dt) {
    Enemy *end = world->enemies + world->enemy_slots;
    for (Enemy *enemy = world->enemies; enemy < end; enemy++)
        if (enemy->actor.alive && enemy->actor.kind == KIND_ARCHER) bow_advance(&enemy->bow, dt);
    arcade_enemy_crowd_advance(&world->crowd, dt);
    for (Enemy *enemy = world->enemies; enemy < end; enemy++) {
        if (!enemy->actor.alive) continue;
        arcade_enemy_crowd_send_frame(&world->crowd, id_of(enemy), FRAME_SECONDS);
        if (arcade_enemy_in(enemy_brain(enemy), ARCADE_ENEMY_STATE_ATTACK_WINDUP))
            enemy->actor.aim = toward(enemy->actor.at, world->player.actor.at);
        make_room(world, &enemy->actor);
        actor_drift(&enemy->actor);
    }
    sort_into_cells(world);
}

/* Straight at the player wherever that gains ground, so that a pack does not fall into single file. */
Vec enemy_route(const Actor *actor) {
    const World *world = actor->world;
    const uint16_t *steps = world->to_player.steps;
    uint16_t here = steps[cell_at(actor->at)];
    Vec straight = toward(actor->at, world->player.actor.at);
    Vec ahead = map_slide(&world->map, actor->at, straight, TILE_LAVA);
    bool gains_ground = distance(ahead, add(actor->at, straight)) < 0.01f && steps[cell_at(ahead)] < here;
    if (gains_ground || here <= 1 || here == UNREACHABLE) return straight;
    return toward(actor->at, map_next_waypoint(&world->to_player, actor->at));
}

static Actor *player_of(const arcade_enemy_machine *m) { return &((const Actor *)m->context)->world->player.actor; }

bool arcade_enemy_ask_player_alive(const arcade_enemy_machine *m) { return player_of(m)->alive; }

float arcade_enemy_ask_distance(const arcade_enemy_machine *m) {
    return distance(((const Actor *)m->context)->at, player_of(m)->at);
}

bool arcade_enemy_ask_clear_line(const arcade_enemy_machine *m) {
    const Actor *actor = m->context;
    return map_clear_line(&actor->world->map, actor->at, player_of(m)->at);
}

void arcade_enemy_do_chase(arcade_enemy_machine *m, float stride) {
    Actor *actor = m->context;
    Vec route = enemy_route(actor);
    actor->aim = unit(along(actor->aim, route, 0.25f));
    actor_move(actor, scale(route, stride));
}

/* An archer uses the player's own bow, through the same two events. */
void arcade_enemy_do_wind_up(arcade_enemy_machine *m) {
    Enemy *enemy = m->context;
    if (enemy->actor.kind == KIND_ARCHER) bow_send_start_use(&enemy->bow);
}

void arcade_enemy_do_strike(arcade_enemy_machine *m) {
    Enemy *enemy = m->context;
    Actor *actor = &enemy->actor, *player = player_of(m);
    if (actor->kind == KIND_ARCHER) {
        bow_send_end_use(&enemy->bow);
        return;
    }
    float reach = m->params->reach + 0.5f;
    effects_ring(&actor->world->effects, actor->at, actor_colour(actor->kind), reach);
    if (player->height < 0.3f && distance(actor->at, player->at) < reach)
        actor_hurt(player, kinds[actor->kind].damage, scale(actor->aim, 8));
}

void arcade_enemy_do_die(arcade_enemy_machine *m) {
    Actor *actor = m->context;
    World *world = actor->world;
    actor->alive = false;
    world->enemies_alive--;
    world->score += kinds[actor->kind].score;
    effects_burst(&world->effects, actor->at, actor_colour(actor->kind), (int)(actor->radius * 40));
    if (chance_below(&world->random, 300) < kinds[actor->kind].score) world_drop_heart(world, actor->at);
}
