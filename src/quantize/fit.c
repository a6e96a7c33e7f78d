/*
 * A beam search in order of size. For each number of bytes it keeps the few lists of events that
 * get furthest, and tries each next event on the last frames before such a list runs out.
 */
#include "quantize/fit.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/lines.h"

enum { FEW_LISTS = 2, MANY_LISTS = 8, ENDS_TRIED = 4 };

enum { LARGEST_EVENT = 1 + AXES, LOOKAHEAD = 20, NO_PARENT = -1 };
enum { SIZES_AHEAD = 8 }; /* more than LARGEST_EVENT and two marks, and quick to divide by */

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
    struct event_list lists[MANY_LISTS];
    int count, most;
    int least_reach; /* that a list needs to be worth offering */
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
    const struct heard_hits *hits; /* or NULL */
    struct corridor_axis corridor_axes[AXES];
    struct best_lists best[SIZES_AHEAD]; /* by size in bytes, modulo their number */
    struct next_lines *next[AXES];       /* by the list's reach */
    struct line_set *latest[AXES];       /* that were found, by their start */
    int size;                            /* of the lists that are being extended */
    struct event_list *kept;
    int kept_count, kept_capacity;
};

static bool is_better(const struct event_list *a, const struct event_list *b)
{
    return a->reach != b->reach ? a->reach > b->reach : a->slack > b->slack;
}

static struct best_lists *best_with(struct fitter *fitter, int added_bytes)
{
    return &fitter->best[(unsigned)(fitter->size + added_bytes) % SIZES_AHEAD];
}

static void offer(struct best_lists *best, const struct event_list *list)
{
    struct event_list *worst = best->lists;
    for (struct event_list *rival = best->lists; rival < best->lists + best->count; rival++) {
        if (rival->reach == list->reach && rival->slack == list->slack)
            return;
        if (is_better(worst, rival))
            worst = rival;
    }
    if (best->count < best->most)
        best->lists[best->count++] = *list;
    else if (is_better(list, worst))
        *worst = *list;
    if (best->count == best->most) {
        best->least_reach = best->lists->reach;
        for (int i = 1; i < best->most; i++)
            best->least_reach = int_min(best->least_reach, best->lists[i].reach);
    }
}

/* Frames to spare may save the next event a byte, and a wide origin leaves it more choice. */
static int slack_of(const struct line_set *set, int reach)
{
    return int_min(set->reach - reach, LOOKAHEAD) * ARC_UNIT + set->origin.most - set->origin.least;
}

static void offer_event(struct fitter *fitter, struct best_lists *best, int parent, unsigned axes,
                        int reach, const struct line_set *fresh)
{
    struct event_list list = {
        .parent = parent, .start = fresh->start, .reach = reach, .axes = axes};
    for (int axis = 0; axis < AXES; axis++) {
        list.sets[axis] = axes >> axis & 1 ? fresh[axis] : fitter->kept[parent].sets[axis];
        list.slack += slack_of(&list.sets[axis], reach);
    }
    offer(best, &list);
}

/* The velocities are settled last, so this goes by those of the lines that get furthest. */
static struct hit_cost cost_of_hits(const struct fitter *fitter, int parent, unsigned axes,
                                    const struct line_set *fresh)
{
    const int start = fresh->start;
    int velocities[AXES];
    if (!fitter->hits)
        return (struct hit_cost){0, fitter->corridor->length};
    for (int axis = 0; axis < AXES; axis++)
        velocities[axis] = fresh[axis].slope + fitter->corridor_axes[axis].frames[start].gain;
    return hit_cost_of(fitter->hits, fitter->kept[parent].start, start, axes, velocities);
}

/*
 * Offers an event for each choice of the axes that take their `fresh` lines. A jump's lines reach
 * no further than itself, so after one all of them must.
 */
static void offer_events(struct fitter *fitter, int parent, const struct line_set *fresh)
{
    static const int bytes[ARC_ALL_AXES + 1] = {1, 2, 2, 3, 2, 3, 3, 4};
    const struct line_set *old = fitter->kept[parent].sets;
    const int start = fresh->start;
    for (unsigned axes = 0; axes <= ARC_ALL_AXES; axes++) {
        const int x = (axes & 1 << AXIS_X ? fresh : old)[AXIS_X].reach;
        const int y = (axes & 1 << AXIS_Y ? fresh : old)[AXIS_Y].reach;
        const int turn = (axes & 1 << AXIS_TURN ? fresh : old)[AXIS_TURN].reach;
        const int furthest = int_min(int_min(x, y), int_min(turn, start + ARC_LONGEST - 1));
        if (furthest < start)
            continue;
        const struct hit_cost hits = cost_of_hits(fitter, parent, axes, fresh);
        const int reach = int_min(furthest, hits.last);
        struct best_lists *best = best_with(fitter, bytes[axes] + hits.bytes);
        if (reach >= int_max(start, best->least_reach))
            offer_event(fitter, best, parent, axes, reach, fresh);
    }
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
        jump.sets[axis] = (struct line_set){frame, {from, from}, .reach = frame};
    }
    offer(best_with(fitter, LARGEST_EVENT + cost_of_hits(fitter, parent, 0, fresh).bytes), &jump);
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

/* Different lists often leave the next event the same origin. */
static struct line_set find_lines(struct fitter *fitter, enum axis axis, int start,
                                  struct int_range origin)
{
    struct line_set *latest = &fitter->latest[axis][start];
    if (!is_same_set(latest, &(struct line_set){.start = start, .origin = origin}))
        *latest = lines_from(&fitter->corridor_axes[axis], start, origin);
    return *latest;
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
        next->fresh[last - first] = find_lines(fitter, axis, last + 1, ends[last - first]);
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
        offer_events(fitter, index, fresh);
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
    for (offer(fitter->best, &launch);; fitter->size++) {
        struct best_lists *best = best_with(fitter, 0);
        for (int i = 0; i < best->count; i++)
            if (best->lists[i].reach == fitter->corridor->length - 1)
                return keep(fitter, &best->lists[i]);
        for (int i = 0; i < best->count; i++)
            extend(fitter, keep(fitter, &best->lists[i]));
        best->count = best->least_reach = 0;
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

struct arcs fit_arcs(const struct fit_request *request, const struct scene *scene)
{
    const struct corridor *corridor = request->corridor;
    const int coarseness = request->coarseness;
    struct fitter fitter = {.corridor = corridor, .hits = request->hits};
    for (int size = 0; size < SIZES_AHEAD; size++)
        fitter.best[size].most = request->is_thorough ? MANY_LISTS : FEW_LISTS;
    for (int axis = 0; axis < AXES; axis++) {
        fitter.corridor_axes[axis] = corridor_axis_of(corridor, axis, arcs_unit(coarseness, axis),
                                                      arcs_gravity(scene, coarseness));
        fitter.next[axis] = NEW_ARRAY(struct next_lines, corridor->length);
        fitter.latest[axis] = NEW_ARRAY(struct line_set, corridor->length);
    }
    struct arcs arcs = list_events(&fitter, search(&fitter));
    arcs.coarseness = coarseness;
    for (struct arc_event *event = arcs.events; event < arcs.events + arcs.count; event++)
        if (event->is_jump) {
            event->values[AXIS_X] = floor_mod(event->values[AXIS_X], scene->field.width);
            event->values[AXIS_TURN] = floor_mod(event->values[AXIS_TURN], request->frame_count);
        }
    for (int axis = 0; axis < AXES; axis++) {
        corridor_axis_free(&fitter.corridor_axes[axis]);
        free(fitter.next[axis]);
        free(fitter.latest[axis]);
    }
    free(fitter.kept);
    return arcs;
}
