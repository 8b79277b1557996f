#include "demo.h"
#include "gun.pawl.h"

/* The spec declares `shoot`, and the generated code calls this function for it. */
void gun_do_shoot(gun_machine *m, uint16_t damage, gun_enum_delivery how) {
    char magazine[UINT8_MAX + 1] = {0};
    for (int round = 0; round < m->params->magazine; round++) magazine[round] = round < m->vars.ammo ? '|' : '.';
    timeline_action("%s  fires a %s for %d damage", magazine, how == GUN_ENUM_DELIVERY_HITSCAN ? "ray" : "bullet",
                    damage);
}

/* With `observe`, the game hears of each change of state. */
void gun_entered(gun_machine *m, gun_state state) {
    timeline_state(gun_state_name(state));
    if (state == GUN_STATE_RELOADING && m->vars.ammo == 0) timeline_action("click: it has run dry");
}

void gun_exited(gun_machine *m, gun_state state) {
    if (state == GUN_STATE_RELOADING) timeline_action("reloaded with %d rounds", m->vars.ammo);
}

void play_weapon(void) {
    timeline_begin("A rifle fires, runs dry and reloads", "specs/gun.yaml, which extends ranged_weapon.yaml");
    gun_machine rifle;
    gun_start(&rifle, &(gun_setup){.params = &gun_preset_rifle});

    for (int now = timeline_next_frame(); now <= 3200; now = timeline_next_frame()) {
        gun_advance(&rifle, FRAME_MS);
        if (now == 100 || now == 2300) {
            timeline_input("pulls the trigger");
            gun_send_start_use(&rifle);
        }
        if (now == 700 || now == 2440) {
            timeline_input("lets go");
            gun_send_end_use(&rifle);
        }
    }
}
