/*
 * The CoCo 3's one voice: a square wave on the DAC that fades once a field. Which hits sound is the
 * linker's choice, so it is asked. An overloaded player may start a sound two fields later.
 */
#include "preview/sound/synthesizer.h"

#include <stdlib.h>

#include "lib/base/numbers.h"
#include "romlink/coco3/plan/hit_sounds.h"

enum { DAC_BITS = 0xFC, LEVEL_A_VOLUME = SAMPLER_TOP_LEVEL / 256 };

struct square_wave {
    int volume;
    int half_period, left; /* in ticks of the timer */
    bool is_high;
};

static void start_field(struct square_wave *wave, const struct hit_sound *sound)
{
    wave->volume = sound->volume ? sound->volume : hit_sound_fade(wave->volume);
    if (sound->volume)
        wave->left = wave->half_period = hit_sound_ticks(sound->note);
}

static void play_field(struct square_wave *wave, struct sampler *sampler)
{
    int ticks = FIELD_TICKS;
    while (wave->volume && ticks > 0) {
        const int held = int_min(ticks, wave->left);
        sampler_hold(sampler, wave->is_high * (wave->volume & DAC_BITS) * LEVEL_A_VOLUME, held);
        ticks -= held;
        wave->left -= held;
        if (wave->left == 0) {
            wave->is_high = !wave->is_high;
            wave->left = wave->half_period;
        }
    }
    sampler_hold(sampler, 0, ticks);
}

bool coco3_synthesize(const struct production *production, int from, int frames,
                      struct buffer *samples, struct diag *diag)
{
    const struct show *show = production->parts;
    struct play_span span;
    struct visibility visibility = {0};
    const bool ok = play_span_open(&span, show, diag) &&
                    (!show->scene.has_sound || visibility_find(&visibility, show, &span, diag));
    struct hit_sound *sounds = ok ? hit_sounds_choose(show, &span, &visibility) : NULL;
    struct sampler sampler =
        sampler_start(samples, FIELD_TICKS, show->scene.tv->frames_per_1000_seconds);
    struct square_wave wave = {0};
    for (int frame = 0; ok && frame < from + frames; frame++) {
        start_field(&wave, &sounds[play_span_fold(&span, frame)]);
        if (frame >= from)
            play_field(&wave, &sampler);
    }
    free(sounds);
    visibility_free(&visibility);
    play_span_close(&span);
    return ok;
}
