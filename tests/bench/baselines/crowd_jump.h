/* crowd_jump.yaml as a switch. It takes one step a frame, which is all that the driver's speeds ask for. */
enum { GROUNDED, RISING, FALLING };
enum { TAKE_OFF, PEAK, LAND };

typedef struct {
    uint16_t calls[3];
    uint8_t state;
} entity;

static void spawn(entity *crowd, size_t count) {
    for (entity *e = crowd; e < crowd + count; e++) e->state = GROUNDED;
}

static void frame(entity *crowd, size_t count, const struct input *inputs, const float *vy) {
    for (entity *e = crowd; e < crowd + count; e++, vy++) {
        switch (e->state) {
        case GROUNDED:
            if (*vy > 0) {
                e->calls[TAKE_OFF]++;
                e->state = RISING;
            }
            break;
        case RISING:
            if (*vy <= 0) {
                e->calls[PEAK]++;
                e->state = FALLING;
            }
            break;
        case FALLING:
            if (*vy == 0) {
                e->calls[LAND]++;
                e->state = GROUNDED;
            }
            break;
        }
    }
}
