/*
 * One axis of a corridor, in the arcs' units, and the straight lines that pass through it.
 *
 * Gravity's share is taken out of every position, so that an arc is a line on each axis. All the
 * lines that leave one range of positions at one frame are followed together, as a set. That way
 * the choice of velocity can wait until it is known where the next arc had best begin.
 */
#ifndef QUANTIZE_LINES_H
#define QUANTIZE_LINES_H

#include "quantize/corridor.h"

/* Both ends included; empty if least > most. */
struct int_range {
    int least, most;
};

struct axis_frame {
    struct int_range allowed; /* the positions that the corridor allows */
    struct int_range onward;  /* the slopes that do not move against the path */
    int gain, fallen;         /* gravity's share of the velocity and of the position */
};

struct corridor_axis {
    struct axis_frame *frames;
    int length;
    int unit, scale; /* units to a pixel or rotation step, and ARC_UNIT over that */
};

struct line_set {
    int start;               /* the first frame that its lines move on */
    struct int_range origin; /* on the frame before */
    int reach; /* the last frame that any of them gets through; start - 1 if none does */
    int slope; /* of one that does */
};

struct corridor_axis corridor_axis_of(const struct corridor *corridor, enum axis axis, int unit,
                                      int gravity);
void corridor_axis_free(struct corridor_axis *along);

struct line_set lines_from(const struct corridor_axis *along, int start, struct int_range origin);

/*
 * For each frame from `first` to `last`, which is at most the set's reach: the widest unbroken
 * range of positions that its lines get to.
 */
void lines_ends(const struct corridor_axis *along, const struct line_set *set, int first, int last,
                struct int_range *ends);

/* The slope of a line of the set that is at `position` on `frame`; lines_ends gives those. */
int lines_slope_to(const struct corridor_axis *along, const struct line_set *set, int frame,
                   int position);

/* The pixel or rotation step that shows for a position, and the middle of one. */
int axis_shown(const struct corridor_axis *along, int frame, int position);
int axis_middle(const struct corridor_axis *along, int frame, int shown);

#endif
