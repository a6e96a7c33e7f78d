/* Where a body touches the blocks or another body, and where it may be about to. */
#ifndef SIMULATE_FIXED_CONTACT_H
#define SIMULATE_FIXED_CONTACT_H

#include "simulate/world.h"

enum {
    TOUCH_HUNDREDTHS = 8, /* of a pixel: a narrower gap is a contact */
    MAX_CONTACTS = 64,
};

struct contact_point {
    struct vec arm;    /* from the body's centre */
    struct vec normal; /* towards the body */
    real gap;
};

struct contact_list {
    int count;
    struct contact_point items[MAX_CONTACTS];
};

/* Of a body with one other body, or with all the blocks. */
struct contact_set {
    struct moving_body *body;
    struct moving_body *other; /* NULL for the blocks */
    struct contact_list touching;
    struct contact_list leading; /* the corners that would close each gap first */
};

/* Start from {0}, and free the items. */
struct contact_sets {
    struct contact_set *items;
    int count, capacity;
};

/* Looks at every gap that the bodies could close if each moved by `stride`. Pairs come first. */
void contacts_find(struct moving_body *const *bodies, int count, real stride,
                   struct contact_sets *found);

/* The point's arm from the centre of the set's other body. */
static inline struct vec contact_other_arm(const struct contact_set *set,
                                           const struct contact_point *point)
{
    return vec_add(point->arm, vec_sub(set->body->motion.position, set->other->motion.position));
}

#endif
