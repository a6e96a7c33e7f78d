/* All that the page needs to draw and edit a scene, so that it need know no rule itself. */
#ifndef PEGFALL_STUDIO_SCENE_FACTS_H
#define PEGFALL_STUDIO_SCENE_FACTS_H

#include <jansson.h>

/* Of a part, or of an ordinary document: PartFacts in web/src/core/protocol.ts. */
json_t *scene_facts(const json_t *part);

/* The keys that belong beside "parts", and never in one. */
json_t *scene_facts_cartridge_keys(void);

#endif
