/* The impulses that make a body bounce off, slide along or rest on what it touches. */
#ifndef SIMULATE_FIXED_IMPULSE_H
#define SIMULATE_FIXED_IMPULSE_H

#include "simulate/fixed/contact.h"

/*
 * Changes the body's speeds by Newton's law of restitution and Coulomb's of friction, and adds what
 * happened to `touch`. A contact that does not bounce holds the body up for the coming `time`.
 */
void impulses_apply(const struct world *world, const struct solid *solid,
                    const struct contact_list *contacts, real time, struct motion *motion,
                    struct touch *touch);

#endif
