/* A document's sections as checked C values. It borrows from the document, so close it first. */
#ifndef LIB_SHOW_SHOW_H
#define LIB_SHOW_SHOW_H

#include "lib/art/sprite.h"
#include "lib/keys/stage.h"
#include "lib/scene/scene.h"
#include "lib/show/fall.h"
#include "lib/show/script.h"
#include "lib/show/segment.h"
#include "lib/show/separation.h"

struct show {
    unsigned sections; /* those that were read */
    struct scene scene;
    struct fall *falls;
    int fall_count;
    struct sprite *sprites; /* one for each body */
    struct segment *segments;
    int segment_count;
    struct separation separation;
    struct script script;
};

/*
 * Reads the scene, the `needed` sections, and those of the `wanted` sections that are there.
 * Segments bring the sprites with them; a separation or a script brings the segments. A needed
 * section that is missing is an error that names the stage to run. Call show_close after a failure
 * too.
 */
bool show_open(struct show *show, json_t *doc, unsigned needed, unsigned wanted, struct diag *diag);
void show_close(struct show *show);

/* The drop that a segment came from, or NULL if the scene no longer lists it. */
static inline const struct drop *show_drop_of(const struct show *show, int segment)
{
    int drop = show->segments[segment].drop;
    return drop < show->scene.drop_count ? &show->scene.drops[drop] : NULL;
}

/* The fall that a segment came from, or NULL if the show does not hold it. */
const struct fall *show_fall_of(const struct show *show, int segment);

/*
 * Reads into show->script. What a script written by hand may leave out follows from the rest:
 * "loop" from the scene, "length" from the entries, and colours from script_color_entries.
 */
bool script_read(const json_t *json, const struct place *at, struct show *show, struct diag *diag);

/* Reads the first `count` entries alone, as a script that is still to be finished. */
bool script_read_start(const json_t *json, const struct place *at, const struct show *show,
                       int count, struct script *script, struct diag *diag);

/* Gives each entry whose colour is NO_COLOR its drop's or its body's next colour in turn. */
void script_color_entries(const struct show *show, struct script *script);

#endif
