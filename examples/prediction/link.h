/* One direction of a network that delays packets, reorders them and loses some. Time is in frames. */
#ifndef PREDICTION_LINK_H
#define PREDICTION_LINK_H

#include "spell.pawl.h"

enum { MOST_DELAY = 50, JITTER = 1 };

typedef struct Save {
    size_t size;
    uint8_t bytes[SPELL_SAVE_SIZE];
} Save;

/* The client sends its button at a frame. The server sends its machine as it was after a frame. */
typedef struct Packet {
    int frame;
    bool button;
    Save save;
} Packet;

typedef struct Link {
    int delay, loss_percent;
    uint32_t random;
    int count;
    struct {
        int arrival;
        Packet packet;
    } in_flight[MOST_DELAY + JITTER + 2];
} Link;

/* At most one packet a frame is sent, and all that have arrived are received on every frame. */
void link_send(Link *link, int now, const Packet *packet);
bool link_receive(Link *link, int now, Packet *packet);

#endif
