/* A document's scene without the clutter of its defaults, and with its files inlined. */
#ifndef LIB_DOC_GIVEN_SCENE_H
#define LIB_DOC_GIVEN_SCENE_H

#include <jansson.h>

/* The keys that the user gave, as doc_read noted them, and those that search decides. */
json_t *scene_as_given(const json_t *doc, const json_t *given_keys);

#endif
