/* Ten seconds of a player casting a spell across a bad network. */
#include "peers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int argument(int argc, char **argv, int index, int otherwise, int most) {
    if (index >= argc) return otherwise;
    char *end;
    long value = strtol(argv[index], &end, 10);
    if (argc <= 4 && end != argv[index] && !*end && value >= 0 && value <= most) return (int)value;
    fprintf(stderr, "usage: prediction [SEED [DELAY [LOSS]]]\n  DELAY is 0 to 1000 ms each way, and LOSS 0 to 90%%\n");
    exit(2);
}

static void play(Server *server, Client *client, Link *up, Link *down) {
    Packet packet;
    for (int now = 1; client->confirmed_frame < FRAMES; now++) {
        if (client->frame < FRAMES) {
            bool button = now % 70 >= 30 && now % 70 < 36;
            client_step(client, button);
            link_send(up, now, &(Packet){.frame = client->frame, .button = button});
        }
        /* The server runs far enough behind for a frame's button to have arrived, unless it was lost. */
        while (link_receive(up, now, &packet)) server_receive(server, &packet);
        if (server->frame < FRAMES && now > up->delay + JITTER) server_step(server);
        link_send(down, now, &(Packet){.frame = server->frame, .save = save_of(&server->spell)});
        while (link_receive(down, now, &packet)) client_receive(client, &packet);
    }
}

static void print_save(const char *whose, const Save *save) {
    printf("%s's save: ", whose);
    for (size_t i = 0; i < save->size; i++) printf("%02x", save->bytes[i]);
    putchar('\n');
}

int main(int argc, char **argv) {
    static Server server;
    static Client client;
    uint32_t seed = (uint32_t)argument(argc, argv, 1, 1, INT32_MAX);
    Link up = {.delay = argument(argc, argv, 2, 100, MOST_DELAY * FRAME_MS) / FRAME_MS,
               .loss_percent = argument(argc, argv, 3, 20, 90),
               .random = seed + 1};
    Link down = {.delay = up.delay, .loss_percent = up.loss_percent, .random = seed + 2};
    server_start(&server, seed);
    client_start(&client);
    play(&server, &client, &up, &down);

    printf("\ninterruptions: %d\nrollbacks: %d\nrepeats held back: %d\n", server.interruptions, client.rollbacks,
           client.repeats_held_back);
    Save truth = save_of(&server.spell), copy = save_of(&client.spell);
    print_save("server", &truth);
    print_save("client", &copy);
    bool agree = truth.size == copy.size && memcmp(truth.bytes, copy.bytes, truth.size) == 0;
    puts(agree ? "They are the same, byte for byte." : "They differ.");
    return agree ? 0 : 1;
}
