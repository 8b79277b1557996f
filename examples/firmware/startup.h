/* What any Cortex-M needs before and after main. */
#ifndef STARTUP_H
#define STARTUP_H

typedef void (*Handler)(void);

/* The handlers of a device's interrupts, by number. */
#define DEVICE_VECTORS __attribute__((section(".vectors.device"), used)) static const Handler device_vectors[]

_Noreturn void system_reset(void);

#endif
