/* From a picture to pixel art: what is background, and which 16 colours stay. */
#ifndef LIB_ART_ART_IMPORT_H
#define LIB_ART_ART_IMPORT_H

#include "lib/art/art.h"
#include "lib/art/png_file.h"

/* Makes the plain background of a figure transparent, unless some of it already is. */
void art_clear_background(struct image *image, const struct place *at, struct diag *diag);

/*
 * Keeps the colours as they are if they fit a palette, and otherwise takes the console's nearest.
 * Returns how many of those, the rarest, had to give way to others.
 */
int art_import_colors(const struct image *image, const struct palette *console, struct art *art);

#endif
