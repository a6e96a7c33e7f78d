#include "quantize/corridor.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* Fine enough to hold a path's x, y and rotation step exactly: hundredths of a degree to a turn. */
enum { FINE = 36000, FINE_PER_HUNDREDTH = FINE / 100 };

/* Beside a peg or another body, a looser tolerance would let a body sink in visibly. */
enum { TOLERANCE_AT_PEGS = FINE * 3 / 4, TOLERANCE_STEP = FINE / 4 };

static void exact_values(const struct sprite *sprite, const struct pose *pose, int64_t *values)
{
    values[AXIS_X] = (int64_t)(pose->x - sprite->pivot_x) * FINE_PER_HUNDREDTH;
    values[AXIS_Y] = (int64_t)(pose->y - sprite->pivot_y) * FINE_PER_HUNDREDTH;
    values[AXIS_TURN] = sprite->frame_count > 1 ? (int64_t)pose->angle * sprite->angles : 0;
}

static const struct extent *extent_at(const struct sprite *sprite, int step)
{
    return &sprite->extents[floor_mod(step, sprite->frame_count)];
}

static bool is_beside_peg(const struct scene *scene, const struct sprite *sprite,
                          const struct pixel_limits *limits)
{
    const struct extent *lit = extent_at(sprite, limits[AXIS_TURN].best);
    const struct peg_grid *pegs = &scene->pegs;
    int cell = scene->field.cell;
    int top = (int)floor_div(limits[AXIS_Y].least + lit->top, cell);
    int bottom = (int)ceil_div(limits[AXIS_Y].most + lit->bottom, cell);
    int left = (int)floor_div(limits[AXIS_X].least + lit->left, cell);
    int right = (int)ceil_div(limits[AXIS_X].most + lit->right, cell);
    for (int row = int_max(top, 0); row < int_min(bottom, pegs->rows); row++)
        for (int column = left; column < right; column++)
            if (peg_at(pegs, floor_mod(column, pegs->columns), row))
                return true;
    return false;
}

/* The bound itself is left out, so that no check in floating point can find a frame beyond it. */
static void set_limits(struct pixel_limits *limits, const int64_t *values, const int64_t *before,
                       int64_t tolerance)
{
    const int whole_margin = (int)((tolerance - 1) / FINE), margin = (int)((tolerance - 1) % FINE);
    for (int axis = 0; axis < AXES; axis++) {
        const int whole = (int)floor_div(values[axis], FINE);
        const int rest = (int)(values[axis] - (int64_t)whole * FINE);
        const int best = whole + (rest >= FINE / 2);
        limits[axis] = (struct pixel_limits){
            .least = int_min(best, whole - whole_margin + (rest > margin)),
            .best = best,
            .most = int_max(best, whole + whole_margin + (rest + margin >= FINE)),
            .may_fall = values[axis]<before[axis], .may_rise = values[axis]> before[axis],
        };
    }
}

/* Tightens by fixed steps, so that a looser tolerance never gives narrower limits. */
static void set_limits_clear_of_pegs(struct pixel_limits *limits, const int64_t *values,
                                     const int64_t *before, const struct scene *scene,
                                     const struct sprite *sprite, int64_t tolerance)
{
    set_limits(limits, values, before, tolerance);
    while (tolerance > TOLERANCE_AT_PEGS && is_beside_peg(scene, sprite, limits)) {
        tolerance = (tolerance - 1) / TOLERANCE_STEP * TOLERANCE_STEP;
        set_limits(limits, values, before, tolerance);
    }
}

/* Narrows the limits to [least, most], unless that would leave no value. */
static bool narrow(struct pixel_limits *limit, int least, int most)
{
    least = int_max(least, limit->least);
    most = int_min(most, limit->most);
    if (least > most)
        return false;
    limit->least = least;
    limit->best = int_clamp(limit->best, least, most);
    limit->most = most;
    return true;
}

/* The extent of all the rotation steps from `first` to `last`, and the lowest top among them. */
static struct extent extent_over(const struct sprite *sprite, int first, int last)
{
    struct extent all = *extent_at(sprite, first);
    for (int step = first + 1; step <= last; step++) {
        const struct extent *lit = extent_at(sprite, step);
        all.left = int_min(all.left, lit->left);
        all.right = int_max(all.right, lit->right);
        all.top = int_max(all.top, lit->top);
    }
    return all;
}

static bool narrow_to_walls(struct pixel_limits *limits, const struct sprite *sprite, int width,
                            int first, int last)
{
    struct extent lit = extent_over(sprite, first, last);
    return narrow(&limits[AXIS_X], -lit.left, width - lit.right) &&
           narrow(&limits[AXIS_TURN], first, last);
}

/* Drawing wraps, so a pixel that entered a wall would show at the other side of the field. */
static void keep_between_walls(struct pixel_limits *limits, const struct sprite *sprite, int width)
{
    const struct pixel_limits turn = limits[AXIS_TURN];
    if (narrow_to_walls(limits, sprite, width, turn.least, turn.most) ||
        narrow_to_walls(limits, sprite, width, turn.best, turn.best))
        return;
    for (int step = turn.least; step <= turn.most; step++)
        if (narrow_to_walls(limits, sprite, width, step, step))
            return;
}

static bool is_visible(const struct pixel_limits *limits, const struct sprite *sprite, int height)
{
    const struct extent *lit = extent_at(sprite, limits[AXIS_TURN].best);
    return limits[AXIS_Y].best + lit->bottom > 0 && limits[AXIS_Y].best + lit->top < height;
}

/* A segment's last frame is a visible one. */
static void keep_visible(struct pixel_limits *limits, const struct sprite *sprite, int height)
{
    struct pixel_limits *turn = &limits[AXIS_TURN];
    if (limits[AXIS_Y].best + extent_over(sprite, turn->least, turn->most).top >= height)
        narrow(turn, turn->best, turn->best);
    narrow(&limits[AXIS_Y], limits[AXIS_Y].least,
           height - 1 - extent_over(sprite, turn->least, turn->most).top);
}

static bool hits_body_on(const struct fall *fall, int frame)
{
    for (int i = 0; i < fall->hit_count && fall->hits[i].frame <= frame; i++)
        if (fall->hits[i].frame == frame && fall->hits[i].on_body)
            return true;
    return false;
}

/* A body of a group may be beside another at any time, and must be seen to touch it at a hit. */
static int64_t tolerance_on(const struct scene *scene, const struct fall *fall, int frame)
{
    const int64_t tolerance = scaled(scene->tolerance, FINE);
    if (fall->group == NO_GROUP)
        return tolerance;
    return hits_body_on(fall, frame) ? FINE / 2 : int_min((int)tolerance, TOLERANCE_AT_PEGS);
}

struct corridor corridor_around_fall(const struct scene *scene, const struct sprite *sprite,
                                     const struct fall *fall)
{
    struct pixel_limits(*limits)[AXES] = memory_resize(NULL, (size_t)fall->length, sizeof *limits);
    int64_t values[AXES] = {0}, before[AXES];
    int first = 0, length = 0;
    for (int frame = 0; frame < fall->length; frame++) {
        struct pixel_limits *here = limits[frame - first];
        memcpy(before, values, sizeof before);
        exact_values(sprite, &fall->path[frame], values);
        set_limits_clear_of_pegs(here, values, before, scene, sprite,
                                 tolerance_on(scene, fall, frame));
        if (sprite->frame_count == 1)
            narrow(&here[AXIS_TURN], 0, 0);
        if (scene->walled)
            keep_between_walls(here, sprite, scene->field.width);
        if (is_visible(here, sprite, scene->field.height))
            length = frame - first + 1;
        else if (length == 0)
            first++;
    }
    if (length > 0)
        keep_visible(limits[length - 1], sprite, scene->field.height);
    return (struct corridor){limits, length, first};
}

/* The value that equals `wrapped` modulo `period` and lies nearest to `before`. */
static int unwrap(int wrapped, int before, int period)
{
    return before + floor_mod(wrapped - before + period / 2, period) - period / 2;
}

struct corridor corridor_of_frames(const struct scene *scene, const struct sprite *sprite,
                                   const struct segment *segment)
{
    struct pixel_limits(*limits)[AXES] =
        memory_resize(NULL, (size_t)segment->length, sizeof *limits);
    int values[AXES] = {0};
    for (int age = 0; age < segment->length; age++) {
        const struct placement *frame = &segment->frames[age];
        values[AXIS_X] = unwrap(frame->x, values[AXIS_X], scene->field.width);
        values[AXIS_Y] = arcs_row(scene, frame->y);
        values[AXIS_TURN] = unwrap(frame->frame, values[AXIS_TURN], sprite->frame_count);
        for (int axis = 0; axis < AXES; axis++)
            limits[age][axis] =
                (struct pixel_limits){values[axis], values[axis], values[axis], true, true};
    }
    return (struct corridor){limits, segment->length, segment->first_frame};
}

void corridor_free(struct corridor *corridor)
{
    free(corridor->limits);
    *corridor = (struct corridor){0};
}
