/*
 * The hits that are heard. The player has one voice: a square wave that fades, louder for a harder
 * hit, on a pentatonic scale that rises from the left of the screen to the right.
 */
#ifndef ROMLINK_COCO3_CHIMES_H
#define ROMLINK_COCO3_CHIMES_H

#include "romlink/coco3/sightings.h"

/* One frame's. */
struct chime {
    int volume;     /* of the sound that starts; 0 if none does */
    int period;     /* of its timer, in ticks of 3.58 MHz */
    int interrupts; /* the most that the timer can raise in this field */
};

/* One for each frame of the timeline, to be freed. */
struct chime *chimes_choose(const struct show *show, const struct timeline *timeline,
                            const struct sightings *sightings);

#endif
