/* Turns a console's output, a level that changes on the ticks of its own clock, into samples. */
#ifndef PREVIEW_SOUND_SAMPLER_H
#define PREVIEW_SOUND_SAMPLER_H

#include "lib/base/buffer.h"

enum { SAMPLE_RATE = 48000, SAMPLE_BYTES = 2, SAMPLER_TOP_LEVEL = 30000 };

/* Time is in units that divide both a tick and a sample, so the two clocks never drift. */
struct sampler {
    struct buffer *samples; /* signed, low byte first */
    int64_t sample_time, elapsed;
    int64_t area;   /* under the level, in the time that has elapsed of this sample */
    int64_t offset; /* the level's slow mean, as a fixed-point number */
};

struct sampler sampler_start(struct buffer *samples, int ticks_a_frame,
                             int frames_per_1000_seconds);

/* `level` runs from 0 to SAMPLER_TOP_LEVEL. */
void sampler_hold(struct sampler *sampler, int level, int ticks);

#endif
