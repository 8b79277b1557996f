#include <stdio.h>

#include "toll_gate.pawl.h"

int main(void) {
    toll_gate_machine gate;
    toll_gate_start(&gate, NULL);
    int coins = 0;
    for (; toll_gate_in(&gate, TOLL_GATE_STATE_LOCKED); coins++) toll_gate_send_coin(&gate, 10);
    printf("%d coins buy %lu ms\n", coins, (unsigned long)toll_gate_next_deadline(&gate));
    return 0;
}
