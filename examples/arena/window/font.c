/* Capital letters of five dots by five, so that the game needs no font file. */
#include "canvas.h"

#include "map.h"

enum { ROWS = 5, PITCH = 6, PER_SHEET = 14 };

static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:-_><";
static const char *const sheets[][ROWS] = {
    {
        " ###  ####   #### ####  ##### #####  #### #   #  ###      # #   # #     #   # #   #",
        "#   # #   # #     #   # #     #     #     #   #   #       # #  #  #     ## ## ##  #",
        "##### ####  #     #   # ####  ####  #  ## #####   #       # ###   #     # # # # # #",
        "#   # #   # #     #   # #     #     #   # #   #   #   #   # #  #  #     #   # #  ##",
        "#   # ####   #### ####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #",
    },
    {
        " ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####  ###    #  ",
        "#   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  #  ##  ##  ",
        "#   # ####  # # # ####   ###    #   #   # #   # # # #   #     #     #   # # #   #  ",
        "#   # #     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #    ##  #   #  ",
        " ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   #####  ###   ### ",
    },
    {
        "####  ####  #  #  #####  ###  #####  ###   ###                           #       # ",
        "    #     # #  #  #     #         # #   # #   #         #                 #     #  ",
        " ###   ###  ##### ####  ####     #   ###   ####              ###           #   #   ",
        "#         #    #      # #   #   #   #   #     #         #                 #     #  ",
        "##### ####     #  ####   ###    #    ###   ###    #               #####  #       # ",
    },
};

static void draw_letter(const Canvas *canvas, Vec at, float dot, Ink fill, char letter) {
    const char *found = SDL_strchr(letters, SDL_toupper(letter));
    if (!found) return;
    int index = (int)(found - letters);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < PITCH - 1; column++)
            if (sheets[index / PER_SHEET][row][index % PER_SHEET * PITCH + column] == '#')
                canvas_box(canvas, along(at, (Vec){(float)column, (float)row}, dot), (Vec){dot, dot}, fill);
}

void canvas_text(const Canvas *canvas, Vec at, Align align, int dot, Ink fill, const char *format, ...) {
    char text[128];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    float size = (float)dot / TILE_PIXELS;
    float width = (float)(SDL_strlen(text) * PITCH - 1) * size;
    at.x = fmaxf(0, fminf(at.x - (float)align * width / 2, MAP_WIDTH - width)); /* whole, also beside a wall */
    for (const char *letter = text; *letter; letter++) {
        draw_letter(canvas, along(at, (Vec){1, 1}, size), size, ink(NIGHT, (float)fill.a / 255), *letter);
        draw_letter(canvas, at, size, fill, *letter);
        at.x += PITCH * size;
    }
}
