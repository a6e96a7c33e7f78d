/* --set and --seed, applied to a scene. */
#ifndef COMMON_SETTINGS_H
#define COMMON_SETTINGS_H

#include <jansson.h>

#include "common/diag.h"
#include "common/stage.h"

/* Changes a scene that is not yet normalized. A key may be a path, such as bodies[0].size. */
bool settings_apply(const struct settings *settings, json_t *scene, struct diag *diag);

/*
 * Refuses a setting that changed a key which a stage before `reader` has used. Both scenes are in
 * normal form; `parts` are those that the document holds.
 */
bool settings_check(const struct settings *settings, const json_t *before, const json_t *after,
                    unsigned parts, enum stage reader, struct diag *diag);

#endif
