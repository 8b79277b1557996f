#include "demo.h"

#include <stdio.h>

int main(void) {
    printf("pawl turned three YAML files into C as this program was built. Here they run, in frames of %d ms.\n",
           FRAME_MS);
    play_weapon();
    play_jump();
    play_boss();
    puts("\nChange a number in one of those files and run scripts/demo again. scripts/demo --arena is a whole game.");
    return 0;
}
