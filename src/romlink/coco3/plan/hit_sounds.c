#include "romlink/coco3/plan/hit_sounds.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/sync/strong_hits.h"

enum {
    TIMER_HERTZ = 3579545,
    LEAST_GAP = 5, /* frames from one sound to the next: closer ones blur into noise */
    SOFTEST = 32,
    LOUDEST = 252,
    LOUDEST_SPEED = 160 * 100, /* hundredths of a pixel a second */
};

/* A note takes two interrupts a period, so higher notes would cost bodies. */
enum { PEG_NOTES = 5, BODY_NOTES = 3 };
static const int note_hertz[PEG_NOTES + BODY_NOTES] = {440, 523, 587, 659, 784, 1047, 1175, 1319};

int hit_sound_ticks(int note)
{
    return note < COUNT_OF(note_hertz) ? TIMER_HERTZ / (2 * note_hertz[note]) : 0;
}

static struct hit_sound sound_of(const struct hit *hit, int x, int view_width)
{
    const int first = hit->on_body ? PEG_NOTES : 0, count = hit->on_body ? BODY_NOTES : PEG_NOTES;
    const int note = first + int_clamp(x, 0, view_width - 1) * count / view_width;
    const int force = int_clamp(hit->speed, 0, LOUDEST_SPEED);
    const int volume = SOFTEST + (LOUDEST - SOFTEST) * force / LOUDEST_SPEED;
    return (struct hit_sound){.volume = (volume & -MOST_NOTES) | VOLUME_LOW_BITS, .note = note};
}

/* Of the hits on one frame, only the loudest sounds. */
static void add_hits(const struct show *show, const struct play_span *play_span,
                     const struct appearance *appearance, struct hit_sound *sounds)
{
    const struct segment *segment =
        &show->segments[show->script.entries[appearance->entry].segment];
    struct strong_hit_filter filter = strong_hit_filter_for(&show->scene);
    for (int i = 0; i < segment->hit_count; i++) {
        const struct hit *hit = &segment->hits[i];
        const int elapsed = hit->frame - appearance->age, frame = appearance->start + elapsed;
        if (elapsed < 0 || elapsed >= appearance->length || frame >= play_span->frames ||
            !hit_is_heard(&show->scene, &filter, hit))
            continue;
        const int x = copy_placement(show, segment, hit->frame, appearance->copy).x +
                      show->sprites[segment->body].cell / 2 -
                      camera_view(&play_span->camera, frame).x;
        const struct hit_sound sound = sound_of(hit, x, play_span->camera.width);
        if (sound.volume > sounds[frame].volume)
            sounds[frame] = sound;
    }
}

int hit_sound_fade(int volume)
{
    volume = volume * SOUND_FADE / 256;
    return volume < SOUND_FLOOR ? 0 : volume;
}

/* A sound gives way only to one that is as loud as it still is. */
static void thin_out(struct hit_sound *sounds, int frames)
{
    for (int frame = 0, playing = 0, age = LEAST_GAP; frame < frames; frame++, age++) {
        playing = hit_sound_fade(playing);
        if (age < LEAST_GAP || sounds[frame].volume < playing)
            sounds[frame].volume = 0;
        if (sounds[frame].volume > 0) {
            playing = sounds[frame].volume;
            age = 0;
        }
    }
}

/* A sound starts with the next picture, which may be a few fields late. */
static void count_interrupts(const struct play_span *play_span, struct hit_sound *sounds, int start)
{
    const int rate = (int)ceil_div(FIELD_TICKS, hit_sound_ticks(sounds[start].note));
    int frame = start, late = MOST_STEPS - 1;
    for (int volume = sounds[start].volume; volume > 0 || late-- > 0;
         volume = hit_sound_fade(volume)) {
        struct hit_sound *sound = &sounds[play_span_fold(play_span, frame++)];
        sound->interrupts = int_max(sound->interrupts, rate);
        if (frame > start + 1 && sound->volume > 0 && volume > 0)
            volume = 0; /* cut short by the next */
    }
}

struct hit_sound *hit_sounds_choose(const struct show *show, const struct play_span *play_span,
                                    const struct visibility *visibility)
{
    struct hit_sound *sounds = NEW_ARRAY(struct hit_sound, play_span->frames);
    for (int i = 0; show->scene.has_sound && i < visibility->count; i++)
        add_hits(show, play_span, &visibility->list[i], sounds);
    thin_out(sounds, play_span->frames);
    for (int frame = 0; frame < play_span->frames; frame++)
        if (sounds[frame].volume > 0)
            count_interrupts(play_span, sounds, frame);
    return sounds;
}
