#include "boss.pawl.h"
#include "demo.h"

static float metres_walked;

void boss_do_slash(boss_machine *m) {
    (void)m;
    metres_walked = 0;
    timeline_action("slashes");
}

void boss_do_stomp(boss_machine *m) {
    (void)m;
    metres_walked = 0;
    timeline_action("stomps");
}

void boss_do_walk(boss_machine *m, float dt) {
    (void)m;
    timeline_action(metres_walked > 0 ? "...and on, to %.0f m" : "walks %.0f m", metres_walked + 2 * dt);
    metres_walked += 2 * dt;
}

void play_boss(void) {
    timeline_begin("A boss picks its moves at random, never one twice in a row", "specs/boss.yaml");
    boss_machine boss;
    boss_start(&boss, &(boss_setup){.seed = 7, .params = &boss_preset_varied});

    /* An attack lasts until the next `frame` event. Sending one a second makes a fight that can be followed. */
    for (int now = 0; now <= 11000; now = timeline_next_frame()) {
        if (now == 9000) {
            timeline_input("orders a stomp");
            boss_send_go(&boss, BOSS_ENUM_BEHAVIOUR_SECOND_ATTACK);
        }
        if (now % 1000 == 0) {
            timeline_state(boss_state_name(boss_current(&boss)));
            boss_send_frame(&boss, 1);
        }
        boss_advance(&boss, FRAME_MS);
    }
}
