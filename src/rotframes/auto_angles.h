/* Bodies whose "angles" are "auto" get the most, up to 64, that the kernel has room for. */
#ifndef ROTFRAMES_AUTO_ANGLES_H
#define ROTFRAMES_AUTO_ANGLES_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/scene/scene.h"

/* Puts a number in each such body of a scene in normal form, and warns if it is less than 64. */
void auto_angles_settle(json_t *scene, struct diag *diag);

/* The most angles, up to 64, that all bodies can have beside that much motion; 0 if not even 4. */
int auto_angles_for_all(const struct scene *scene, int motion_bytes);

#endif
