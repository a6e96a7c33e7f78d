#include "quantize/lines.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* Lines are followed for this many frames at most. To state a velocity again costs one byte. */
enum { LONGEST_LINE = 255 };

static const struct int_range NOWHERE = {1, 0};

static bool is_empty(struct int_range range)
{
    return range.least > range.most;
}

static struct int_range wider(struct int_range a, struct int_range b)
{
    return b.most - b.least > a.most - a.least ? b : a;
}

static struct int_range overlap(struct int_range a, struct int_range b)
{
    return (struct int_range){int_max(a.least, b.least), int_min(a.most, b.most)};
}

struct corridor_axis corridor_axis_of(const struct corridor *corridor, enum axis axis, int unit,
                                      int gravity)
{
    struct corridor_axis along = {
        memory_resize(NULL, (size_t)corridor->length, sizeof *along.frames), corridor->length, unit,
        ARC_UNIT / unit};
    for (int frame = 0, fallen = 0; frame < along.length; frame++) {
        const struct pixel_limits *limit = &corridor->limits[frame][axis];
        int gain = axis == AXIS_Y ? arcs_gravity_gain(gravity, frame) : 0;
        fallen += gain;
        along.frames[frame] = (struct axis_frame){
            .allowed = {limit->least * unit - fallen, (limit->most + 1) * unit - 1 - fallen},
            .onward = {(limit->may_fall ? ARC_LEAST_VELOCITY : 0) - gain,
                       (limit->may_rise ? ARC_MOST_VELOCITY : 0) - gain},
            .gain = gain,
            .fallen = fallen,
        };
    }
    return along;
}

void corridor_axis_free(struct corridor_axis *along)
{
    free(along->frames);
    *along = (struct corridor_axis){0};
}

int axis_shown(const struct corridor_axis *along, int frame, int position)
{
    return (int)floor_div((position + along->frames[frame].fallen) * along->scale, ARC_UNIT);
}

int axis_middle(const struct corridor_axis *along, int frame, int shown)
{
    return shown * along->unit + along->unit / 2 - along->frames[frame].fallen;
}

/* A line may drift against the path only while it stays within one pixel. */
static struct int_range keep_within_pixel(const struct corridor_axis *along, int frame, int slope,
                                          struct int_range at)
{
    int velocity = slope + along->frames[frame].gain;
    struct int_range kept = NOWHERE;
    if (velocity < ARC_LEAST_VELOCITY || velocity > ARC_MOST_VELOCITY)
        return kept;
    for (int shown = axis_shown(along, frame, at.least); shown <= axis_shown(along, frame, at.most);
         shown++) {
        int first = axis_middle(along, frame, shown) - along->unit / 2;
        struct int_range inside = {first + int_max(velocity, 0),
                                   first + along->unit - 1 + int_min(velocity, 0)};
        kept = wider(kept, overlap(at, inside));
    }
    return kept;
}

static inline struct int_range advance(const struct corridor_axis *along, int frame, int slope,
                                       struct int_range at)
{
    const struct axis_frame *here = &along->frames[frame];
    at = overlap((struct int_range){at.least + slope, at.most + slope}, here->allowed);
    if ((slope < here->onward.least || slope > here->onward.most) && !is_empty(at))
        return keep_within_pixel(along, frame, slope, at);
    return at;
}

/* Follows the lines of one slope up to `last`. Returns the last frame that they got through. */
static inline int follow(const struct corridor_axis *along, const struct line_set *set, int slope,
                         int last, struct int_range *at)
{
    struct int_range place = set->origin;
    int frame = set->start;
    while (frame <= last && !is_empty(place = advance(along, frame, slope, place)))
        frame++;
    *at = place;
    return frame - 1;
}

static struct int_range storable_slopes(const struct corridor_axis *along, int frame)
{
    int gain = along->frames[frame].gain;
    return (struct int_range){ARC_LEAST_VELOCITY - gain, ARC_MOST_VELOCITY - gain};
}

/* Of `slopes`, those that lead from some point of the origin to an allowed position on `frame`. */
static inline struct int_range slopes_into(const struct corridor_axis *along,
                                           const struct line_set *set, int frame,
                                           struct int_range slopes)
{
    struct int_range allowed = along->frames[frame].allowed;
    int steps = frame - set->start + 1;
    int least = allowed.least - set->origin.most, most = allowed.most - set->origin.least;
    if (slopes.least * steps < least)
        slopes.least = least / steps + (least % steps > 0);
    if (slopes.most * steps > most)
        slopes.most = most / steps - (most % steps < 0);
    return slopes;
}

static struct int_range slopes_to(const struct corridor_axis *along, const struct line_set *set,
                                  int last)
{
    struct int_range slopes = storable_slopes(along, set->start);
    for (int frame = last; frame >= set->start; frame--)
        slopes = slopes_into(along, set, frame, slopes);
    return slopes;
}

/* slopes_into is quick and rules out most slopes. The rest are followed, the most hopeful first. */
struct line_set lines_from(const struct corridor_axis *along, int start, struct int_range origin)
{
    struct line_set set = {start, origin, .reach = start - 1};
    struct int_range hopeful[LONGEST_LINE], slopes = storable_slopes(along, start), tried = NOWHERE,
                                            at;
    int frame = start, end = int_min(along->length, start + LONGEST_LINE);
    while (frame < end && !is_empty(slopes = slopes_into(along, &set, frame, slopes)))
        hopeful[frame++ - start] = slopes;
    while (--frame > set.reach) {
        /* cppcheck-suppress uninitvar ; with no entry filled in, the loop does not start */
        struct int_range these = hopeful[frame - start];
        for (int slope = these.least; slope <= these.most && set.reach < frame; slope++)
            if (slope < tried.least || slope > tried.most) {
                const int reach = follow(along, &set, slope, frame, &at);
                if (reach > set.reach)
                    set = (struct line_set){start, origin, reach, slope};
            }
        tried = these;
    }
    return set;
}

static void join(struct int_range *run, struct int_range *widest, struct int_range more)
{
    bool touches = !is_empty(*run) && more.least <= run->most + 1 && more.most >= run->least - 1;
    *run = touches
               ? (struct int_range){int_min(run->least, more.least), int_max(run->most, more.most)}
               : more;
    *widest = wider(*widest, *run);
}

void lines_ends(const struct corridor_axis *along, const struct line_set *set, int first, int last,
                struct int_range *ends)
{
    struct int_range runs[ARC_LONGEST], slopes = slopes_to(along, set, first), at;
    for (int i = 0; i <= last - first; i++)
        runs[i] = ends[i] = NOWHERE;
    for (int slope = slopes.least; slope <= slopes.most; slope++) {
        follow(along, set, slope, first, &at);
        for (int frame = first; !is_empty(at); at = advance(along, ++frame, slope, at)) {
            join(&runs[frame - first], &ends[frame - first], at);
            if (frame == last)
                break;
        }
    }
}

int lines_slope_to(const struct corridor_axis *along, const struct line_set *set, int frame,
                   int position)
{
    struct int_range slopes = slopes_to(along, set, frame), at;
    for (int slope = slopes.least; slope < slopes.most; slope++) {
        follow(along, set, slope, frame, &at);
        if (at.least <= position && position <= at.most)
            return slope;
    }
    return slopes.most;
}
