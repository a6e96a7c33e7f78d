/*
 * The "lanes" rule: two bodies always have a free pixel between them, and two in one lane keep the
 * "rows" rule as well. It is made of those two rules, which it gives altered sprites.
 */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/show/lanes.h"
#include "sepmatrix/rule.h"

struct lane_body {
    struct sprite grown; /* a pixel wider and taller */
    struct sprite band;  /* only its extents, which are the rows that the kernel draws */
    void *masks;
};

struct lane_track {
    int lane;
    void *rows, *outline;
};

static bool is_lit(const struct sprite *sprite, int frame, int x, int y)
{
    return x >= 0 && y >= 0 && x < sprite->cell && y < sprite->cell &&
           sprite_pixel(sprite, frame, x, y) != PIXEL_CLEAR;
}

static struct sprite grow(const struct sprite *sprite)
{
    struct sprite grown = {.frame_count = sprite->frame_count, .cell = sprite->cell + 1};
    char *pixel = grown.pixels = NEW_ARRAY(char, (grown.frame_count * grown.cell * grown.cell));
    for (int frame = 0; frame < grown.frame_count; frame++)
        for (int y = 0; y < grown.cell; y++)
            for (int x = 0; x < grown.cell; x++)
                *pixel++ = is_lit(sprite, frame, x, y) || is_lit(sprite, frame, x - 1, y) ||
                                   is_lit(sprite, frame, x, y - 1) ||
                                   is_lit(sprite, frame, x - 1, y - 1)
                               ? PIXEL_BODY
                               : PIXEL_CLEAR;
    sprite_measure(&grown);
    return grown;
}

static void *make_body(const struct scene *scene, const struct sprite *sprites, int index)
{
    const struct sprite *sprite = &sprites[index];
    const struct extent rows = lane_rows(scene, sprites);
    struct lane_body *body = NEW_ARRAY(struct lane_body, 1);
    body->grown = grow(sprite);
    body->masks = outlines_rule.make_body_data(scene, &body->grown, 0);
    body->band.cell = sprite->cell;
    body->band.extents = NEW_ARRAY(struct extent, sprite->frame_count);
    for (int frame = 0; frame < sprite->frame_count; frame++)
        body->band.extents[frame] = rows;
    return body;
}

static void free_body(void *data)
{
    struct lane_body *body = data;
    outlines_rule.free_body_data(body->masks);
    sprite_free(&body->grown);
    sprite_free(&body->band);
    free(body);
}

static void *new_track(const struct rule *rule, struct track_source source)
{
    void *track = NEW_ARRAY(char, rule->track_size);
    rule->make_track(track, &source);
    return track;
}

static void make_track(void *room, const struct track_source *source)
{
    const struct lane_body *body = source->body_data;
    const struct scene *scene = source->scene;
    const struct segment *segment = source->segment;
    *(struct lane_track *)room = (struct lane_track){
        segment->lane,
        new_track(&rows_rule, (struct track_source){scene, segment, &body->band, NULL}),
        new_track(&outlines_rule, (struct track_source){scene, segment, &body->grown, body->masks}),
    };
}

static void free_track(void *room)
{
    struct lane_track *track = room;
    rows_rule.free_track(track->rows);
    outlines_rule.free_track(track->outline);
    free(track->rows);
    free(track->outline);
}

static int least_delay(const void *leader_track, const void *follower_track)
{
    const struct lane_track *leader = leader_track, *follower = follower_track;
    return leader->lane == follower->lane ? rows_rule.delay(leader->rows, follower->rows)
                                          : outlines_rule.delay(leader->outline, follower->outline);
}

const struct rule lanes_rule = {
    .track_size = sizeof(struct lane_track),
    .make_body_data = make_body,
    .free_body_data = free_body,
    .make_track = make_track,
    .free_track = free_track,
    .delay = least_delay,
};
