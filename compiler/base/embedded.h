/* Files that embed.py has built into the program. */
#ifndef PAWL_BASE_EMBEDDED_H
#define PAWL_BASE_EMBEDDED_H

#include <stddef.h>

/* A list of these ends with one whose name is NULL. */
typedef struct EmbeddedFile {
    const char *name;  /* without its folder */
    const char *bytes; /* terminated */
    size_t length;
} EmbeddedFile;

#endif
