#include "lib/show/lanes.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* Between two moves of a player, the kernel needs a row of pegs on which to find the next body. */
enum { LEAST_LANE_ROWS = 4, NEVER = -1 };

/* From `frame` on, two bodies cannot be in one lane. */
struct conflict {
    int frame, earlier, later;
};

struct conflicts {
    const struct scene *scene;
    const struct sprite *sprites;
    struct extent rows;
    struct conflict *items;
    int count, capacity;
};

struct extent lane_rows(const struct scene *scene, const struct sprite *sprites)
{
    const int cell = scene->kernel->sprite_cell;
    struct extent rows = {.top = cell - LEAST_LANE_ROWS, .right = cell};
    for (const struct sprite *sprite = sprites; sprite < sprites + scene->body_count; sprite++)
        for (int frame = 0; frame < sprite->frame_count; frame++) {
            rows.top = int_min(rows.top, sprite->extents[frame].top);
            rows.bottom = int_max(rows.bottom, sprite->extents[frame].bottom);
        }
    rows.bottom = int_max(rows.bottom, rows.top + LEAST_LANE_ROWS);
    return rows;
}

/* A single lane spends only a frame's own lit rows on it. */
static struct extent rows_at(const struct conflicts *conflicts, const struct timed_segment *body,
                             int frame)
{
    const struct placement *at = &body->segment->frames[frame - body->start];
    const struct extent *lit = conflicts->scene->kernel->lanes > 1
                                   ? &conflicts->rows
                                   : &conflicts->sprites[body->segment->body].extents[at->frame];
    return (struct extent){.top = at->y + lit->top, .bottom = at->y + lit->bottom};
}

static int end_of(const struct timed_segment *body)
{
    return body->start + body->segment->length;
}

static int first_conflict(const struct conflicts *conflicts, const struct timed_segment *earlier,
                          const struct timed_segment *later)
{
    const struct kernel *kernel = conflicts->scene->kernel;
    if (kernel->lanes == 1 && later->start == earlier->start)
        return later->start;
    for (int frame = later->start; frame < int_min(end_of(earlier), end_of(later)); frame++) {
        const int bottom = rows_at(conflicts, later, frame).bottom;
        if (bottom > 0 && bottom + kernel->gap > rows_at(conflicts, earlier, frame).top)
            return frame;
    }
    return end_of(later) < end_of(earlier) ? end_of(later) : NEVER;
}

static void add_conflict(struct conflicts *conflicts, struct conflict conflict)
{
    if (conflicts->count == conflicts->capacity) {
        conflicts->capacity = 2 * conflicts->capacity + 1;
        conflicts->items = memory_resize(conflicts->items, conflicts->capacity, sizeof conflict);
    }
    conflicts->items[conflicts->count++] = conflict;
}

static void find_conflicts(struct conflicts *conflicts, const struct timed_segment *bodies,
                           int count, int period)
{
    for (int earlier = 0; earlier < count; earlier++)
        for (int launch = earlier + 1; period || launch < count; launch++) {
            struct timed_segment later = bodies[launch % count];
            later.start += launch / count * period;
            if (later.start >= end_of(&bodies[earlier]))
                break;
            const int frame = first_conflict(conflicts, &bodies[earlier], &later);
            if (frame != NEVER)
                add_conflict(conflicts, (struct conflict){frame, earlier, launch % count});
        }
}

static int compare_conflicts(const void *first, const void *second)
{
    const struct conflict *a = first, *b = second;
    return a->frame != b->frame       ? a->frame - b->frame
           : a->earlier != b->earlier ? a->earlier - b->earlier
                                      : a->later - b->later;
}

/* Bodies whose lanes depend on each other form a tree, with the earliest of them at its root. */
struct tie {
    int parent;
    bool is_opposite; /* to the parent's lane */
};

static struct tie root_of(struct tie *ties, int body)
{
    struct tie tie = {body, false};
    while (ties[tie.parent].parent != tie.parent)
        tie =
            (struct tie){ties[tie.parent].parent, tie.is_opposite != ties[tie.parent].is_opposite};
    return ties[body] = tie;
}

static bool set_apart(struct tie *ties, const struct conflict *conflict)
{
    const struct tie a = root_of(ties, conflict->earlier), b = root_of(ties, conflict->later);
    if (a.parent == b.parent)
        return a.is_opposite != b.is_opposite;
    ties[int_max(a.parent, b.parent)] =
        (struct tie){int_min(a.parent, b.parent), a.is_opposite == b.is_opposite};
    return true;
}

static void add_clashing(struct lane_clash *clash, int body)
{
    int place = clash->count;
    for (int i = 0; i < clash->count; i++)
        if (clash->bodies[i] == body)
            return;
    for (clash->count++; place > 0 && clash->bodies[place - 1] > body; place--)
        clash->bodies[place] = clash->bodies[place - 1];
    clash->bodies[place] = body;
}

/* The two bodies of the conflict that cannot be met, and the last one that either had to avoid. */
static struct lane_clash clash_of(const struct conflicts *conflicts, int index)
{
    const struct conflict *last = &conflicts->items[index];
    struct lane_clash clash = {.frame = last->frame};
    add_clashing(&clash, last->earlier);
    add_clashing(&clash, last->later);
    for (const int pair = clash.count; clash.count == pair && index-- > 0;) {
        const struct conflict *other = &conflicts->items[index];
        if (other->earlier == last->earlier || other->earlier == last->later)
            add_clashing(&clash, other->later);
        else if (other->later == last->earlier || other->later == last->later)
            add_clashing(&clash, other->earlier);
    }
    return clash;
}

bool lanes_give_out(const struct scene *scene, const struct sprite *sprites,
                    const struct timed_segment *bodies, int count, int period, int *lanes,
                    struct lane_clash *clash)
{
    struct conflicts conflicts = {
        .scene = scene, .sprites = sprites, .rows = lane_rows(scene, sprites)};
    find_conflicts(&conflicts, bodies, count, period);
    if (conflicts.count > 1)
        qsort(conflicts.items, conflicts.count, sizeof *conflicts.items, compare_conflicts);

    struct tie *ties = NEW_ARRAY(struct tie, count);
    for (int body = 0; body < count; body++)
        ties[body].parent = body;
    int met = 0;
    while (met < conflicts.count && scene->kernel->lanes > 1 &&
           set_apart(ties, &conflicts.items[met]))
        met++;
    if (met < conflicts.count)
        *clash = clash_of(&conflicts, met);

    /* A body with a free choice takes the next lane in turn, which shares the rows out evenly. */
    for (int body = 0; body < count; body++) {
        const struct tie root = root_of(ties, body);
        lanes[body] = root.parent < body ? lanes[root.parent] != root.is_opposite
                      : body > 0         ? (lanes[body - 1] + 1) % scene->kernel->lanes
                                         : 0;
    }
    free(ties);
    free(conflicts.items);
    return met == conflicts.count;
}

bool lanes_give_to_script(const struct show *show, int *lanes, struct lane_clash *clash)
{
    const struct script *script = &show->script;
    struct timed_segment *bodies = NEW_ARRAY(struct timed_segment, script->count);
    for (int i = 0; i < script->count; i++)
        bodies[i] = (struct timed_segment){&show->segments[script->entries[i].segment],
                                           script->entries[i].start};
    const bool ok = lanes_give_out(&show->scene, show->sprites, bodies, script->count,
                                   script->loop ? script->length : 0, lanes, clash);
    free(bodies);
    return ok;
}
