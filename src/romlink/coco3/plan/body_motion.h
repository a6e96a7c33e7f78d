/*
 * The segments as the player reads them, two bytes to a frame, and the launches that play them.
 * Only frames that are ever in view are kept. bodies.asm describes the bytes.
 */
#ifndef ROMLINK_COCO3_PLAN_BODY_MOTION_H
#define ROMLINK_COCO3_PLAN_BODY_MOTION_H

#include "romlink/coco3/memory/ram.h"
#include "romlink/coco3/plan/planes.h"
#include "romlink/coco3/plan/visibility.h"

enum {
    STEP_CODES = 128,
    LONGEST_LAUNCH = 255,
    PAGE_POSES = 128, /* that one launch can choose from */
};

/* Tiles of the map. */
struct tile_rect {
    int column, row, columns, rows;
};

/* What tells the pictures of one body in one colour apart. */
struct pose_kind {
    int frame, parity;
    /* Its bytes hold nothing else but colour 0, so it needs no mask, and never saves. */
    bool is_clear;
};

/* One frame of one copy of a segment. */
struct body_frame {
    int address;             /* of the sprite's cell in the first plane */
    int pose;                /* as pose_number gives it */
    int angles;              /* the frames that its sprite has */
    int step;                /* the code of its move from the frame before */
    bool shares_byte;        /* on some frame it shares a byte with another body */
    bool needs_launch;       /* no step leads to it */
    struct tile_rect damage; /* what erasing it harms; no columns if nothing */
};

/* Frames of motion in a row, played from a frame of the show on. */
struct body_launch {
    int start, length;
    int first_frame;
    int entry;
    int release; /* the frame on which the entry's flight began */
};

struct body_motion {
    struct body_frame *frames;
    int frame_count;
    int steps[STEP_CODES]; /* what each code adds to an address */
    int step_count;
    struct body_launch *launches; /* by start */
    int launch_count;
    bool saves;      /* poses that are not clear do: the background is too busy to repair */
    bool has_clear;  /* every picture has a clear pose too, numbered just after the other */
    int most_listed; /* bodies that the player's list holds at once */
};

void motion_build(struct body_motion *motion, const struct show *show,
                  const struct play_span *play_span, const struct visibility *visibility,
                  const struct scenery *scenery, const struct planes *planes);
void motion_free(struct body_motion *motion);

/* Numbers a body's poses from 0, frame by frame. */
int pose_number(const struct body_motion *motion, struct pose_kind kind);
struct pose_kind pose_kind_of(const struct body_motion *motion, int number);

/* One record for each frame. */
void motion_write(const struct body_motion *motion, struct stream *stream);

/* Where a body is before it takes this frame's step. */
int motion_address_before(const struct body_motion *motion, int index);

#endif
