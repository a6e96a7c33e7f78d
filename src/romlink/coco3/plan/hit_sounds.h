/*
 * The hits that are heard. The player has one voice: a square wave that fades, louder for a harder
 * hit, on a pentatonic scale that rises from the left of the screen to the right.
 */
#ifndef ROMLINK_COCO3_PLAN_HIT_SOUNDS_H
#define ROMLINK_COCO3_PLAN_HIT_SOUNDS_H

#include "romlink/coco3/plan/visibility.h"

/* The sound of one frame. */
struct hit_sound {
    int volume;     /* of the sound that starts; 0 if none does */
    int period;     /* of its timer, in ticks of 3.58 MHz */
    int interrupts; /* the most that the timer can raise in this field */
};

/* One for each frame of the playback, to be freed. */
struct hit_sound *hit_sounds_choose(const struct show *show, const struct playback *playback,
                                    const struct visibility *visibility);

#endif
