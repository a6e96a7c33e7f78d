/*
 * The hits that are heard. The player has one voice: a square wave that fades, louder for a harder
 * hit, on a pentatonic scale that rises from the left of the screen to the right. A hit
 * between two bodies is higher than any on a peg.
 */
#ifndef ROMLINK_COCO3_PLAN_HIT_SOUNDS_H
#define ROMLINK_COCO3_PLAN_HIT_SOUNDS_H

#include "romlink/coco3/machine.h"
#include "romlink/coco3/plan/visibility.h"

enum { FIELD_TICKS = 2 * FIELD_CYCLES }; /* of the timer */

/* The script gives a note and a volume in one byte, so the volume's low bits are fixed. */
enum { MOST_NOTES = 16, VOLUME_LOW_BITS = 0x0C };

/* The sound of one frame. */
struct hit_sound {
    int volume; /* of the sound that starts; 0 if none does */
    int note;
    int interrupts; /* the most that the timer can raise in this field */
};

/* One for each frame of the play_span, to be freed. */
struct hit_sound *hit_sounds_choose(const struct show *show, const struct play_span *play_span,
                                    const struct visibility *visibility);

/* Half its period, in the timer's ticks of 3.58 MHz; 0 if no sound has that note. */
int hit_sound_ticks(int note);

/* The volume one field later. */
int hit_sound_fade(int volume);

#endif
