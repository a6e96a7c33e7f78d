#include "search/trial/guess.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

int guess_by_hits(const struct segment *segment)
{
    /* In twentieths of a byte. Hits in quick succession make one bounce. */
    enum { BYTE = 20, A_FALL = 260, A_FRAME = 2, A_HIT = 30, A_BOUNCE = 25, BOUNCE_FRAMES = 4 };
    int guess = A_FALL + A_FRAME * segment->length + A_HIT * segment->hit_count;
    for (int i = 0; i < segment->hit_count; i++)
        if (i == 0 || segment->hits[i].frame - segment->hits[i - 1].frame > BOUNCE_FRAMES)
            guess += A_BOUNCE;
    return guess / BYTE;
}

/*
 * A bend is a change of velocity that is not gravity's, in hundredths of a pixel or rotation step
 * a frame. Up to SHARPEST, each of those costs about a hundredth of a byte.
 */
int guess_by_bends(const struct show *show, const struct fall *fall, const struct segment *segment)
{
    enum { A_FALL = 1090, A_FRAME = 10, A_BOUNCE = 95, ROUNDING = 3, SHARPEST = 50 };
    const struct sprite *sprite = &show->sprites[fall->body];
    const int64_t rate = show->scene.field.frames_per_1000_seconds;
    const int gravity = (int)round_div(scaled(show->scene.gravity, 100) * 1000 * 1000, rate * rate);
    const int angles = sprite->frame_count > 1 ? sprite->angles : 0;
    const struct pose *path = fall->path + segment->first_frame;
    int guess = A_FALL + A_FRAME * segment->length;
    bool was_bent = false;
    for (const struct pose *at = path + 1; at < path + segment->length - 1; at++) {
        const int x = abs(at[1].x - 2 * at->x + at[-1].x);
        const int y = abs(at[1].y - 2 * at->y + at[-1].y - gravity);
        const int turn = abs(at[1].angle - 2 * at->angle + at[-1].angle) * angles / 360;
        const bool is_bent = int_max(int_max(x, y), turn) > ROUNDING;
        if (is_bent)
            guess += int_min(x, SHARPEST) + int_min(y, SHARPEST) + int_min(turn, SHARPEST) +
                     (was_bent ? 0 : A_BOUNCE);
        was_bent = is_bent;
    }
    return guess;
}
