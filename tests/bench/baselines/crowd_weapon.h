/* crowd_weapon.yaml as games usually write it: an array of structs, a switch and a countdown. */
enum { IDLE, WINDUP, FIRING, COOLDOWN, RELOADING };
enum { SHOOT, REFILL };
enum { MAGAZINE = 12 };

typedef struct {
    uint16_t calls[3];
    uint8_t ammo, state;
    int32_t left;
} entity;

static void spawn(entity *crowd, size_t count) {
    for (entity *e = crowd; e < crowd + count; e++) e->ammo = MAGAZINE;
}

static inline void shoot_or_reload(entity *e) {
    if (e->ammo) {
        e->ammo--;
        e->calls[SHOOT]++;
        e->state = FIRING;
        e->left += 100;
    } else {
        e->state = RELOADING;
        e->left += 1500;
    }
}

static void frame(entity *crowd, size_t count, const struct input *inputs, const float *vy) {
    for (const struct input *in = inputs; in < inputs + count / 100; in++) {
        entity *e = &crowd[in->who];
        if (in->pressed) {
            if (e->state == IDLE) {
                e->state = WINDUP;
                e->left = 300;
            }
        } else if (e->state == WINDUP)
            e->state = IDLE;
        else if (e->state == FIRING) {
            e->state = COOLDOWN;
            e->left = 500;
        }
    }
    for (entity *e = crowd; e < crowd + count; e++) {
        switch (e->state) {
        case IDLE: break;
        case WINDUP:
            if ((e->left -= DT) <= 0) shoot_or_reload(e);
            break;
        case FIRING:
            if ((e->left -= DT) <= 0) shoot_or_reload(e);
            break;
        case COOLDOWN:
            if ((e->left -= DT) <= 0) e->state = IDLE;
            break;
        case RELOADING:
            if ((e->left -= DT) <= 0) {
                e->ammo = MAGAZINE;
                e->calls[REFILL]++;
                e->state = IDLE;
            }
            break;
        }
    }
}
