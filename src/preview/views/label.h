/* Lettering for the views. Anything but printable ASCII shows as a question mark. */
#ifndef PREVIEW_VIEWS_LABEL_H
#define PREVIEW_VIEWS_LABEL_H

#include "preview/views/drawing.h"

/* A letter's cell, spacing and descender included, as it is drawn. */
enum { LETTER_WIDTH = 12, LETTER_HEIGHT = 18 };

enum align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

/* `at` is the top of the text, at its left end, middle or right end. Returns its width. */
int label_draw(struct drawing *drawing, struct point at, enum align align, uint32_t rgb,
               const char *format, ...) DIAG_FORMAT(5);

/* The width of a whole number that is not negative. */
int label_number_width(int number);

#endif
