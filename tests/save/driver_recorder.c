#include "driver_recorder.h"

#include <stdio.h>
#include <stdlib.h>

#include "pawl_trace.h"

static void put(void *file, uint8_t byte) { fputc(byte, file); }

pawl_recorder *driver_recorder(void) {
    static pawl_recorder recorder;
    static FILE *file;
    if (!file) {
        const char *path = getenv("DUMP");
        file = path ? fopen(path, "wb") : NULL;
        if (!file) abort();
        pawl_recorder_stream(&recorder, put, file);
    }
    return &recorder;
}
