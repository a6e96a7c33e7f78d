/* The text strip's font: capitals, digits and punctuation. */
#ifndef LIB_VCS_FONT_H
#define LIB_VCS_FONT_H

#include <stdbool.h>

enum { GLYPH_WIDTH = 3, GLYPH_HEIGHT = 5, GLYPH_PITCH = 4 };

#define FONT_PUNCTUATION ". , : ; ! ? ' \" - + = / ( ) * # % & @ _ < > [ ] $ ^"

bool font_has(int character);

/* Column x of a glyph, from 0 to GLYPH_PITCH - 1. Bit 0 is the top row. */
int font_column(int character, int x);

#endif
