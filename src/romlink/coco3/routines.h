/* The code that draws and erases poses and tiles: compiling it, and giving it room. */
#ifndef ROMLINK_COCO3_ROUTINES_H
#define ROMLINK_COCO3_ROUTINES_H

#include "romlink/coco3/poses.h"
#include "romlink/coco3/timing.h"

/* Compiles each stencil once, however many pictures and attempts at a layout ask for it. */
struct code_cache {
    json_t *numbers; /* by the stencil's bytes, as text */
    struct routine *routines;
    int count;
};

struct placed_routine {
    struct far_address at;
    int cycles;
};

struct routine_pair {
    struct placed_routine draw, erase;
};

struct routines {
    struct routine_pair *poses; /* as in struct poses */
    struct routine_pair tiles[1 + MOST_TILES];
    int compiled_count; /* of the ranked poses; the general routine has the others */
    int compiled_bytes, general_bytes, tile_bytes;
};

struct routines_request {
    const struct poses *poses;
    const struct scenery *scenery;
    const struct assembly *player;
    const struct timing *timing;
    struct code_cache *cache;
    int budget; /* poses are compiled, the most used first, until they have taken this many bytes */
};

void routines_place(struct routines *routines, const struct routines_request *request,
                    struct ram *ram);
void routines_free(struct routines *routines);
void code_cache_free(struct code_cache *cache);

#endif
