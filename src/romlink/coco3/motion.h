/*
 * The segments as the player reads them, two bytes to a frame, and the launches that play them.
 * Only frames that are ever in view are kept. bodies.asm describes the bytes.
 */
#ifndef ROMLINK_COCO3_MOTION_H
#define ROMLINK_COCO3_MOTION_H

#include "romlink/coco3/planes.h"
#include "romlink/coco3/ram.h"
#include "romlink/coco3/sightings.h"

enum {
    STEP_CODES = 128,
    PAGE_POSES = 128, /* that one launch can choose from */
};

/* Tiles of the map. */
struct patch {
    int column, row, columns, rows;
};

/* What tells the pictures of one body in one colour apart. */
struct pose_kind {
    int frame, parity;
    /* Beside it, within its bytes, is nothing but colour 0: so it needs no mask, and never saves.
     */
    bool is_clear;
};

/* One frame of one copy of a segment. */
struct beat {
    int address;         /* of the sprite's cell in the first plane */
    int pose;            /* as pose_number gives it */
    int step;            /* the code of the way from the beat before */
    bool is_crowded;     /* on some frame it shares a byte with another body */
    bool leads;          /* no step leads to it, so it takes a launch */
    struct patch damage; /* what erasing it harms; no columns if nothing */
};

/* Beats in a row, from a frame on. */
struct launch {
    int start, length;
    int first_beat;
    int entry;
};

struct motion {
    struct beat *beats;
    int beat_count;
    int steps[STEP_CODES]; /* what each code adds to an address */
    int step_count;
    struct launch *launches; /* by start */
    int launch_count;
    bool saves;      /* poses that are not clear do: the background is too busy to repair */
    bool has_clear;  /* every picture has a clear pose too, numbered just after the other */
    int most_listed; /* bodies that the player's list holds at once */
};

void motion_build(struct motion *motion, const struct show *show, const struct timeline *timeline,
                  const struct sightings *sightings, const struct scenery *scenery,
                  const struct planes *planes);
void motion_free(struct motion *motion);

/* Numbers a body's poses from 0, frame by frame. */
int pose_number(const struct motion *motion, struct pose_kind kind);
struct pose_kind pose_kind_of(const struct motion *motion, int number);

/* One atom for each beat. */
void motion_write(const struct motion *motion, struct strand *strand);

/* Where a body is before it takes this beat's step. */
int motion_address_before(const struct motion *motion, int beat);

#endif
