/* regions.yaml as one switch on the event, with a field for each region: no status and no checks. */
#include "chart.h"

enum { NO_LEGS, STANDING, RUNNING, AIRBORNE };
enum { NO_ARMS, EMPTY, AIMING };
enum { NO_SHIELD, DOWN, UP };
enum { MOVE, HALT, JUMP, LAND, DRAW, HOLSTER, FIRE, GUARD, HIT, DIE, RESPAWN };

// clang-format off
void chart_start(machine *m, struct tally *t) {
    m->context = t;
    m->state = STANDING;
    m->arms = EMPTY;
    m->shield = DOWN;
}

void chart_send(machine *m, unsigned id) {
    struct tally *t = m->context;
    switch (id) {
    case MOVE:    if (m->state == STANDING) { start_steps(t); m->state = RUNNING; }  return;
    case HALT:    if (m->state == RUNNING)  { stop_steps(t);  m->state = STANDING; } return;
    case LAND:    if (m->state == AIRBORNE) { thud(t);        m->state = STANDING; } return;
    case DRAW:    if (m->arms == EMPTY)     { raise_gun(t);   m->arms = AIMING; }    return;
    case HOLSTER: if (m->arms == AIMING)    { lower_gun(t);   m->arms = EMPTY; }     return;
    case FIRE:    if (m->arms == AIMING)    shoot(t);                                return;
    case GUARD:   if (m->shield == DOWN)    { glow(t);        m->shield = UP; }      return;
    case JUMP:
        if (m->state == RUNNING) stop_steps(t);
        else if (m->state != STANDING) return;
        take_off(t);
        m->state = AIRBORNE;
        return;
    case HIT:
        if (m->state == RUNNING) { stop_steps(t); stagger(t); m->state = STANDING; }
        if (m->shield == UP)     { crack(t);                  m->shield = DOWN; }
        return;
    case DIE:
        if (m->state == NO_LEGS) return;
        if (m->arms == AIMING) lower_gun(t);
        if (m->state == RUNNING) stop_steps(t);
        fall(t);
        m->state = NO_LEGS;
        m->arms = NO_ARMS;
        m->shield = NO_SHIELD;
        return;
    case RESPAWN: if (m->state == NO_LEGS) chart_start(m, t); return;
    }
}
