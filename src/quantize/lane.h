/*
 * One axis of a corridor, in 32nds, and the straight lines that pass through it.
 *
 * Gravity's share is taken out of every position, so that an arc is a line on each axis. Lines are
 * followed in bundles: all those that leave one range of positions at one frame. That way the
 * choice of velocity can wait until it is known where the next arc had best begin.
 */
#ifndef QUANTIZE_LANE_H
#define QUANTIZE_LANE_H

#include "quantize/corridor.h"

/* Both ends included; empty if least > most. */
struct range {
    int least, most;
};

struct lane_frame {
    struct range open;   /* the positions that the gate allows */
    struct range onward; /* the slopes that do not move against the path */
    int pull, drop;      /* gravity's share of the velocity and of the position */
};

struct lane {
    struct lane_frame *frames;
    int length;
};

struct bundle {
    int start;           /* the first frame that its lines move on */
    struct range origin; /* on the frame before */
    int reach;           /* the last frame that any of them gets through; start - 1 if none does */
};

struct lane lane_of(const struct corridor *corridor, enum axis axis, int gravity);
void lane_free(struct lane *lane);

struct bundle lane_bundle(const struct lane *lane, int start, struct range origin);

/* For each frame from `first` to `last`, at most its reach: the widest run of places it gets to. */
void lane_ends(const struct lane *lane, const struct bundle *bundle, int first, int last,
               struct range *ends);

/* The slope of a line of the bundle that is at `position`, one of its ends, on `frame`. */
int lane_slope_to(const struct lane *lane, const struct bundle *bundle, int frame, int position);

/* The pixel or rotation step that shows for a position, and the middle of one. */
int lane_shown(const struct lane *lane, int frame, int position);
int lane_middle(const struct lane *lane, int frame, int shown);

#endif
