/*
 * A beam search in order of size. For each number of bytes it keeps the few lists of events that
 * get furthest, and tries each next event on the last frames before such a list runs out.
 */
#include "quantize/fit.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/lines.h"

/* Three times the work would save about one byte in a hundred. */
enum { LISTS_KEPT = 2, ENDS_TRIED = 4 };

enum { LARGEST_EVENT = 1 + AXES, SIZES_AHEAD = LARGEST_EVENT + 1, LOOKAHEAD = 20, NO_PARENT = -1 };

/* A list of events, by its last one. */
struct event_list {
    int parent;
    int start, reach; /* the first frame of that event, and the last that it could cover */
    int slack;        /* how much freedom it leaves the next event */
    unsigned axes;
    bool is_jump;
    struct line_set sets[AXES]; /* a jump's origin is where it leaves from */
    int landing[AXES];          /* a jump's */
};

struct best_lists {
    struct event_list lists[LISTS_KEPT];
    int count;
};

/* On one axis, the lines with which the next event could go on from a list of events. */
struct next_lines {
    struct line_set from;
    int first; /* the first frame on which the list may end */
    bool is_known;
    struct line_set fresh[ENDS_TRIED]; /* that start after that frame, the next, and so on */
};

struct fitter {
    const struct corridor *corridor;
    struct corridor_axis corridor_axes[AXES];
    struct best_lists best[SIZES_AHEAD]; /* by size in bytes, modulo their number */
    struct next_lines *next[AXES];       /* by the list's reach */
    int size;                            /* of the lists that are being extended */
    struct event_list *kept;
    int kept_count, kept_capacity;
};

static bool is_better(const struct event_list *a, const struct event_list *b)
{
    return a->reach != b->reach ? a->reach > b->reach : a->slack > b->slack;
}

static void offer(struct fitter *fitter, const struct event_list *list, int added_bytes)
{
    struct best_lists *best = &fitter->best[(fitter->size + added_bytes) % SIZES_AHEAD];
    struct event_list *worst = best->lists;
    for (struct event_list *rival = best->lists; rival < best->lists + best->count; rival++) {
        if (rival->reach == list->reach && rival->slack == list->slack)
            return;
        if (is_better(worst, rival))
            worst = rival;
    }
    if (best->count < LISTS_KEPT)
        best->lists[best->count++] = *list;
    else if (is_better(list, worst))
        *worst = *list;
}

/* Frames to spare may save the next event a byte, and a wide origin leaves it more choice. */
static int slack_of(const struct line_set *set, int reach)
{
    return int_min(set->reach - reach, LOOKAHEAD) * ARC_UNIT + set->origin.most - set->origin.least;
}

static void offer_event(struct fitter *fitter, int parent, unsigned axes,
                        const struct line_set *fresh)
{
    const struct line_set *sets[AXES];
    int start = fresh[0].start, reach = start + ARC_LONGEST - 1, bytes = 1;
    for (int axis = 0; axis < AXES; axis++) {
        sets[axis] = axes >> axis & 1 ? &fresh[axis] : &fitter->kept[parent].sets[axis];
        reach = int_min(reach, sets[axis]->reach);
        bytes += axes >> axis & 1;
    }
    if (reach < start)
        return;
    struct event_list list = {.parent = parent, .start = start, .reach = reach, .axes = axes};
    for (int axis = 0; axis < AXES; axis++) {
        list.sets[axis] = *sets[axis];
        list.slack += slack_of(sets[axis], reach);
    }
    offer(fitter, &list, bytes);
}

static struct event_list jump_to_best(const struct fitter *fitter, int parent, int frame)
{
    struct event_list jump = {parent, frame, frame, .axes = ARC_ALL_AXES, .is_jump = true};
    for (int axis = 0; axis < AXES; axis++)
        jump.landing[axis] = fitter->corridor->limits[frame][axis].best;
    return jump;
}

static void offer_jump(struct fitter *fitter, int parent, const struct line_set *fresh)
{
    int frame = fresh[0].start;
    struct event_list jump = jump_to_best(fitter, parent, frame);
    for (int axis = 0; axis < AXES; axis++) {
        const struct pixel_limits *limit = &fitter->corridor->limits[frame][axis];
        int from = (int)floor_div(fresh[axis].origin.least + fresh[axis].origin.most, 2);
        int shown = axis_shown(&fitter->corridor_axes[axis], frame - 1, from);
        if (limit->best < shown ? !limit->may_fall : !limit->may_rise)
            jump.landing[axis] = int_clamp(shown, limit->least, limit->most);
        jump.sets[axis] = (struct line_set){frame, {from, from}, frame};
    }
    offer(fitter, &jump, LARGEST_EVENT);
}

static void find_ends(const struct fitter *fitter, const struct event_list *list, enum axis axis,
                      int first, struct int_range *ends)
{
    const struct corridor_axis *along = &fitter->corridor_axes[axis];
    if (list->is_jump)
        ends->least = ends->most = axis_middle(along, list->start, list->landing[axis]);
    else
        lines_ends(along, &list->sets[axis], first, list->reach, ends);
}

static bool is_same_set(const struct line_set *a, const struct line_set *b)
{
    return a->start == b->start && a->origin.least == b->origin.least &&
           a->origin.most == b->origin.most;
}

/* Lists with the same reach mostly end in the same lines, so the last answer is kept. */
static const struct next_lines *
find_next_lines(struct fitter *fitter, const struct event_list *list, enum axis axis, int first)
{
    struct next_lines *next = &fitter->next[axis][list->reach];
    if (next->is_known && !list->is_jump && next->first == first &&
        is_same_set(&next->from, &list->sets[axis]))
        return next;
    struct int_range ends[ENDS_TRIED];
    find_ends(fitter, list, axis, first, ends);
    *next =
        (struct next_lines){.from = list->sets[axis], .first = first, .is_known = !list->is_jump};
    for (int last = first; last <= list->reach; last++)
        next->fresh[last - first] =
            lines_from(&fitter->corridor_axes[axis], last + 1, ends[last - first]);
    return next;
}

static void extend(struct fitter *fitter, int index)
{
    const struct event_list *list = &fitter->kept[index];
    int first = int_max(list->start, list->reach - ENDS_TRIED + 1);
    const struct next_lines *next[AXES];
    for (int axis = 0; axis < AXES; axis++)
        next[axis] = find_next_lines(fitter, list, axis, first);
    for (int last = first; last <= list->reach; last++) {
        struct line_set fresh[AXES];
        bool is_stuck = false;
        for (int axis = 0; axis < AXES; axis++) {
            fresh[axis] = next[axis]->fresh[last - first];
            is_stuck = is_stuck || fresh[axis].reach == last;
        }
        for (unsigned axes = list->is_jump ? ARC_ALL_AXES : 0; axes <= ARC_ALL_AXES; axes++)
            offer_event(fitter, index, axes, fresh);
        if (is_stuck && last == list->reach)
            offer_jump(fitter, index, fresh);
    }
}

static int keep(struct fitter *fitter, const struct event_list *list)
{
    if (fitter->kept_count == fitter->kept_capacity) {
        fitter->kept_capacity = 2 * fitter->kept_capacity + 64;
        fitter->kept = memory_resize(fitter->kept, (size_t)fitter->kept_capacity, sizeof *list);
    }
    fitter->kept[fitter->kept_count] = *list;
    return fitter->kept_count++;
}

/* Returns the smallest list that covers the corridor. It ends, as a jump can extend any list. */
static int search(struct fitter *fitter)
{
    struct event_list launch = jump_to_best(fitter, NO_PARENT, 0);
    for (offer(fitter, &launch, 0);; fitter->size++) {
        struct best_lists *best = &fitter->best[fitter->size % SIZES_AHEAD];
        for (int i = 0; i < best->count; i++)
            if (best->lists[i].reach == fitter->corridor->length - 1)
                return keep(fitter, &best->lists[i]);
        for (int i = 0; i < best->count; i++)
            extend(fitter, keep(fitter, &best->lists[i]));
        best->count = 0;
    }
}

/* Goes back from the last frame, and picks from each set the line that meets the next one. */
static void settle_axis(const struct fitter *fitter, int index, enum axis axis,
                        struct arc_event *event)
{
    const struct corridor_axis *along = &fitter->corridor_axes[axis];
    int frame = along->length - 1;
    struct int_range end;
    find_ends(fitter, &fitter->kept[index], axis, frame, &end);
    int position = (int)floor_div(end.least + end.most, 2);
    for (; index != NO_PARENT; index = fitter->kept[index].parent, event--) {
        const struct event_list *list = &fitter->kept[index];
        if (!(list->axes >> axis & 1))
            continue;
        if (list->is_jump) {
            event->values[axis] = list->landing[axis];
            position = list->sets[axis].origin.least;
        } else {
            int slope = lines_slope_to(along, &list->sets[axis], frame, position);
            event->values[axis] = slope + along->frames[list->start].gain;
            position -= slope * (frame - list->start + 1);
        }
        frame = list->start - 1;
    }
}

static struct arcs list_events(const struct fitter *fitter, int last)
{
    struct arcs arcs = {0};
    for (int index = last; index != NO_PARENT; index = fitter->kept[index].parent)
        arcs_add(&arcs, (struct arc_event){0});
    int end = fitter->corridor->length;
    for (int index = last, i = arcs.count - 1; i >= 0; index = fitter->kept[index].parent, i--) {
        const struct event_list *list = &fitter->kept[index];
        arcs.events[i] = (struct arc_event){list->is_jump, end - list->start, list->axes, {0}};
        end = list->start;
    }
    for (int axis = 0; axis < AXES; axis++)
        settle_axis(fitter, last, axis, &arcs.events[arcs.count - 1]);
    return arcs;
}

struct arcs fit_arcs(const struct corridor *corridor, const struct scene *scene, int frame_count,
                     int coarseness)
{
    struct fitter fitter = {.corridor = corridor};
    for (int axis = 0; axis < AXES; axis++) {
        fitter.corridor_axes[axis] = corridor_axis_of(corridor, axis, arcs_unit(coarseness, axis),
                                                      arcs_gravity(scene, coarseness));
        fitter.next[axis] = NEW_ARRAY(struct next_lines, corridor->length);
    }
    struct arcs arcs = list_events(&fitter, search(&fitter));
    arcs.coarseness = coarseness;
    for (struct arc_event *event = arcs.events; event < arcs.events + arcs.count; event++)
        if (event->is_jump) {
            event->values[AXIS_X] = floor_mod(event->values[AXIS_X], scene->field.width);
            event->values[AXIS_TURN] = floor_mod(event->values[AXIS_TURN], frame_count);
        }
    for (int axis = 0; axis < AXES; axis++) {
        corridor_axis_free(&fitter.corridor_axes[axis]);
        free(fitter.next[axis]);
    }
    free(fitter.kept);
    return arcs;
}
