/* Tells the user why a listed drop did not leave the field. */
#ifndef SIMULATE_EXPLAIN_H
#define SIMULATE_EXPLAIN_H

#include "simulate/simulate.h"

/* `result` names the scene's drops, and `fall` is that of the one that failed. Returns false. */
bool explain_failure(const struct scene *scene, const struct group_result *result,
                     const struct fall *fall, struct diag *diag);

#endif
