#include "shuffle/lulls.h"

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"

enum {
    /* The screen is filled an eighth of max_on_screen at a time, so the deepest lulls come first.
     */
    LEVELS = 8,
    FIRST_LEVEL = 5,
    HELPING_PERCENT = 10,
    MOST_TRIES = 64, /* shots, on one frame at one level */
};

bool camera_makes_lulls(const struct camera *camera)
{
    for (int frame = 1; frame < camera->count; frame++)
        if (camera->views[frame].x != camera->views[0].x ||
            camera->views[frame].y != camera->views[0].y)
            return true;
    return false;
}

static int bodies_at(const struct schedule *schedule, int frame)
{
    return frame < schedule->on_screen_size ? schedule->on_screen[frame] : 0;
}

/* Whether enough of its flight would be in view while fewer than `level` bodies are. */
static bool helps(const struct schedule *schedule, struct shot_entry entry, int level)
{
    const struct shot *shot = limits_shot(schedule->limits, entry.shot);
    int frames = 0, helping = 0;
    for (int i = 0; i < shot->count; i++) {
        const struct segment *segment = &schedule->limits->show->segments[shot->members[i].segment];
        for (int age = 0; age < segment->length; age++, frames++) {
            int frame = entry.start + shot->members[i].offset + age;
            frame = schedule->period ? frame % schedule->period : frame;
            helping += bodies_at(schedule, frame) < level &&
                       schedule_sees(schedule->limits, frame, segment, age);
        }
    }
    return 100 * helping >= HELPING_PERCENT * frames;
}

static void fill_to(struct schedule *schedule, int first, int length, int level, struct rng *rng)
{
    const int count = schedule->limits->shots.count;
    int index = first;
    for (int frame = first ? int_max(0, schedule->launches[first - 1].entry.start) : 0;
         frame < length && schedule->count < MAX_ENTRIES; frame++) {
        while (index < schedule->count && schedule->launches[index].entry.start <= frame)
            index++;
        const int from = rng_below(rng, count);
        for (int i = 0; i < int_min(count, MOST_TRIES); i++) {
            const struct shot_entry entry = {frame, (from + i) % count};
            if (schedule_allows(schedule, index, entry) && helps(schedule, entry, level))
                index += schedule_insert(schedule, index, (struct schedule_item){entry, false});
        }
    }
}

/* The same launches, in a schedule that knows where the show loops or ends. */
static void bound(struct schedule *schedule, int length)
{
    struct schedule bounded = {.limits = schedule->limits};
    *(schedule->limits->show->scene.loop ? &bounded.period : &bounded.deadline) = length;
    for (int i = 0; i < schedule->count; i++)
        schedule_insert(&bounded, bounded.count, schedule->launches[i]);
    schedule_free(schedule);
    *schedule = bounded;
}

void lulls_fill(struct schedule *schedule, int first, int length, struct rng *rng)
{
    const int most = schedule->limits->show->scene.max_on_screen;
    bound(schedule, length);
    for (int step = FIRST_LEVEL; step <= LEVELS; step++)
        fill_to(schedule, first, length, (int)ceil_div(most * step, LEVELS), rng);
}
