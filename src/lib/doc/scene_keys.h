/* The scene's keys: what each may hold, and which stage uses it first. */
#ifndef LIB_DOC_SCENE_KEYS_H
#define LIB_DOC_SCENE_KEYS_H

#include "lib/keys/normalize.h"
#include "lib/keys/stage.h"

/* Returns the normal form, or NULL. Fill in the normalizer's folder, named_files and diag. */
json_t *scene_normalize(struct normalizer *normalizer, const json_t *scene);

/* The keys in the order in which they are checked, each with the stage that uses it first. */
int scene_key_count(void);
const char *scene_key_name(int index);
enum stage scene_key_user(int index);

#endif
