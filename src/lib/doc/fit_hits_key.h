/*
 * When a scene that leaves out "fit_hits" gets it. The key changes the frames a little, so it is
 * written into the scene: drops that search chose with it must keep it once they are listed.
 */
#ifndef LIB_DOC_FIT_HITS_KEY_H
#define LIB_DOC_FIT_HITS_KEY_H

#include <jansson.h>

/* For a scene in normal form that is yet to be quantized. `decided_keys` may be NULL. */
void imply_fit_hits(json_t *scene, json_t *decided_keys);

#endif
