#include "base/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static int least(int a, int b) { return a < b ? a : b; }

static bool alike(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* A slip is a letter added, lost, changed, or swapped with its neighbour. Case costs nothing. */
static int count_slips(const char *a, int a_length, const char *b, int b_length) {
    int slips[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (!i || !j) {
                slips[i][j] = i + j;
                continue;
            }
            int best = least(slips[i - 1][j], slips[i][j - 1]) + 1;
            best = least(best, slips[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = least(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[a_length][b_length]; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): no length is negative
}

const char *nearest_name(const char *word, Strings names) {
    if (strlen(word) > LONGEST_WORD) return NULL;
    int length = (int)strlen(word), allowed = (length + 2) / 3;
    const char *nearest = NULL;
    EACH (const char, name, names) {
        int other = (int)strlen(name);
        if (other > LONGEST_WORD || abs(other - length) > allowed) continue;
        int slips = count_slips(word, length, name, other);
        if (slips > allowed || (slips >= length && slips >= other)) continue;
        nearest = name;
        allowed = slips - 1;
    }
    return nearest;
}
