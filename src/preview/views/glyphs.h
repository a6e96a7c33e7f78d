/* The font of the views' labels. */
#ifndef PREVIEW_VIEWS_GLYPHS_H
#define PREVIEW_VIEWS_GLYPHS_H

#include <stdbool.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 9 };

bool glyph_is_lit(char letter, int x, int y);

#endif
