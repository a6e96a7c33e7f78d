/* Turns falls into segments: whole pixels and rotation steps, within the scene's tolerance. */
#ifndef QUANTIZE_QUANTIZE_H
#define QUANTIZE_QUANTIZE_H

#include "lib/show/show.h"
#include "quantize/arcs.h"

/*
 * Makes the segment of one fall, packed form included; segment->fall is left 0. Returns false if
 * the body is never visible.
 */
bool quantize_fall(const struct scene *scene, const struct sprite *sprite, const struct fall *fall,
                   struct segment *segment);

/* As quantize_fall, but it rounds each pose and packs nothing, which is far quicker. */
bool quantize_roughly(const struct scene *scene, const struct sprite *sprite,
                      const struct fall *fall, struct segment *segment);

/* The furthest that a frame lies from its pose, in pixels or rotation steps. */
double quantize_error(const struct scene *scene, const struct sprite *sprite,
                      const struct fall *fall, const struct segment *segment);

/* Arcs that fly exactly a segment's frames: its packed form if that will do, or else new ones. */
struct arcs quantize_arcs(const struct scene *scene, const struct sprite *sprite,
                          const struct segment *segment, int coarseness);

/* Adds "segments", and "sprites" if they are missing or stale. */
bool quantize_add_segments(json_t *doc, struct diag *diag);

#endif
