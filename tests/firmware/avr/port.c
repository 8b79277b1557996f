/* The port of the native driver for an ATmega328P under simavr, whose serial port never makes a sender wait. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "pawl_driver.h"

void pawl_driver_put(char character) { UDR0 = (uint8_t)character; }

int main(void) {
    UCSR0B = 1 << TXEN0;
    pawl_driver_run(pawl_driver_scenario(0));
    /* A sleep that nothing can end is how simavr is told to leave. */
    cli();
    sleep_cpu();
    return 0;
}
