#include "preview/sound/sampler.h"

enum {
    TICK_TIME = SAMPLE_RATE * 1000,
    OFFSET_UNIT = 1 << 16,
    OFFSET_SAMPLES = 512, /* how slowly the offset follows: it takes out what is below 15 Hz */
};

struct sampler sampler_start(struct buffer *samples, int ticks_a_frame, int frames_per_1000_seconds)
{
    return (struct sampler){.samples = samples,
                            .sample_time = (int64_t)ticks_a_frame * frames_per_1000_seconds};
}

/* The console's level is never negative. A television's capacitor centres it, and so does this. */
static void end_sample(struct sampler *sampler)
{
    const int64_t level = sampler->area / sampler->sample_time;
    sampler->offset += (level * OFFSET_UNIT - sampler->offset) / OFFSET_SAMPLES;
    const uint16_t sample = (uint16_t)(level - sampler->offset / OFFSET_UNIT);
    buffer_add(sampler->samples, (const uint8_t[]){sample & 0xFF, sample >> 8}, SAMPLE_BYTES);
    sampler->area = sampler->elapsed = 0;
}

/* A sample is the mean level in its time, which keeps down the aliases of the square edges. */
void sampler_hold(struct sampler *sampler, int level, int ticks)
{
    for (int64_t left = (int64_t)ticks * TICK_TIME; left > 0;) {
        const int64_t room = sampler->sample_time - sampler->elapsed;
        const int64_t time = left < room ? left : room;
        sampler->area += level * time;
        sampler->elapsed += time;
        left -= time;
        if (time == room)
            end_sample(sampler);
    }
}
