/* Where a body touches the blocks, and where it may be about to. */
#ifndef SIMULATE_FIXED_CONTACT_H
#define SIMULATE_FIXED_CONTACT_H

#include "simulate/engine.h"
#include "simulate/gap.h"

enum {
    TOUCH_HUNDREDTHS = 8, /* of a pixel: a narrower gap is a contact */
    MAX_CONTACTS = 64,
};

struct contact {
    struct vec arm;    /* from the body's centre */
    struct vec normal; /* from the block to the body */
    real gap;
};

struct contact_list {
    int count;
    struct contact items[MAX_CONTACTS];
};

struct surroundings {
    struct contact_list touching;
    struct contact_list leading; /* the corners that would close each gap first */
};

/* Looks at every gap narrower than `range`. */
void contacts_find(struct world *world, struct solid *solid, const struct motion *motion,
                   real range, struct surroundings *found);

#endif
