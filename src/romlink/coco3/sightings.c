#include "romlink/coco3/sightings.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    MOST_IN_VIEW = 200,
    MOST_SIGHTINGS = 20000, /* more than the largest cartridge has room to launch */
};

struct finder {
    const struct show *show;
    const struct timeline *timeline;
    struct sightings *found;
};

/* A body on one frame. */
struct figure {
    const struct sighting *sighting;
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

static struct figure figure_at(const struct show *show, const struct sighting *sighting, int frame)
{
    const struct segment *segment = &show->segments[show->script.entries[sighting->entry].segment];
    const struct sprite *sprite = &show->sprites[segment->body];
    const int age = sighting->age + frame - sighting->start;
    const struct placement at = copy_placement(show, segment, age, sighting->copy);
    const struct extent *lit = &sprite->extents[at.frame];
    return (struct figure){
        sighting,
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

static bool is_in_view(const struct finder *finder, const struct sighting *launch, int frame)
{
    const struct extent box = common_box(figure_at(finder->show, launch, frame).box,
                                         view_box(&finder->timeline->camera, frame));
    return box.left < box.right && box.top < box.bottom;
}

/* `launch` is the whole of one copy's flight. Returns false if the list is full. */
static bool watch_launch(const struct finder *finder, const struct sighting *launch)
{
    struct sightings *found = finder->found;
    struct sighting *open = NULL;
    for (int age = 0; age < launch->length; age++) {
        const int frame = launch->start + age;
        if (!is_in_view(finder, launch, frame)) {
            open = NULL;
        } else if (open) {
            open->length++;
        } else if (frame < finder->timeline->frames) {
            if (found->count == MOST_SIGHTINGS)
                return false;
            open = &found->list[found->count++];
            *open = (struct sighting){frame, 1, launch->entry, launch->copy, age};
        }
    }
    return true;
}

static bool watch_pass(const struct finder *finder, int pass_start)
{
    const struct script *script = &finder->show->script;
    for (int i = 0; i < script->count; i++)
        for (int copy = 0; copy < BODY_COPIES; copy++) {
            const struct entry *entry = &script->entries[i];
            const struct sighting launch = {pass_start + entry->start,
                                            finder->show->segments[entry->segment].length, i, copy,
                                            0};
            if (launch.start < finder->timeline->frames && !watch_launch(finder, &launch))
                return false;
        }
    return true;
}

static int by_start(const void *one, const void *other)
{
    const struct sighting *a = one, *b = other;
    return a->start != b->start   ? a->start - b->start
           : a->entry != b->entry ? a->entry - b->entry
           : a->copy != b->copy   ? a->copy - b->copy
                                  : a->age - b->age;
}

static bool is_lit(const struct figure *figure, int x, int y)
{
    return sprite_pixel(figure->sprite, figure->at.frame, x - figure->at.x, y - figure->at.y) !=
           PIXEL_CLEAR;
}

/* The player draws bodies in no fixed order, so it cannot say which lies on top. */
static bool check_apart(const struct figure *a, const struct figure *b, int frame,
                        struct extent view, struct diag *diag)
{
    const struct extent box = common_box(common_box(a->box, b->box), view);
    for (int y = box.top; box.left < box.right && y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (is_lit(a, x, y) && is_lit(b, x, y)) {
                diag_error(diag,
                           AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), b->sighting->entry),
                           "entries %d and %d overlap at (%d, %d) on frame %d", a->sighting->entry,
                           b->sighting->entry, x, y, frame);
                return diag_hint(
                    diag, "make one of them wait longer, or run sepmatrix and shuffle again");
            }
    return true;
}

static bool is_within(struct extent box, int x)
{
    return x >= box.left && x < box.right;
}

static bool share_byte(const struct figure *a, const struct figure *b)
{
    const struct extent box = common_box(a->box, b->box);
    for (int y = box.top; box.left <= box.right && y < box.bottom; y++)
        for (int x = box.left - 1; x <= box.right; x++)
            if (is_within(a->box, x) && is_within(b->box, x ^ 1) && is_lit(a, x, y) &&
                is_lit(b, x ^ 1, y))
                return true;
    return false;
}

static void add_contact(struct sightings *found, const struct sighting *sighting, int frame)
{
    const struct contact contact = {sighting->entry, sighting->copy,
                                    sighting->age + frame - sighting->start};
    buffer_add(&found->contacts, &contact, sizeof contact);
}

/* Compares the last of `count` figures with those before it. */
static bool check_last(const struct finder *finder, const struct figure *figures, int count,
                       int frame, struct diag *diag)
{
    const struct extent view = view_box(&finder->timeline->camera, frame);
    const struct figure *last = &figures[count - 1];
    for (const struct figure *other = figures; other < last; other++) {
        if (!check_apart(other, last, frame, view, diag))
            return false;
        if (share_byte(other, last)) {
            add_contact(finder->found, other->sighting, frame);
            add_contact(finder->found, last->sighting, frame);
        }
    }
    return true;
}

static bool check_frames(const struct finder *finder, struct diag *diag)
{
    struct sightings *found = finder->found;
    const struct sighting *next = found->list, *end = found->list + found->count;
    struct figure figures[MOST_IN_VIEW];
    int count = 0;
    for (int frame = 0; frame < finder->timeline->frames; frame++) {
        const int before = count;
        count = 0;
        for (int i = 0; i < before; i++)
            if (frame < figures[i].sighting->start + figures[i].sighting->length)
                figures[count++] = figure_at(finder->show, figures[i].sighting, frame);
        for (; next < end && next->start == frame; next++) {
            if (count == MOST_IN_VIEW)
                return diag_error(
                    diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), next->entry),
                    "on frame %d this is one body more than the %d that may be in view", frame,
                    MOST_IN_VIEW);
            figures[count++] = figure_at(finder->show, next, frame);
        }
        found->most_at_once = int_max(found->most_at_once, count);
        for (int checked = 2; checked <= count; checked++)
            if (!check_last(finder, figures, checked, frame, diag))
                return false;
    }
    return true;
}

bool sightings_find(struct sightings *sightings, const struct show *show,
                    const struct timeline *timeline, struct diag *diag)
{
    *sightings = (struct sightings){.list = NEW_ARRAY(struct sighting, MOST_SIGHTINGS)};
    const struct finder finder = {show, timeline, sightings};
    const int period = show->script.loop ? show->script.length : timeline->frames;
    for (int start = 0; start < timeline->frames; start += period)
        if (!watch_pass(&finder, start)) {
            diag_error(diag, AT_KEY(NULL, "script"),
                       "bodies come into view more than %d times, which no cartridge can hold",
                       MOST_SIGHTINGS);
            return diag_hint(diag, "make the show shorter");
        }
    qsort(sightings->list, (size_t)sightings->count, sizeof *sightings->list, by_start);
    return check_frames(&finder, diag);
}

void sightings_free(struct sightings *sightings)
{
    free(sightings->list);
    buffer_free(&sightings->contacts);
}
