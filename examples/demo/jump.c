#include "demo.h"
#include "jump.pawl.h"

/* The game moves the body. The machine says which phase it is in, and how hard gravity pulls there. */
static float height, speed, gravity_scale;

void jump_do_launch(jump_machine *m) {
    (void)m;
    speed = 7;
}

void jump_do_gravity(jump_machine *m, float scale, float dt) {
    (void)m;
    gravity_scale = scale;
    speed -= 16 * scale * dt;
}

void jump_do_face_stick(jump_machine *m) { (void)m; } /* there is no stick to face here */

void play_jump(void) {
    timeline_begin("A jump goes through its phases", "specs/jump.yaml");
    jump_machine jump;
    jump_start(&jump, &(jump_setup){.params = &jump_preset_floaty});
    timeline_state(jump_state_name(jump_current(&jump)));

    for (int now = timeline_next_frame(); now <= 1500; now = timeline_next_frame()) {
        bool button = now >= 100 && now < 200;
        if (button && !jump.inputs.button) timeline_input("presses jump");
        jump_update(&jump, FRAME_MS, &(jump_inputs){.button = button, .grounded = height == 0, .vy = speed});

        height += speed * FRAME_SECONDS;
        if (height < 0) height = speed = 0;
        jump_set_inputs(&jump, &(jump_inputs){.button = button, .grounded = height == 0, .vy = speed});
        jump_send_physics(&jump, FRAME_SECONDS);

        timeline_state(jump_state_name(jump_current(&jump)));
        if (height > 0 && now % 100 == 0)
            timeline_action("gravity x%.1f  %*s", gravity_scale, 1 + (int)(height * 14), "o");
    }
}
