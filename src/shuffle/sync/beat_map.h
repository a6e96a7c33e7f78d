/* The beats as tables by frame, for testing 64 launch frames at once. */
#ifndef SHUFFLE_SYNC_BEAT_MAP_H
#define SHUFFLE_SYNC_BEAT_MAP_H

#include <stdint.h>

#include "lib/sync/beats.h"

enum { WINDOW_FRAMES = 64 }; /* a window is a set of frames: bit i stands for its first frame + i */

/* The tables run on past the show's end, into the next pass if it loops. */
struct beat_map {
    struct beats beats;
    int size;           /* frames in the tables */
    uint64_t *on_beat;  /* a bit for each frame */
    uint8_t *distances; /* to the nearest beat; any that is off the beat is BEAT_TOLERANCE + 1 */
    int *numbers;       /* of the first beat that a hit on this frame or later can strike */
};

struct beat_map beat_map_of(const struct scene *scene, int length);
void beat_map_free(struct beat_map *map);

/* Which of the frames from `first` on are on the beat. */
static inline uint64_t beat_map_window(const struct beat_map *map, int first)
{
    const uint64_t *words = map->on_beat + first / WINDOW_FRAMES;
    const int shift = first % WINDOW_FRAMES;
    return words[0] >> shift | (shift ? words[1] << (WINDOW_FRAMES - shift) : 0);
}

/* The frames from `least` to `most` that lie in the window that starts on `first`. */
static inline uint64_t window_between(int first, int least, int most)
{
    if (least > most || least >= first + WINDOW_FRAMES || most < first)
        return 0;
    const uint64_t from = least > first ? UINT64_MAX << (least - first) : UINT64_MAX;
    const int after = first + WINDOW_FRAMES - 1 - most;
    return after > 0 ? from & UINT64_MAX >> after : from;
}

#endif
