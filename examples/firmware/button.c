/* Button A, which pulls its pin low. */
#include "board.h"
#include "nrf51.h"

bool button_is_down(void) { return !(GPIO_IN >> PIN_BUTTON_A & 1); }
