/* The registers of the nRF51822 that this firmware uses, and the pins of the first BBC micro:bit. */
#ifndef NRF51_H
#define NRF51_H

#include <stdint.h>

/* NOLINTNEXTLINE(performance-no-int-to-ptr): a register has nothing but its address */
static inline volatile uint32_t *register_at(uintptr_t address) { return (volatile uint32_t *)address; }

#define NVIC_ENABLE (*register_at(0xe000e100))
enum { TIMER_IRQ = 8 };

#define UART_START_TX (*register_at(0x40002008))
#define UART_TX_READY (*register_at(0x4000211c))
#define UART_ENABLE (*register_at(0x40002500))
#define UART_TX_PIN (*register_at(0x4000250c))
#define UART_TX (*register_at(0x4000251c))
#define UART_BAUD_RATE (*register_at(0x40002524))
enum { UART_ENABLED = 4, UART_BAUD_115200 = 0x01d7e000 };

#define TIMER_START (*register_at(0x40008000))
#define TIMER_CAPTURE register_at(0x40008040) /* these three have an entry for each channel */
#define TIMER_MATCHED register_at(0x40008140)
#define TIMER_COMPARE register_at(0x40008540)
#define TIMER_INTERRUPT_SET (*register_at(0x40008304))
#define TIMER_BIT_MODE (*register_at(0x40008508))
#define TIMER_PRESCALER (*register_at(0x40008510))
enum { TIMER_32_BITS = 3, TIMER_1_MHZ = 4, TIMER_CHANNEL_0_INTERRUPT = 1 << 16 };

#define GPIO_SET (*register_at(0x50000508))
#define GPIO_CLEAR (*register_at(0x5000050c))
#define GPIO_IN (*register_at(0x50000510))
#define GPIO_CONFIGURE register_at(0x50000700) /* an entry for each pin */
enum { GPIO_OUTPUT = 1, GPIO_INPUT_PULLED_UP = 3 << 2 };

enum { PIN_LED_COLUMN = 4, PIN_LED_ROW = 13, PIN_BUTTON_A = 17, PIN_SERIAL_TX = 24 };

#endif
