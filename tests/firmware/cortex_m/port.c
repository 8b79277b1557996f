/* The port of the native driver for a Cortex-M under QEMU. It prints by semihosting. */
#include "pawl_driver.h"

enum { SEMIHOSTING_WRITE_TEXT = 4 };

static char line[256];
static size_t length;

void pawl_driver_put(char character) {
    line[length++] = character;
    if (character != '\n' && length + 1 < sizeof line) return;
    line[length] = '\0';
    length = 0;
    __asm__ volatile("movs r0, %0\n\tmov r1, %1\n\tbkpt 0xab" ::"I"(SEMIHOSTING_WRITE_TEXT), "r"(line)
                     : "r0", "r1", "cc", "memory");
}

int main(void) {
#ifdef __ARM_FP
    /* The FPU is off until CPACR grants access to coprocessors 10 and 11. */
    __asm__ volatile("str %1, [%0]\n\tdsb\n\tisb" ::"r"(0xe000ed88), "r"(0xf << 20) : "memory");
#endif
    pawl_driver_run(pawl_driver_scenario(0));
    return 0;
}
