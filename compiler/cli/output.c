#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#include "base/files.h"
#include "cli/console.h"
#include "cli/system.h"

#ifndef O_BINARY
#define O_BINARY 0
#endif

/* A file on its way. Without a temporary it needs no renaming. */
typedef struct Staged {
    const char *temporary, *target;
} Staged;

/* What goes wrong here is left for the write to report. */
static void make_folders_above(Arena *arena, const char *path) {
    for (const char *at = path + 1; at < path_name(path); at++)
        if (*at == '/' || *at == '\\') make_folder(string_copy(arena, path, (size_t)(at - path)), false);
}

static bool holds_already(Arena *arena, const char *path, const char *text) {
    Text old = {.arena = arena};
    size_t length = strlen(text);
    return file_read(path, length, &old) && old.length == length && memcmp(text_string(&old), text, length) == 0;
}

static bool write_and_close(int descriptor, const char *text) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file) return false;
    bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

/* Its name is hidden, and matches no pattern for sources, in case a kill leaves it behind. */
static int open_temporary(Arena *arena, Staged *staged, int number, int mode) {
    for (int attempt = 0;; attempt++) {
        const char *name = string_format(arena, ".pawl-%ld-%d-%d.tmp", (long)getpid(), number, attempt);
        const char *path = path_beside(arena, staged->target, name);
        int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, mode);
        if (descriptor >= 0) staged->temporary = path;
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

static bool stage(Arena *arena, OutputFile file, int number, Staged *staged) {
    struct stat old;
    bool exists = stat(file.path, &old) == 0;
    /* A device or a pipe is written to, not replaced; and for a folder this gives the right error. */
    if (exists && !S_ISREG(old.st_mode)) return write_and_close(open(file.path, O_WRONLY | O_BINARY), file.text);
    if (exists && holds_already(arena, file.path, file.text)) return true;
    if (!exists) make_folders_above(arena, file.path);
    staged->target = exists ? resolve_links(arena, file.path) : file.path;
    return write_and_close(open_temporary(arena, staged, number, exists ? (int)(old.st_mode & 0777) : 0666), file.text);
}

static bool commit(OutputFile file, Staged *staged) {
    if (!staged->temporary) return !file.renew || utime(file.path, NULL) == 0;
    if (!replace_file(staged->temporary, staged->target)) return false;
    staged->temporary = NULL;
    return true;
}

/* The place of the file that failed, with errno set, or -1. */
static int stage_and_commit(Arena *arena, OutputFiles files, Staged *staged) {
    for (int i = 0; i < files.count; i++)
        if (!stage(arena, files.items[i], i, &staged[i])) return i;
    for (int i = 0; i < files.count; i++)
        if (!commit(files.items[i], &staged[i])) return i;
    return -1;
}

ExitStatus write_files(Arena *arena, OutputFiles files) {
    Staged *staged = NEW_ARRAY(arena, Staged, files.count);
    hold_interrupts();
    int failed = stage_and_commit(arena, files, staged);
    ExitStatus status = EXIT_FINE;
    if (failed >= 0) status = complain("cannot write `%s`: %s", files.items[failed].path, strerror(errno));
    for (int i = 0; i < files.count; i++)
        if (staged[i].temporary) remove(staged[i].temporary);
    release_interrupts();
    return status;
}

ExitStatus write_output(Arena *arena, const char *path, const char *text) {
    if (path && !string_equal(path, "-")) {
        OutputFile file = {.path = path, .text = text};
        return write_files(arena, (OutputFiles){.items = &file, .count = 1});
    }
    /* main reports a write that failed. */
    fputs(text, stdout);
    return EXIT_FINE;
}

bool check_not_a_spec(const char *path) {
    bool is_spec = path && (string_ends_with(path, ".yaml") || string_ends_with(path, ".yml"));
    if (is_spec) complain("`%s` is given as a file to write, but is named like a spec", path);
    return !is_spec;
}
