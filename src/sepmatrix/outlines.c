/*
 * The "outlines" rule: no pixel is lit by two bodies at once. x wraps, as drawing does.
 *
 * A track is a binary tree of bounding boxes over its frames. Two trees are searched together for
 * the touching pair of frames that lie furthest apart in time, so few pixels are ever compared.
 */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "sepmatrix/rule.h"

struct outline_track {
    int length;
    int leaves;           /* a power of two */
    struct extent *boxes; /* node n has the children 2n and 2n + 1; x does not wrap */
    struct placement *frames;
    const uint64_t *masks; /* borrowed */
    int cell, field_width;
};

/* A bit for each lit pixel, a word for each row of each frame. */
static void *make_masks(const struct scene *scene, const struct sprite *sprites, int body)
{
    (void)scene;
    const struct sprite *sprite = &sprites[body];
    uint64_t *masks = NEW_ARRAY(uint64_t, sprite->frame_count * sprite->cell);
    for (int frame = 0; frame < sprite->frame_count; frame++)
        for (int y = 0; y < sprite->cell; y++)
            for (int x = 0; x < sprite->cell; x++)
                if (sprite_pixel(sprite, frame, x, y) != PIXEL_CLEAR)
                    masks[frame * sprite->cell + y] |= UINT64_C(1) << x;
    return masks;
}

static struct extent box_around(struct extent a, struct extent b)
{
    return (struct extent){int_min(a.left, b.left), int_min(a.top, b.top),
                           int_max(a.right, b.right), int_max(a.bottom, b.bottom)};
}

static void make_track(void *room, const struct track_source *source)
{
    const struct segment *segment = source->segment;
    const struct sprite *sprite = source->sprite;
    struct outline_track *track = room;
    *track = (struct outline_track){.length = segment->length,
                                    .masks = source->body_data,
                                    .cell = sprite->cell,
                                    .field_width = source->scene->field.width};
    for (track->leaves = 1; track->leaves < segment->length;)
        track->leaves *= 2;
    track->frames = memory_copy(segment->frames, segment->length, sizeof *segment->frames);
    track->boxes = NEW_ARRAY(struct extent, 2 * track->leaves);

    int x = segment->frames[0].x;
    for (int leaf = 0; leaf < track->leaves; leaf++) {
        const struct placement *at = &segment->frames[int_min(leaf, segment->length - 1)];
        const struct extent *lit = &sprite->extents[at->frame];
        x += wrapped_difference(at->x, x, track->field_width);
        track->boxes[track->leaves + leaf] =
            (struct extent){x + lit->left, at->y + lit->top, x + lit->right, at->y + lit->bottom};
    }
    for (int node = track->leaves - 1; node > 0; node--)
        track->boxes[node] = box_around(track->boxes[2 * node], track->boxes[2 * node + 1]);
}

static void free_track(void *room)
{
    struct outline_track *track = room;
    free(track->boxes);
    free(track->frames);
}

struct chase {
    const struct outline_track *leader, *follower;
    int field_width;
    int delay; /* one more than the greatest delay yet known to collide */
};

/* A node of a track's tree, and the frames under it. */
struct span {
    int node, first, count;
};

static bool boxes_meet(const struct extent *a, const struct extent *b, int field_width)
{
    if (a->bottom <= b->top || b->bottom <= a->top)
        return false;
    const int ahead = floor_mod(b->left - a->left, field_width);
    return ahead < a->right - a->left || field_width - ahead < b->right - b->left;
}

static bool pixels_meet(const struct chase *chase, int leader_frame, int follower_frame)
{
    const struct placement *a = &chase->leader->frames[leader_frame];
    const struct placement *b = &chase->follower->frames[follower_frame];
    const int cell = chase->leader->cell;
    const uint64_t *a_rows = chase->leader->masks + a->frame * cell;
    const uint64_t *b_rows = chase->follower->masks + b->frame * cell;
    const int right = wrapped_difference(b->x, a->x, chase->field_width), down = b->y - a->y;
    for (int y = int_max(0, down); y < int_min(cell, cell + down); y++)
        if (a_rows[y] & (right >= 0 ? b_rows[y - down] << right : b_rows[y - down] >> -right))
            return true;
    return false;
}

static struct span half_of(struct span span, int which)
{
    return (struct span){2 * span.node + which, span.first + which * span.count / 2,
                         span.count / 2};
}

/* Late frames of the leader and early ones of the follower go first: they rule out the most. */
static void explore(struct chase *chase, struct span leader, struct span follower)
{
    const int leader_end = int_min(leader.first + leader.count, chase->leader->length);
    if (leader_end - follower.first <= chase->delay || leader.first >= leader_end ||
        follower.first >= chase->follower->length ||
        !boxes_meet(&chase->leader->boxes[leader.node], &chase->follower->boxes[follower.node],
                    chase->field_width))
        return;

    if (leader.count > follower.count) {
        explore(chase, half_of(leader, 1), follower);
        explore(chase, half_of(leader, 0), follower);
    } else if (follower.count > 1) {
        explore(chase, leader, half_of(follower, 0));
        explore(chase, leader, half_of(follower, 1));
    } else if (pixels_meet(chase, leader.first, follower.first)) {
        chase->delay = leader_end - follower.first;
    }
}

static int least_delay(const void *leader_track, const void *follower_track)
{
    const struct outline_track *leader = leader_track, *follower = follower_track;
    struct chase chase = {leader, follower, leader->field_width, 0};
    explore(&chase, (struct span){1, 0, leader->leaves}, (struct span){1, 0, follower->leaves});
    return chase.delay;
}

const struct rule outlines_rule = {
    .track_size = sizeof(struct outline_track),
    .make_body_data = make_masks,
    .free_body_data = free,
    .make_track = make_track,
    .free_track = free_track,
    .delay = least_delay,
};
