#include "startup.h"

#include <stdint.h>

/* From cortex_m.ld. */
extern uint32_t data_image[], data_start[], data_end[], bss_end[];
extern volatile uint32_t reset_control;

int main(void);

void system_reset(void) {
    reset_control = 0x05fa0004; /* the key, and SYSRESETREQ */
    for (;;) continue;
}

static void on_reset(void) {
    const uint32_t *from = data_image;
    for (uint32_t *to = data_start; to != data_end; to++) *to = *from++;
    for (uint32_t *to = data_end; to != bss_end; to++) *to = 0;
    main();
    system_reset();
}

/* Reset, NMI and hard fault. The others are not enabled. */
__attribute__((section(".vectors.core"), used)) static const Handler core_vectors[15] = {on_reset, system_reset,
                                                                                         system_reset};
