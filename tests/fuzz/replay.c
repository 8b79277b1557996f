/* Stands in for libFuzzer: gives a target each file of the folders that are named. */
#include <dirent.h>

#include "base/files.h"
#include "base/input_limits.h"
#include "target.h"

static void replay(const char *folder, const char *name) {
    Arena arena = {0};
    Text input = {.arena = &arena};
    fprintf(stderr, "%s\n", name);
    require(file_read(string_format(&arena, "%s/%s", folder, name), MAX_FILE_BYTES, &input), "the input can be read");
    LLVMFuzzerTestOneInput(arena_copy(&arena, input.bytes, input.length), input.length);
    arena_free(&arena);
}

int main(int count, char **folders) {
    int replayed = 0;
    for (int i = 1; i < count; i++) {
        DIR *folder = opendir(folders[i]);
        if (!folder) return 1;
        for (const struct dirent *entry; (entry = readdir(folder));) {
            if (entry->d_name[0] == '.') continue;
            replay(folders[i], entry->d_name);
            replayed++;
        }
        closedir(folder);
    }
    require(replayed > 0, "there is something to replay");
    return 0;
}
