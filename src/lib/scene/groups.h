/* The rules for drops that name a group. */
#ifndef LIB_SCENE_GROUPS_H
#define LIB_SCENE_GROUPS_H

#include "lib/keys/normalize.h"

/* For "group": a name. A whole number serves as one, since that is what jq's ranges give. */
normalize_rule group_name_rule;

/* Checks the groups of a list of drops that are each in normal form. */
bool groups_check(const json_t *drops, const struct place *at, struct diag *diag);

/* Whether any drop of a scene in normal form is in a group. */
bool groups_are_used(const json_t *scene);

#endif
