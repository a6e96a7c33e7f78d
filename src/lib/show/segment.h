/* The visible part of a fall, in console pixels. Its frames are what the cartridge shows. */
#ifndef LIB_SHOW_SEGMENT_H
#define LIB_SHOW_SEGMENT_H

#include "lib/art/sprite.h"
#include "lib/base/buffer.h"
#include "lib/show/fall.h"

struct scene;

/* The top left of the sprite's cell, with x from 0 to the field's width less one. */
struct placement {
    int x, y, frame;
};

struct segment {
    int drop; /* of the scene, which ties it to its fall, its cues and its colours */
    int fall; /* that fall's place in its list, when the segment was made */
    int body, first_frame;
    int group, delay; /* its drop's; a document holds them in its scene alone */
    int lane;         /* which sepmatrix works out; a document does not hold it */
    struct placement *frames;
    int length;
    struct hit *hits;
    int hit_count;
    struct buffer packed; /* may be empty or stale: use it only if it decodes to the frames */
};

bool segment_read(const json_t *json, const struct place *at, const struct scene *scene,
                  const struct sprite *sprites, struct segment *segment, struct diag *diag);
json_t *segment_to_json(const struct segment *segment);
void segment_free(struct segment *segment);

/* The frame on which it begins, counted from the start of its group. */
static inline int segment_group_frame(const struct segment *segment)
{
    return segment->delay + segment->first_frame;
}

#endif
