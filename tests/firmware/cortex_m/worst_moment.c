/* Linked into the example, around its test for an empty mailbox. The last time that says yes before the first press, it
   waits for the press: the post then comes at the one moment at which a careless sleep would miss it. */
#include <stdbool.h>
#include <stdint.h>

uint32_t board_now(void);
bool really_empty(const void *mailbox) __asm__("__real_lamp_mailbox_is_empty");
bool slowly_empty(const void *mailbox) __asm__("__wrap_lamp_mailbox_is_empty");

enum { SAMPLE_TICKS = 10, FIRST_PRESS = 100 };

bool slowly_empty(const void *mailbox) {
    bool is_empty = really_empty(mailbox);
    if (is_empty && board_now() >= FIRST_PRESS - SAMPLE_TICKS)
        while (board_now() < FIRST_PRESS) continue;
    return is_empty;
}
