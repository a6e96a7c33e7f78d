/* --set and --seed, applied to a scene. */
#ifndef COMMON_SETTINGS_H
#define COMMON_SETTINGS_H

#include <jansson.h>

#include "common/diag.h"
#include "common/stage.h"
#include "common/uses.h"

/* Changes a scene that is not yet normalized. A key may be a path, such as bodies[0].size. */
bool settings_apply(const struct settings *settings, json_t *scene, struct diag *diag);

/* Refuses the settings, since they would change something that a stage has used. Returns false. */
bool settings_refuse(const struct settings *settings, const struct stale_use *stale,
                     struct diag *diag);

#endif
