#include "romlink/coco3/plan/visibility.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    MOST_IN_VIEW = 200,
    MOST_APPEARANCES = 20000, /* more than the largest cartridge has room to launch */
};

struct appearance_finder {
    const struct show *show;
    const struct play_span *play_span;
    struct visibility *found;
};

/* A body on one frame. */
struct placed_body {
    const struct appearance *appearance;
    const struct sprite *sprite;
    struct placement at;
    struct extent box; /* in the field */
};

struct placement copy_placement(const struct show *show, const struct segment *segment, int age,
                                int copy)
{
    struct placement at = segment->frames[age];
    const int width = show->scene.field.width;
    const int left = show->sprites[segment->body].extents[at.frame].left;
    at.x = floor_mod(at.x + left, width) - left - copy * width;
    return at;
}

static const struct segment *segment_of(const struct show *show,
                                        const struct appearance *appearance)
{
    return &show->segments[show->script.entries[appearance->entry].segment];
}

static struct placed_body body_at(const struct show *show, const struct appearance *appearance,
                                  int frame)
{
    const struct segment *segment = segment_of(show, appearance);
    const struct sprite *sprite = &show->sprites[segment->body];
    const int age = appearance->age + frame - appearance->start;
    const struct placement at = copy_placement(show, segment, age, appearance->copy);
    const struct extent *lit = &sprite->extents[at.frame];
    return (struct placed_body){
        appearance,
        sprite,
        at,
        {at.x + lit->left, at.y + lit->top, at.x + lit->right, at.y + lit->bottom}};
}

static struct extent common_box(struct extent a, struct extent b)
{
    return (struct extent){int_max(a.left, b.left), int_max(a.top, b.top),
                           int_min(a.right, b.right), int_min(a.bottom, b.bottom)};
}

static struct extent view_box(const struct camera *camera, int frame)
{
    const struct view view = camera_view(camera, frame);
    return (struct extent){view.x, view.y, view.x + camera->width, view.y + camera->height};
}

static bool is_in_view(const struct appearance_finder *finder, const struct appearance *launch,
                       int frame)
{
    const struct extent box = common_box(body_at(finder->show, launch, frame).box,
                                         view_box(&finder->play_span->camera, frame));
    return box.left < box.right && box.top < box.bottom;
}

/* `launch` is the whole of one copy's flight. Returns false if the list is full. */
static bool find_in_flight(const struct appearance_finder *finder, const struct appearance *launch)
{
    struct visibility *found = finder->found;
    struct appearance *open = NULL;
    for (int age = 0; age < launch->length; age++) {
        const int frame = launch->start + age;
        if (!is_in_view(finder, launch, frame)) {
            open = NULL;
        } else if (open) {
            open->length++;
        } else if (frame < finder->play_span->frames) {
            if (found->count == MOST_APPEARANCES)
                return false;
            open = &found->list[found->count++];
            *open = (struct appearance){frame, 1, launch->entry, launch->copy, age};
        }
    }
    return true;
}

static bool find_in_pass(const struct appearance_finder *finder, int pass_start)
{
    const struct script *script = &finder->show->script;
    for (int i = 0; i < script->count; i++)
        for (int copy = 0; copy < BODY_COPIES; copy++) {
            const struct entry *entry = &script->entries[i];
            const struct appearance launch = {pass_start + entry->start,
                                              finder->show->segments[entry->segment].length, i,
                                              copy, 0};
            if (launch.start < finder->play_span->frames && !find_in_flight(finder, &launch))
                return false;
        }
    return true;
}

static int by_start(const void *one, const void *other)
{
    const struct appearance *a = one, *b = other;
    return a->start != b->start   ? a->start - b->start
           : a->entry != b->entry ? a->entry - b->entry
           : a->copy != b->copy   ? a->copy - b->copy
                                  : a->age - b->age;
}

static bool is_lit(const struct placed_body *body, int x, int y)
{
    return sprite_pixel(body->sprite, body->at.frame, x - body->at.x, y - body->at.y) !=
           PIXEL_CLEAR;
}

/* Bodies that hit each other press a pixel or two into each other. No others may overlap. */
static bool are_released_together(const struct show *show, const struct appearance *a,
                                  const struct appearance *b)
{
    const struct segment *one = segment_of(show, a), *other = segment_of(show, b);
    return one->group != NO_GROUP && one->group == other->group &&
           a->start - a->age - one->delay - one->first_frame ==
               b->start - b->age - other->delay - other->first_frame;
}

static bool check_apart(const struct appearance_finder *finder, const struct placed_body *a,
                        const struct placed_body *b, int frame, struct diag *diag)
{
    const struct extent view = view_box(&finder->play_span->camera, frame);
    const struct extent box = common_box(common_box(a->box, b->box), view);
    for (int y = box.top; box.left < box.right && y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (is_lit(a, x, y) && is_lit(b, x, y)) {
                if (are_released_together(finder->show, a->appearance, b->appearance))
                    return finder->found->overlap = true;

                diag_error(
                    diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), b->appearance->entry),
                    "entries %d and %d overlap at (%d, %d) on frame %d", a->appearance->entry,
                    b->appearance->entry, x, y, frame);
                return diag_hint(
                    diag, "make one of them wait longer, or run sepmatrix and shuffle again");
            }
    return true;
}

static bool is_within(struct extent box, int x)
{
    return x >= box.left && x < box.right;
}

static bool share_byte(const struct placed_body *a, const struct placed_body *b)
{
    const struct extent box = common_box(a->box, b->box);
    for (int y = box.top; box.left <= box.right && y < box.bottom; y++)
        for (int x = box.left - 1; x <= box.right; x++)
            if (is_within(a->box, x) && is_within(b->box, x ^ 1) && is_lit(a, x, y) &&
                is_lit(b, x ^ 1, y))
                return true;
    return false;
}

static void add_shared_byte(struct visibility *found, const struct appearance *appearance,
                            int frame)
{
    const struct shared_byte shared = {appearance->entry, appearance->copy,
                                       appearance->age + frame - appearance->start};
    buffer_add(&found->shared_bytes, &shared, sizeof shared);
}

/* Compares the last of `count` bodies with those before it. */
static bool check_last(const struct appearance_finder *finder, const struct placed_body *bodies,
                       int count, int frame, struct diag *diag)
{
    const struct placed_body *last = &bodies[count - 1];
    for (const struct placed_body *other = bodies; other < last; other++) {
        if (!check_apart(finder, other, last, frame, diag))
            return false;
        if (share_byte(other, last)) {
            add_shared_byte(finder->found, other->appearance, frame);
            add_shared_byte(finder->found, last->appearance, frame);
        }
    }
    return true;
}

static bool check_frames(const struct appearance_finder *finder, struct diag *diag)
{
    struct visibility *found = finder->found;
    const struct appearance *next = found->list, *end = found->list + found->count;
    struct placed_body bodies[MOST_IN_VIEW];
    int count = 0;
    for (int frame = 0; frame < finder->play_span->frames; frame++) {
        const int before = count;
        count = 0;
        for (int i = 0; i < before; i++)
            if (frame < bodies[i].appearance->start + bodies[i].appearance->length)
                bodies[count++] = body_at(finder->show, bodies[i].appearance, frame);
        for (; next < end && next->start == frame; next++) {
            if (count == MOST_IN_VIEW)
                return diag_error(
                    diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), next->entry),
                    "on frame %d this is one body more than the %d that may be in view", frame,
                    MOST_IN_VIEW);
            bodies[count++] = body_at(finder->show, next, frame);
        }
        found->most_at_once = int_max(found->most_at_once, count);
        for (int checked = 2; checked <= count; checked++)
            if (!check_last(finder, bodies, checked, frame, diag))
                return false;
    }
    return true;
}

bool visibility_find(struct visibility *visibility, const struct show *show,
                     const struct play_span *play_span, struct diag *diag)
{
    *visibility = (struct visibility){.list = NEW_ARRAY(struct appearance, MOST_APPEARANCES)};
    const struct appearance_finder finder = {show, play_span, visibility};
    const int period = show->script.loop ? show->script.length : play_span->frames;
    for (int start = 0; start < play_span->frames; start += period)
        if (!find_in_pass(&finder, start)) {
            diag_error(diag, AT_KEY(NULL, "script"),
                       "bodies come into view more than %d times, which no cartridge can hold",
                       MOST_APPEARANCES);
            return diag_hint(diag, "make the show shorter");
        }
    qsort(visibility->list, (size_t)visibility->count, sizeof *visibility->list, by_start);
    return check_frames(&finder, diag);
}

void visibility_free(struct visibility *visibility)
{
    free(visibility->list);
    buffer_free(&visibility->shared_bytes);
}
