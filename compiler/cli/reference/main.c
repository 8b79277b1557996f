#include <stdio.h>

#include "cli/reference/reference.h"

int main(int count, char **arguments) {
    Arena arena = {0};
    Text text = {.arena = &arena};
    const char *wanted = count == 2 ? arguments[1] : "";
    if (string_equal(wanted, "man")) write_manual_page(&text);
    if (string_equal(wanted, "bash")) write_bash_completion(&text);
    if (string_equal(wanted, "zsh")) write_zsh_completion(&text);
    if (text.length == 0) fputs("Usage: pawl-reference man|bash|zsh\n", stderr);
    bool written = text.length > 0 && fputs(text.bytes, stdout) >= 0 && fflush(stdout) == 0;
    arena_free(&arena);
    return written ? EXIT_FINE : EXIT_TROUBLE;
}
