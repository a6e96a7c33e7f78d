/*
 * A separation rule: what keeps two bodies apart on one kind of kernel.
 *
 * A rule turns each segment into a track, a form of its own that it compares quickly. Each rule is
 * one file, and one row of the table in sepmatrix.c.
 */
#ifndef SEPMATRIX_RULE_H
#define SEPMATRIX_RULE_H

#include "lib/scene/scene.h"
#include "lib/show/segment.h"

struct track_source {
    const struct scene *scene;
    const struct segment *segment;
    const struct sprite *sprite;
    const void *body_data; /* from make_body_data; it outlives the track */
};

struct rule {
    size_t track_size;
    /* What the tracks of one body share. Both are NULL if there is nothing. */
    void *(*make_body_data)(const struct scene *scene, const struct sprite *sprites, int body);
    void (*free_body_data)(void *data);
    void (*make_track)(void *track, const struct track_source *source);
    void (*free_track)(void *track);
    int (*delay)(const void *leader, const void *follower);
    /* The delays of all pairs, a row for each leader. NULL if asking for each is as quick. */
    void (*matrix)(const void *tracks, int count, int *delays);
};

extern const struct rule rows_rule, outlines_rule, lanes_rule;

#endif
