/* A document's parts as checked C values. It borrows from the document, so close it first. */
#ifndef COMMON_SHOW_H
#define COMMON_SHOW_H

#include "common/fall.h"
#include "common/scene.h"
#include "common/script.h"
#include "common/segment.h"
#include "common/separation.h"
#include "common/sprite.h"
#include "common/stage.h"

struct show {
    unsigned parts; /* those that were read */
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
 * Reads the scene, the `needed` parts, and those of the `wanted` parts that are there. Segments
 * bring the sprites with them; a separation or a script brings the segments. A needed part that is
 * missing is an error that names the stage to run. Call show_close after a failure too.
 */
bool show_open(struct show *show, json_t *doc, unsigned needed, unsigned wanted, struct diag *diag);
void show_close(struct show *show);

/* The drop that a segment came from, or NULL if the scene no longer lists it. */
const struct drop *show_drop_of(const struct show *show, int segment);

#endif
