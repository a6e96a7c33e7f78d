/* The code that draws and erases poses and tiles, compiled or general, and its place in memory. */
#ifndef ROMLINK_COCO3_ROUTINES_ROUTINES_H
#define ROMLINK_COCO3_ROUTINES_ROUTINES_H

#include "romlink/coco3/pace/player_timing.h"
#include "romlink/coco3/plan/poses.h"
#include "romlink/coco3/routines/code_cache.h"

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
    int unmasked_count; /* of the optional poses; they count in compiled_bytes */
    int compiled_bytes, general_bytes, tile_bytes;
};

struct routines_request {
    const struct poses *poses;
    const struct scenery *scenery;
    const struct assembly *player;
    const struct player_timing *timing;
    struct code_cache *cache;
    bool wants_unmasked; /* the optional poses are compiled too, if the budget lasts */
    int budget; /* poses are compiled, the most used first, until they have taken this many bytes */
};

void routines_place(struct routines *routines, const struct routines_request *request,
                    struct ram *ram);
void routines_free(struct routines *routines);

#endif
