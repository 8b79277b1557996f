#include "link.h"

void link_send(Link *link, int now, const Packet *packet) {
    if ((int)pawl_draw(&link->random, 99) < link->loss_percent) return;
    link->in_flight[link->count].arrival = now + link->delay + (int)pawl_draw(&link->random, JITTER);
    link->in_flight[link->count++].packet = *packet;
}

bool link_receive(Link *link, int now, Packet *packet) {
    for (int i = 0; i < link->count; i++) {
        if (link->in_flight[i].arrival > now) continue;
        *packet = link->in_flight[i].packet;
        link->in_flight[i] = link->in_flight[--link->count];
        return true;
    }
    return false;
}
