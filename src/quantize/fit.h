/* Finds few arcs that stay inside a corridor. Every corridor has some: at worst, a jump a frame. */
#ifndef QUANTIZE_FIT_H
#define QUANTIZE_FIT_H

#include "quantize/corridor.h"

/* `frame_count` is the sprite's. The corridor has at least one frame. */
struct arcs fit_arcs(const struct corridor *corridor, const struct scene *scene, int frame_count,
                     int coarseness);

#endif
