#include "lib/coco3/camera_follow.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    GLIDE_SPEED = 4, /* pixels a frame */
    SMOOTHING = 20,  /* frames on each side that are averaged, to take out the bounces */
};

struct tracker {
    const struct show *show;
    struct camera *camera;
    struct view most;
};

static bool is_followed(const struct show *show, const struct entry *entry, const char *name)
{
    const struct drop *drop = show_drop_of(show, entry->segment);
    const char *body = show->scene.bodies[show->segments[entry->segment].body].name;
    return !name || (drop && drop->name && strcmp(drop->name, name) == 0) ||
           (body && strcmp(body, name) == 0);
}

/* The view that centres the entry's body, as far as the field allows. */
static struct view centre_on(const struct tracker *tracker, const struct entry *entry, int age)
{
    const struct segment *segment = &tracker->show->segments[entry->segment];
    const struct placement *at = &segment->frames[age];
    const struct camera *camera = tracker->camera;
    const int half = tracker->show->sprites[segment->body].cell / 2;
    const int x = (at->x + half) % camera->field_width;
    return (struct view){int_clamp(x - camera->width / 2, 0, tracker->most.x),
                         int_clamp(at->y + half - camera->height / 2, 0, tracker->most.y)};
}

/* Fills in the views after frame `from`, up to and including `until`, which gets `to`. */
static void glide(struct camera *camera, int from, int until, struct view to)
{
    const struct view start = camera->views[from];
    for (int frame = from + 1; frame <= until; frame++)
        camera->views[frame % camera->count] =
            camera_between(start, to, frame - from, until - from);
}

/* Rides each launch that can be reached in time. Returns false if there is none. */
static bool ride_launches(const struct tracker *tracker, const char *name)
{
    const struct script *script = &tracker->show->script;
    struct camera *camera = tracker->camera;
    int done = -1; /* the last frame that has its view */
    for (int i = 0; i < script->count; i++) {
        const struct entry *entry = &script->entries[i];
        if (entry->start >= camera->count || !is_followed(tracker->show, entry, name))
            continue;
        const struct view first = centre_on(tracker, entry, 0);
        if (done < 0)
            camera->views[done = 0] = first;
        else if (entry->start <= done + camera_travel_time(camera->views[done], first, GLIDE_SPEED))
            continue;
        glide(camera, done, entry->start, first);
        const int length = tracker->show->segments[entry->segment].length;
        const int frames = int_min(length, camera->count - entry->start);
        for (int age = 0; age < frames; age++)
            camera->views[done = entry->start + age] = centre_on(tracker, entry, age);
    }
    if (done >= 0 && camera->loops)
        glide(camera, done, camera->count, camera->views[0]);
    else if (done >= 0)
        glide(camera, done, camera->count - 1, camera->views[done]);
    return done >= 0;
}

static int frame_near(const struct camera *camera, int frame)
{
    return camera->loops ? floor_mod(frame, camera->count) : int_clamp(frame, 0, camera->count - 1);
}

/* Lowers values until no two neighbours differ by more than the top speed. */
static void shave_peaks(const struct camera *camera, int *values)
{
    const int span = camera->loops ? 2 * camera->count : camera->count;
    for (int way = -1; way <= 1; way += 2)
        for (int i = 0; i < span; i++) {
            const int frame = frame_near(camera, way > 0 ? i : span - 1 - i);
            const int before = frame_near(camera, frame - way);
            values[frame] = int_min(values[frame], values[before] + CAMERA_TOP_SPEED);
        }
}

/* A mean of values that keep to the top speed keeps to it too. */
static void steady(const struct camera *camera, int *values)
{
    int *below = memory_copy(values, (size_t)camera->count, sizeof *values);
    int *above = NEW_ARRAY(int, camera->count); /* negated */
    for (int frame = 0; frame < camera->count; frame++)
        above[frame] = -values[frame];
    shave_peaks(camera, below);
    shave_peaks(camera, above);

    for (int frame = 0; frame < camera->count; frame++) {
        int sum = 0;
        for (int i = frame - SMOOTHING; i <= frame + SMOOTHING; i++)
            sum += below[frame_near(camera, i)] - above[frame_near(camera, i)];
        values[frame] = (int)round_div(sum, 2 * (2 * SMOOTHING + 1));
    }
    free(below);
    free(above);
}

static void steady_views(struct camera *camera)
{
    int *xs = NEW_ARRAY(int, camera->count), *ys = NEW_ARRAY(int, camera->count);
    for (int frame = 0; frame < camera->count; frame++) {
        xs[frame] = camera->views[frame].x;
        ys[frame] = camera->views[frame].y;
    }
    steady(camera, xs);
    steady(camera, ys);
    for (int frame = 0; frame < camera->count; frame++)
        camera->views[frame] = (struct view){xs[frame], ys[frame]};
    free(xs);
    free(ys);
}

bool camera_plan_follow(struct camera *camera, const struct show *show, const char *name,
                        struct view most, struct diag *diag)
{
    camera->count = int_max(1, show->script.length);
    camera->views = NEW_ARRAY(struct view, camera->count);
    if (!ride_launches(&(struct tracker){show, camera, most}, name) && name) {
        diag_error(diag, AT_KEY(AT_SCENE("camera"), "follow"),
                   "the script launches no drop and no body named \"%s\"", name);
        return diag_hint(diag, "give the name of a drop or a body, or true to follow any");
    }
    steady_views(camera);
    return true;
}
