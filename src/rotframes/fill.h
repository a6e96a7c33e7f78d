/* Paints boxes, circles and polygons: a pixel is lit if its centre is inside. */
#ifndef ROTFRAMES_FILL_H
#define ROTFRAMES_FILL_H

#include "rotframes/canvas.h"

void fill_shape(struct canvas *canvas, const struct shape *shape);

#endif
