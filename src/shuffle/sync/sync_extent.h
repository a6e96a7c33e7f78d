/* The room that a show with "sync" has. search asks too, and so plans for the very same show. */
#ifndef SHUFFLE_SYNC_SYNC_EXTENT_H
#define SHUFFLE_SYNC_SYNC_EXTENT_H

#include "lib/show/show.h"

struct sync_extent {
    int length; /* exact: the beats must be known before anything is launched */
    int slots;  /* bodies in flight at once, in view or not */
};

/* `bodies` is the number of falls that must each be played. */
struct sync_extent sync_extent_of(const struct show *show, int bodies);

#endif
