/*
 * A beam search in order of size. For each number of bytes it keeps the few lists of events that
 * get furthest, and tries each next event on the last frames before such a list runs out.
 */
#include "quantize/fit.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/lane.h"

/* Three times the work would save about one byte in a hundred. */
enum { BEAM = 2, BREAKS_TRIED = 4 };

enum { LARGEST_EVENT = 1 + AXES, BEAMS = LARGEST_EVENT + 1, LOOKAHEAD = 20, NO_PARENT = -1 };

/* A list of events, by its last one. */
struct trail {
    int parent;
    int start, reach; /* the first frame of that event, and the last that it could cover */
    int promise;      /* how well placed it is for the next event */
    unsigned axes;
    bool is_jump;
    struct bundle bundles[AXES]; /* a jump's origin is where it leaves from */
    int landing[AXES];           /* a jump's */
};

struct beam {
    struct trail trails[BEAM];
    int count;
};

/* What was worked out on one axis for a trail that runs out on some frame. */
struct breaks {
    struct bundle from;
    int first; /* the first frame on which it may end */
    bool is_known;
    struct bundle fresh[BREAKS_TRIED]; /* that start after each of those frames */
};

struct fitter {
    const struct corridor *corridor;
    struct lane lanes[AXES];
    struct beam beams[BEAMS];    /* by size in bytes, modulo their number */
    struct breaks *breaks[AXES]; /* by the trail's reach */
    int size;                    /* of the trails that are being extended */
    struct trail *kept;
    int kept_count, kept_capacity;
};

static bool is_better(const struct trail *a, const struct trail *b)
{
    return a->reach != b->reach ? a->reach > b->reach : a->promise > b->promise;
}

static void offer(struct fitter *fitter, const struct trail *trail, int added_bytes)
{
    struct beam *beam = &fitter->beams[(fitter->size + added_bytes) % BEAMS];
    struct trail *worst = beam->trails;
    for (struct trail *rival = beam->trails; rival < beam->trails + beam->count; rival++) {
        if (rival->reach == trail->reach && rival->promise == trail->promise)
            return;
        if (is_better(worst, rival))
            worst = rival;
    }
    if (beam->count < BEAM)
        beam->trails[beam->count++] = *trail;
    else if (is_better(trail, worst))
        *worst = *trail;
}

/* Frames to spare may save the next event a byte, and a wide origin leaves it more choice. */
static int promise_of(const struct bundle *bundle, int reach)
{
    return int_min(bundle->reach - reach, LOOKAHEAD) * ARC_UNIT + bundle->origin.most -
           bundle->origin.least;
}

static void offer_event(struct fitter *fitter, int parent, unsigned axes,
                        const struct bundle *fresh)
{
    const struct bundle *bundles[AXES];
    int start = fresh[0].start, reach = start + ARC_LONGEST - 1, bytes = 1;
    for (int axis = 0; axis < AXES; axis++) {
        bundles[axis] = axes >> axis & 1 ? &fresh[axis] : &fitter->kept[parent].bundles[axis];
        reach = int_min(reach, bundles[axis]->reach);
        bytes += axes >> axis & 1;
    }
    if (reach < start)
        return;
    struct trail trail = {.parent = parent, .start = start, .reach = reach, .axes = axes};
    for (int axis = 0; axis < AXES; axis++) {
        trail.bundles[axis] = *bundles[axis];
        trail.promise += promise_of(bundles[axis], reach);
    }
    offer(fitter, &trail, bytes);
}

static struct trail jump_to_best(const struct fitter *fitter, int parent, int frame)
{
    struct trail jump = {parent, frame, frame, .axes = ARC_ALL_AXES, .is_jump = true};
    for (int axis = 0; axis < AXES; axis++)
        jump.landing[axis] = fitter->corridor->gates[frame][axis].best;
    return jump;
}

static void offer_jump(struct fitter *fitter, int parent, const struct bundle *fresh)
{
    int frame = fresh[0].start;
    struct trail jump = jump_to_best(fitter, parent, frame);
    for (int axis = 0; axis < AXES; axis++) {
        const struct gate *gate = &fitter->corridor->gates[frame][axis];
        int from = (int)floor_div(fresh[axis].origin.least + fresh[axis].origin.most, 2);
        int shown = lane_shown(&fitter->lanes[axis], frame - 1, from);
        if (gate->best < shown ? !gate->may_fall : !gate->may_rise)
            jump.landing[axis] = int_clamp(shown, gate->least, gate->most);
        jump.bundles[axis] = (struct bundle){frame, {from, from}, frame};
    }
    offer(fitter, &jump, LARGEST_EVENT);
}

static void find_ends(const struct fitter *fitter, const struct trail *trail, enum axis axis,
                      int first, struct range *ends)
{
    const struct lane *lane = &fitter->lanes[axis];
    if (trail->is_jump)
        ends->least = ends->most = lane_middle(lane, trail->start, trail->landing[axis]);
    else
        lane_ends(lane, &trail->bundles[axis], first, trail->reach, ends);
}

static bool is_same_bundle(const struct bundle *a, const struct bundle *b)
{
    return a->start == b->start && a->origin.least == b->origin.least &&
           a->origin.most == b->origin.most;
}

/* Trails that run out on one frame mostly share bundles, so the last answer is kept. */
static const struct breaks *find_breaks(struct fitter *fitter, const struct trail *trail,
                                        enum axis axis, int first)
{
    struct breaks *breaks = &fitter->breaks[axis][trail->reach];
    if (breaks->is_known && !trail->is_jump && breaks->first == first &&
        is_same_bundle(&breaks->from, &trail->bundles[axis]))
        return breaks;
    struct range ends[BREAKS_TRIED];
    find_ends(fitter, trail, axis, first, ends);
    *breaks =
        (struct breaks){.from = trail->bundles[axis], .first = first, .is_known = !trail->is_jump};
    for (int last = first; last <= trail->reach; last++)
        breaks->fresh[last - first] =
            lane_bundle(&fitter->lanes[axis], last + 1, ends[last - first]);
    return breaks;
}

static void extend(struct fitter *fitter, int index)
{
    const struct trail *trail = &fitter->kept[index];
    int first = int_max(trail->start, trail->reach - BREAKS_TRIED + 1);
    const struct breaks *breaks[AXES];
    for (int axis = 0; axis < AXES; axis++)
        breaks[axis] = find_breaks(fitter, trail, axis, first);
    for (int last = first; last <= trail->reach; last++) {
        struct bundle fresh[AXES];
        bool is_stuck = false;
        for (int axis = 0; axis < AXES; axis++) {
            fresh[axis] = breaks[axis]->fresh[last - first];
            is_stuck = is_stuck || fresh[axis].reach == last;
        }
        for (unsigned axes = trail->is_jump ? ARC_ALL_AXES : 0; axes <= ARC_ALL_AXES; axes++)
            offer_event(fitter, index, axes, fresh);
        if (is_stuck && last == trail->reach)
            offer_jump(fitter, index, fresh);
    }
}

static int keep(struct fitter *fitter, const struct trail *trail)
{
    if (fitter->kept_count == fitter->kept_capacity) {
        fitter->kept_capacity = 2 * fitter->kept_capacity + 64;
        fitter->kept = memory_resize(fitter->kept, (size_t)fitter->kept_capacity, sizeof *trail);
    }
    fitter->kept[fitter->kept_count] = *trail;
    return fitter->kept_count++;
}

/* Returns the smallest trail that covers the corridor. Each trail has a later successor. */
static int search(struct fitter *fitter)
{
    struct trail launch = jump_to_best(fitter, NO_PARENT, 0);
    for (offer(fitter, &launch, 0);; fitter->size++) {
        struct beam *beam = &fitter->beams[fitter->size % BEAMS];
        for (int i = 0; i < beam->count; i++)
            if (beam->trails[i].reach == fitter->corridor->length - 1)
                return keep(fitter, &beam->trails[i]);
        for (int i = 0; i < beam->count; i++)
            extend(fitter, keep(fitter, &beam->trails[i]));
        beam->count = 0;
    }
}

/* Goes back from the last frame, and picks from each bundle the line that meets the next one. */
static void settle_axis(const struct fitter *fitter, int index, enum axis axis,
                        struct arc_event *event)
{
    const struct lane *lane = &fitter->lanes[axis];
    int frame = lane->length - 1;
    struct range end;
    find_ends(fitter, &fitter->kept[index], axis, frame, &end);
    int position = (int)floor_div(end.least + end.most, 2);
    for (; index != NO_PARENT; index = fitter->kept[index].parent, event--) {
        const struct trail *trail = &fitter->kept[index];
        if (!(trail->axes >> axis & 1))
            continue;
        if (trail->is_jump) {
            event->values[axis] = trail->landing[axis];
            position = trail->bundles[axis].origin.least;
        } else {
            int slope = lane_slope_to(lane, &trail->bundles[axis], frame, position);
            event->values[axis] = slope + lane->frames[trail->start].pull;
            position -= slope * (frame - trail->start + 1);
        }
        frame = trail->start - 1;
    }
}

static struct arcs list_events(const struct fitter *fitter, int last)
{
    struct arcs arcs = {0};
    for (int index = last; index != NO_PARENT; index = fitter->kept[index].parent)
        arcs_add(&arcs, (struct arc_event){0});
    int end = fitter->corridor->length;
    for (int index = last, i = arcs.count - 1; i >= 0; index = fitter->kept[index].parent, i--) {
        const struct trail *trail = &fitter->kept[index];
        arcs.events[i] = (struct arc_event){trail->is_jump, end - trail->start, trail->axes, {0}};
        end = trail->start;
    }
    for (int axis = 0; axis < AXES; axis++)
        settle_axis(fitter, last, axis, &arcs.events[arcs.count - 1]);
    return arcs;
}

struct arcs fit_arcs(const struct corridor *corridor, const struct scene *scene, int frame_count)
{
    struct fitter fitter = {.corridor = corridor};
    for (int axis = 0; axis < AXES; axis++) {
        fitter.lanes[axis] = lane_of(corridor, axis, arcs_gravity(scene));
        fitter.breaks[axis] = NEW_ARRAY(struct breaks, corridor->length);
    }
    struct arcs arcs = list_events(&fitter, search(&fitter));
    for (struct arc_event *event = arcs.events; event < arcs.events + arcs.count; event++)
        if (event->is_jump) {
            event->values[AXIS_X] = floor_mod(event->values[AXIS_X], scene->field.width);
            event->values[AXIS_TURN] = floor_mod(event->values[AXIS_TURN], frame_count);
        }
    for (int axis = 0; axis < AXES; axis++) {
        lane_free(&fitter.lanes[axis]);
        free(fitter.breaks[axis]);
    }
    free(fitter.kept);
    return arcs;
}
