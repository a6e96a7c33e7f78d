/*
 * How long one segment must wait before it may follow another.
 *
 * A delay is the least number of frames at which the follower is clear of the leader, and is so
 * at every longer delay too: shuffle may launch a body late. Nothing here prints or exits.
 */
#ifndef SEPMATRIX_SEPMATRIX_H
#define SEPMATRIX_SEPMATRIX_H

#include "lib/show/show.h"

/* Segments in the form that the kernel's rule compares quickest. It borrows scene and sprites. */
struct tracks;

struct tracks *tracks_new(const struct scene *scene, const struct sprite *sprites);
void tracks_free(struct tracks *tracks);

/* Returns the new track's number, counting from 0. The segment is not needed afterwards. */
int tracks_add(struct tracks *tracks, const struct segment *segment);
void tracks_remove_last(struct tracks *tracks);

/* Never more than the leader's length. */
int tracks_delay(const struct tracks *tracks, int leader, int follower);

/* The matrix of the show's segments. Fails only if a worker does. */
bool sepmatrix_measure(const struct show *show, int jobs, struct separation *separation,
                       struct diag *diag);

/* Adds "separation" to `doc`. After a failure `doc` is unchanged. */
bool sepmatrix_add_separation(json_t *doc, int jobs, struct diag *diag);

#endif
