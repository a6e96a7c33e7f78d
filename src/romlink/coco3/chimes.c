#include "romlink/coco3/chimes.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/machine.h"

enum {
    TIMER_HERTZ = 3579545,
    FIELD_TICKS = 2 * FIELD_CYCLES,
    LEAST_GAP = 5, /* frames from one sound to the next: closer ones blur into noise */
    SOFTEST = 32,
    LOUDEST = 252,
    LOUDEST_SPEED = 160 * 100, /* hundredths of a pixel a second */
};

/* Each is two interrupts a period, so higher notes would cost bodies. */
static const int note_hertz[] = {440, 523, 587, 659, 784};

static struct chime chime_of(const struct hit *hit, int x, int view_width)
{
    const int note = int_clamp(x, 0, view_width - 1) * COUNT_OF(note_hertz) / view_width;
    const int force = int_clamp(hit->speed, 0, LOUDEST_SPEED);
    return (struct chime){.volume = SOFTEST + (LOUDEST - SOFTEST) * force / LOUDEST_SPEED,
                          .period = TIMER_HERTZ / (2 * note_hertz[note])};
}

/* Keeps the loudest of each frame. */
static void hear(const struct show *show, const struct timeline *timeline,
                 const struct sighting *sighting, struct chime *chimes)
{
    const struct segment *segment = &show->segments[show->script.entries[sighting->entry].segment];
    for (int i = 0; i < segment->hit_count; i++) {
        const struct hit *hit = &segment->hits[i];
        const int elapsed = hit->frame - sighting->age, frame = sighting->start + elapsed;
        if (elapsed < 0 || elapsed >= sighting->length || frame >= timeline->frames)
            continue;
        const int x = copy_placement(show, segment, hit->frame, sighting->copy).x +
                      show->sprites[segment->body].cell / 2 -
                      camera_view(&timeline->camera, frame).x;
        const struct chime chime = chime_of(hit, x, timeline->camera.width);
        if (chime.volume > chimes[frame].volume)
            chimes[frame] = chime;
    }
}

static int fade(int volume)
{
    volume = volume * SOUND_FADE / 256;
    return volume < SOUND_FLOOR ? 0 : volume;
}

/* A sound gives way only to one that is as loud as it still is. */
static void thin_out(struct chime *chimes, int frames)
{
    for (int frame = 0, playing = 0, age = LEAST_GAP; frame < frames; frame++, age++) {
        playing = fade(playing);
        if (age < LEAST_GAP || chimes[frame].volume < playing)
            chimes[frame].volume = 0;
        if (chimes[frame].volume > 0) {
            playing = chimes[frame].volume;
            age = 0;
        }
    }
}

/* A sound starts with the next picture, which may be a few fields late. */
static void count_interrupts(const struct timeline *timeline, struct chime *chimes, int start)
{
    const int rate = (int)ceil_div(FIELD_TICKS, chimes[start].period);
    int frame = start, late = MOST_STEPS - 1;
    for (int volume = chimes[start].volume; volume > 0 || late-- > 0; volume = fade(volume)) {
        struct chime *chime = &chimes[timeline_fold(timeline, frame++)];
        chime->interrupts = int_max(chime->interrupts, rate);
        if (frame > start + 1 && chime->volume > 0 && volume > 0)
            volume = 0; /* cut short by the next */
    }
}

struct chime *chimes_choose(const struct show *show, const struct timeline *timeline,
                            const struct sightings *sightings)
{
    struct chime *chimes = NEW_ARRAY(struct chime, timeline->frames);
    for (int i = 0; show->scene.has_sound && i < sightings->count; i++)
        hear(show, timeline, &sightings->list[i], chimes);
    thin_out(chimes, timeline->frames);
    for (int frame = 0; frame < timeline->frames; frame++)
        if (chimes[frame].volume > 0)
            count_interrupts(timeline, chimes, frame);
    return chimes;
}
