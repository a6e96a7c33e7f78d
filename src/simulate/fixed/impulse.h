/* The impulses that make bodies bounce off, slide along or rest on what they touch. */
#ifndef SIMULATE_FIXED_IMPULSE_H
#define SIMULATE_FIXED_IMPULSE_H

#include "simulate/fixed/contact.h"

/* Working memory. Start from {0}, and free the rows. */
struct impulse_solver {
    struct solver_row *rows;
    int capacity;
};

/*
 * Changes the bodies' speeds by Newton's law of restitution and Coulomb's of friction, and notes
 * who was pushed and how fast. A contact that does not bounce holds for the coming `time`.
 */
void impulses_apply(struct impulse_solver *solver, struct world *world,
                    const struct contact_sets *sets, real time);

#endif
