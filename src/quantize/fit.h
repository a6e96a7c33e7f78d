/* Finds few arcs that stay inside a corridor. Every corridor has some: at worst, a jump a frame. */
#ifndef QUANTIZE_FIT_H
#define QUANTIZE_FIT_H

#include "quantize/corridor.h"
#include "quantize/hit_cost.h"

struct fit_request {
    const struct corridor *corridor; /* of at least one frame */
    int frame_count;                 /* the sprite's */
    int coarseness;
    bool is_thorough;              /* four times the work saves one or two bytes in a hundred */
    const struct heard_hits *hits; /* if their bytes count too, or NULL */
};

struct arcs fit_arcs(const struct fit_request *request, const struct scene *scene);

#endif
