/* One drop's simulated path. All in hundredths, which is exactly what a document holds. */
#ifndef LIB_SHOW_FALL_H
#define LIB_SHOW_FALL_H

#include <jansson.h>
#include <stdint.h>

#include "lib/base/diag.h"

/* The body's centre in pixels, and its angle in degrees. Neither x nor the angle wraps. */
struct pose {
    int32_t x, y, angle;
};

struct hit {
    int frame;
    int32_t speed; /* of the approach, in pixels a second */
    bool on_body;  /* or else on a peg or a wall */
    int other;     /* that body's drop */
};

struct fall {
    int body;
    struct pose *path;
    int length;
    struct hit *hits; /* in order of frame; within one, those on bodies come first */
    int hit_count;
    int drop;         /* of the scene; NO_DROP until it is known */
    int group, delay; /* that drop's; a document holds them in its scene alone */
};

enum { NO_DROP = -1 };

bool fall_read(const json_t *json, const struct place *at, int body_count, struct fall *fall,
               struct diag *diag);
json_t *fall_to_json(const struct fall *fall);
void fall_free(struct fall *fall);

/* The "hits" of a fall or a segment of `length` frames. A missing list is an empty one. */
bool hits_read(const json_t *json, const struct place *at, int length, struct hit **hits,
               int *count, struct diag *diag);
json_t *hits_to_json(const struct hit *hits, int count);

#endif
