/* Finds the name that a mistyped word was meant to be. */
#ifndef PAWL_BASE_SPELLING_H
#define PAWL_BASE_SPELLING_H

#include "base/vector.h"

/* The first of the nearest names, or NULL if none is within about one slip for every three letters. */
const char *nearest_name(const char *word, Strings names);

#endif
