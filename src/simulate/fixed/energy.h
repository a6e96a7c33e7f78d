/*
 * Keeps the fixed engine from adding energy.
 *
 * Newton's restitution with friction, or at several points at once, can make some. So each body
 * has a limit: the least energy that it has had. Bodies that push each other pool their limits.
 */
#ifndef SIMULATE_FIXED_ENERGY_H
#define SIMULATE_FIXED_ENERGY_H

#include "simulate/world.h"

/* Twice the kinetic and potential energy, for a mass of 1. */
real body_energy(const struct world *world, const struct moving_body *body);

/*
 * Slows those of the bodies that were pushed until they are within their limits. `hop` is the
 * speed by which a contact may hold a body up against gravity, which is not counted.
 */
void energy_remove_excess(const struct world *world, struct moving_body *const *bodies, int count,
                          real hop);

#endif
