#include "quantize/lane.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* A bundle is followed this far at most. The next one costs a byte. */
enum { HORIZON = 255 };

static const struct range NOWHERE = {1, 0};

static bool is_empty(struct range range)
{
    return range.least > range.most;
}

static struct range wider(struct range a, struct range b)
{
    return b.most - b.least > a.most - a.least ? b : a;
}

static struct range overlap(struct range a, struct range b)
{
    return (struct range){int_max(a.least, b.least), int_min(a.most, b.most)};
}

struct lane lane_of(const struct corridor *corridor, enum axis axis, int gravity)
{
    struct lane lane = {memory_resize(NULL, (size_t)corridor->length, sizeof *lane.frames),
                        corridor->length};
    for (int frame = 0, drop = 0; frame < lane.length; frame++) {
        const struct gate *gate = &corridor->gates[frame][axis];
        int pull = axis == AXIS_Y ? arcs_pull(gravity, frame) : 0;
        drop += pull;
        lane.frames[frame] = (struct lane_frame){
            .open = {gate->least * ARC_UNIT - drop, (gate->most + 1) * ARC_UNIT - 1 - drop},
            .onward = {(gate->may_fall ? ARC_LEAST_VELOCITY : 0) - pull,
                       (gate->may_rise ? ARC_MOST_VELOCITY : 0) - pull},
            .pull = pull,
            .drop = drop,
        };
    }
    return lane;
}

void lane_free(struct lane *lane)
{
    free(lane->frames);
    *lane = (struct lane){0};
}

int lane_shown(const struct lane *lane, int frame, int position)
{
    return (int)floor_div(position + lane->frames[frame].drop, ARC_UNIT);
}

int lane_middle(const struct lane *lane, int frame, int shown)
{
    return shown * ARC_UNIT + ARC_UNIT / 2 - lane->frames[frame].drop;
}

/* A line may drift against the path only while it stays within one pixel. */
static struct range keep_unseen(const struct lane *lane, int frame, int slope, struct range at)
{
    int velocity = slope + lane->frames[frame].pull;
    struct range kept = NOWHERE;
    if (velocity < ARC_LEAST_VELOCITY || velocity > ARC_MOST_VELOCITY)
        return kept;
    for (int shown = lane_shown(lane, frame, at.least); shown <= lane_shown(lane, frame, at.most);
         shown++) {
        int first = lane_middle(lane, frame, shown) - ARC_UNIT / 2;
        struct range unseen = {first + int_max(velocity, 0),
                               first + ARC_UNIT - 1 + int_min(velocity, 0)};
        kept = wider(kept, overlap(at, unseen));
    }
    return kept;
}

static inline struct range advance(const struct lane *lane, int frame, int slope, struct range at)
{
    const struct lane_frame *here = &lane->frames[frame];
    at = overlap((struct range){at.least + slope, at.most + slope}, here->open);
    if ((slope < here->onward.least || slope > here->onward.most) && !is_empty(at))
        return keep_unseen(lane, frame, slope, at);
    return at;
}

/* Follows the lines of one slope up to `last`. Returns the last frame that they got through. */
static inline int follow(const struct lane *lane, const struct bundle *bundle, int slope, int last,
                         struct range *at)
{
    struct range place = bundle->origin;
    int frame = bundle->start;
    while (frame <= last && !is_empty(place = advance(lane, frame, slope, place)))
        frame++;
    *at = place;
    return frame - 1;
}

static struct range storable_slopes(const struct lane *lane, int frame)
{
    int pull = lane->frames[frame].pull;
    return (struct range){ARC_LEAST_VELOCITY - pull, ARC_MOST_VELOCITY - pull};
}

/* Of `slopes`, those that lead from some point of the origin through the gate of `frame`. */
static inline struct range aim(const struct lane *lane, const struct bundle *bundle, int frame,
                               struct range slopes)
{
    struct range open = lane->frames[frame].open;
    int steps = frame - bundle->start + 1;
    int least = open.least - bundle->origin.most, most = open.most - bundle->origin.least;
    if (slopes.least * steps < least)
        slopes.least = least / steps + (least % steps > 0);
    if (slopes.most * steps > most)
        slopes.most = most / steps - (most % steps < 0);
    return slopes;
}

static struct range slopes_to(const struct lane *lane, const struct bundle *bundle, int last)
{
    struct range slopes = storable_slopes(lane, bundle->start);
    for (int frame = last; frame >= bundle->start; frame--)
        slopes = aim(lane, bundle, frame, slopes);
    return slopes;
}

/* Aiming alone is quick and rules out most slopes, so the rest are tried furthest first. */
struct bundle lane_bundle(const struct lane *lane, int start, struct range origin)
{
    struct bundle bundle = {start, origin, start - 1};
    struct range fans[HORIZON], slopes = storable_slopes(lane, start), tried = NOWHERE, at;
    int frame = start, end = int_min(lane->length, start + HORIZON);
    while (frame < end && !is_empty(slopes = aim(lane, &bundle, frame, slopes)))
        fans[frame++ - start] = slopes;
    while (--frame > bundle.reach) {
        /* cppcheck-suppress uninitvar ; with no fan filled in, the loop does not start */
        struct range fan = fans[frame - start];
        for (int slope = fan.least; slope <= fan.most && bundle.reach < frame; slope++)
            if (slope < tried.least || slope > tried.most)
                bundle.reach = int_max(bundle.reach, follow(lane, &bundle, slope, frame, &at));
        tried = fan;
    }
    return bundle;
}

static void join(struct range *run, struct range *widest, struct range more)
{
    bool touches = !is_empty(*run) && more.least <= run->most + 1 && more.most >= run->least - 1;
    *run = touches ? (struct range){int_min(run->least, more.least), int_max(run->most, more.most)}
                   : more;
    *widest = wider(*widest, *run);
}

void lane_ends(const struct lane *lane, const struct bundle *bundle, int first, int last,
               struct range *ends)
{
    struct range runs[ARC_LONGEST], slopes = slopes_to(lane, bundle, first), at;
    for (int i = 0; i <= last - first; i++)
        runs[i] = ends[i] = NOWHERE;
    for (int slope = slopes.least; slope <= slopes.most; slope++) {
        follow(lane, bundle, slope, first, &at);
        for (int frame = first; !is_empty(at); at = advance(lane, ++frame, slope, at)) {
            join(&runs[frame - first], &ends[frame - first], at);
            if (frame == last)
                break;
        }
    }
}

int lane_slope_to(const struct lane *lane, const struct bundle *bundle, int frame, int position)
{
    struct range slopes = slopes_to(lane, bundle, frame), at;
    for (int slope = slopes.least; slope < slopes.most; slope++) {
        follow(lane, bundle, slope, frame, &at);
        if (at.least <= position && position <= at.most)
            return slope;
    }
    return slopes.most;
}
