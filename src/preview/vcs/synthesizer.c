/*
 * The TIA's two sound generators. Each divides a clock of two ticks a scanline by AUDF + 1. The low
 * two bits of AUDC choose which of those steps count, and the high two what a step does.
 */
#include "preview/sound/synthesizer.h"

#include "preview/vcs/sound_model.h"

enum {
    TICKS_A_LINE = 2,
    LEVEL_A_VOLUME = SAMPLER_TOP_LEVEL / (TIA_CHANNELS * 15),
    SLOW_DIVISOR = 3,
    LONG_CYCLE = 31, /* steps, of which so many are in its first half: */
    LONG_CYCLE_HALF = 18,
};

enum { GATE_BITS = 3, GATE_LONG_CYCLE = 2, GATE_POLY5 = 3 };
enum { SHAPE_BITS = 12, SHAPE_POLY4 = 0, SHAPE_SLOW_SQUARE = 12 };

/* The waveforms that are more than their two fields. */
enum { ALWAYS_HIGH = 0, POLY9 = 8, POLY5 = 9, ALSO_HIGH = 11, SLOW_POLY5 = 15 };

struct tia_generator {
    int ticks, cycle, edges;
    unsigned poly4, poly5, poly9; /* shift registers */
    bool is_high;
};

/* Steps a shift register of `bits`, whose feedback is bit 0 and bit `tap`. Returns its output. */
static bool shift(unsigned *poly, int bits, int tap)
{
    *poly = *poly >> 1 | (~(*poly ^ *poly >> tap) & 1) << (bits - 1);
    return !(*poly & 1);
}

static bool step_counts(struct tia_generator *generator, int waveform)
{
    const bool before = !(generator->poly5 & 1), poly5 = shift(&generator->poly5, 5, 2);
    generator->cycle = (generator->cycle + 1) % LONG_CYCLE;
    if (waveform == SLOW_POLY5) {
        generator->edges = (generator->edges + (poly5 != before)) % SLOW_DIVISOR;
        return poly5 != before && generator->edges == 0;
    }
    if ((waveform & GATE_BITS) == GATE_LONG_CYCLE)
        return generator->cycle % LONG_CYCLE_HALF == 0;
    return (waveform & GATE_BITS) != GATE_POLY5 || poly5;
}

static bool next_output(struct tia_generator *generator, int waveform)
{
    if (waveform == POLY9)
        return shift(&generator->poly9, 9, 4);
    if (waveform == POLY5)
        return !(generator->poly5 & 1);
    if ((waveform & SHAPE_BITS) == SHAPE_POLY4)
        return shift(&generator->poly4, 4, 1);
    return !generator->is_high;
}

/* Returns the channel's volume for one tick. */
static int tick(struct tia_generator *generator, struct tia_channel channel)
{
    const int waveform = channel.waveform;
    const bool is_slow = (waveform & SHAPE_BITS) == SHAPE_SLOW_SQUARE && waveform != SLOW_POLY5;
    if (waveform == ALWAYS_HIGH || waveform == ALSO_HIGH) {
        generator->is_high = true;
    } else if (++generator->ticks >= (channel.pitch + 1) * (is_slow ? SLOW_DIVISOR : 1)) {
        generator->ticks = 0;
        if (step_counts(generator, waveform))
            generator->is_high = next_output(generator, waveform);
    }
    return generator->is_high ? channel.volume : 0;
}

bool vcs_synthesize(const struct production *production, int from, int frames,
                    struct buffer *samples, struct diag *diag)
{
    (void)diag;
    const struct tv *tv = production->parts->scene.tv;
    const int ticks = TICKS_A_LINE * tv->scanlines;
    struct sampler sampler = sampler_start(samples, ticks, tv->frames_per_1000_seconds);
    struct sound_model model = sound_model_open(production);
    struct tia_generator generators[TIA_CHANNELS] = {0};
    for (int frame = from; frame < from + frames; frame++) {
        const struct tia_sound sound = sound_model_at(&model, frame);
        for (int i = 0; i < ticks; i++) {
            const int volume =
                tick(&generators[0], sound.channels[0]) + tick(&generators[1], sound.channels[1]);
            sampler_hold(&sampler, volume * LEVEL_A_VOLUME, 1);
        }
    }
    sound_model_close(&model);
    return true;
}
