/* The two ends. Both run the same machine on the same frames; the server's is the truth. */
#ifndef PREDICTION_PEERS_H
#define PREDICTION_PEERS_H

#include "link.h"

enum { FRAME_MS = 20, FRAMES = 500 };

typedef enum Effect { EFFECT_CHANT, EFFECT_FIREBALL, EFFECT_COUNT } Effect;

typedef struct Server {
    spell_machine spell;
    int frame; /* the last one simulated */
    bool heard[FRAMES + 1], buttons[FRAMES + 1];
    uint32_t random;
    int interruptions;
} Server;

typedef struct Client {
    spell_machine spell;
    int frame, confirmed_frame;
    bool buttons[FRAMES + 1];
    Save predictions[FRAMES + 1];
    uint16_t last_cast_played[EFFECT_COUNT];
    int rollbacks, repeats_held_back;
} Client;

void server_start(Server *server, uint32_t seed);
void server_receive(Server *server, const Packet *packet);
void server_step(Server *server);

void client_start(Client *client);
void client_receive(Client *client, const Packet *packet);
void client_step(Client *client, bool button);

static inline Save save_of(const spell_machine *spell) {
    Save save = {0};
    save.size = spell_save(spell, save.bytes, sizeof save.bytes);
    return save;
}

#endif
