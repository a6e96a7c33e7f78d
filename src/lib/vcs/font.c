#include "lib/vcs/font.h"

#include <string.h>

#include "lib/base/memory.h"

/* Each sheet draws its characters side by side. */
static const struct sheet {
    const char *characters;
    const char *rows[GLYPH_HEIGHT];
} sheets[] = {
    {"ABCDEFGHIJKLMNOPQRSTU",
     {".#. ##. .## ##. ### ### .## #.# ### .## #.# #.. #.# ### .#. ##. .#. ##. .## ### #.#",
      "#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ### #.# #.# #.# #.# #.# #.. .#. #.#",
      "### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. ### #.# #.# ##. #.# ##. .#. .#. #.#",
      "#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #.# #.# #.# #.. ##. #.# ..# .#. #.#",
      "#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #.# #.# .#. #.. .## #.# ##. .#. .##"}},
    {"VWXYZ0123456789 .,:;!",
     {"#.# #.# #.# #.# ### ### .#. ##. ### #.. ### .## ### ### ### ... ... ... ... ... .#.",
      "#.# #.# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... ... ... .#. .#. .#.",
      "#.# ### .#. .## .#. #.# .#. .#. .## ### ### ### .#. ### ### ... ... ... ... ... .#.",
      ".#. ### #.# ..# #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ... ... .#. .#. .#. ...",
      ".#. #.# #.# ##. ### ### ### ### ### ..# ##. ### .#. ### ##. ... .#. #.. ... #.. .#."}},
    {"?'\"-+=/()*#%&@_<>[]$^",
     {"##. .#. #.# ... ... ... ..# ..# #.. ... #.# #.# .#. .#. ... ..# #.. .## ##. .## .#.",
      "..# .#. #.# ... .#. ### ..# .#. .#. #.# ### ..# #.. #.# ... .#. .#. .#. .#. ##. #.#",
      ".#. ... ... ### ### ... .#. .#. .#. .#. #.# .#. .## ### ... #.. ..# .#. .#. .#. ...",
      "... ... ... ... .#. ### #.. .#. .#. #.# ### #.. #.# #.. ... .#. .#. .#. .#. .## ...",
      ".#. ... ... ... ... ... #.. ..# #.. ... #.# #.# .## .## ### ..# #.. .## ##. ##. ..."}},
};

/* Sets *index to the character's place on the sheet that has it. */
static const struct sheet *find(int character, int *index)
{
    for (int i = 0; i < COUNT_OF(sheets) && character > 0 && character <= '~'; i++) {
        const char *found = strchr(sheets[i].characters, character);
        if (found) {
            *index = (int)(found - sheets[i].characters);
            return &sheets[i];
        }
    }
    return NULL;
}

bool font_has(int character)
{
    int index;
    return find(character, &index) != NULL;
}

int font_column(int character, int x)
{
    int index = 0, bits = 0;
    const struct sheet *sheet = find(character, &index);
    for (int y = 0; sheet && x < GLYPH_WIDTH && y < GLYPH_HEIGHT; y++)
        bits |= (sheet->rows[y][index * GLYPH_PITCH + x] == '#') << y;
    return bits;
}
