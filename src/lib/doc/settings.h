/* --set and --seed, applied to a scene. */
#ifndef LIB_DOC_SETTINGS_H
#define LIB_DOC_SETTINGS_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/doc/digests.h"
#include "lib/keys/stage.h"

/* Changes a scene that is not yet normalized. A key may be a path, such as bodies[0].size. */
bool settings_apply(const struct settings *settings, json_t *scene, struct diag *diag);

/* Refuses the settings, since they would change something that a stage has used. Returns false. */
bool settings_refuse(const struct settings *settings, const struct stale_key *stale,
                     struct diag *diag);

#endif
