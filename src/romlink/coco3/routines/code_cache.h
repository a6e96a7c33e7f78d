/* Compiles each stencil once, however many pictures and attempts at a layout ask for it. */
#ifndef ROMLINK_COCO3_ROUTINES_CODE_CACHE_H
#define ROMLINK_COCO3_ROUTINES_CODE_CACHE_H

#include <jansson.h>

#include "spritec/compiler.h"

/* Start from {0}. */
struct code_cache {
    json_t *numbers; /* by the stencil's bytes, as text */
    struct routine *routines;
    int count;
};

/*
 * Both return an index into cache->routines. These are straight-line code with neither a call nor
 * a return, and start with Y at the stencil's top left. A saving draw is followed by its erase.
 */
int code_for_draw(struct code_cache *cache, const struct stencil *stencil);
int code_for_saving(struct code_cache *cache, const struct stencil *stencil);

void code_cache_free(struct code_cache *cache);

#endif
