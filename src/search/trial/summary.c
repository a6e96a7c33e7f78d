#include "search/trial/summary.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

static int zone_columns(const struct scene *scene)
{
    return int_max(1, scene->field.width / scene->kernel->sprite_cell);
}

int summary_zone_count(const struct scene *scene)
{
    return SUMMARY_LEVELS * zone_columns(scene);
}

/* Grade 0 ends at `first`, and each grade is wider than the last by `percent`. */
static uint8_t grade_of(int value, int first, int percent)
{
    uint8_t grade = 0;
    for (int end = first; value >= end && grade < TRAIT_GRADES - 1; grade++)
        end += int_max(1, end * percent / 100);
    return grade;
}

static void grade_traits(struct fall_summary *summary, const struct scene *scene,
                         const struct segment *segment)
{
    const struct placement *frames = segment->frames;
    int lowest = frames->y, bounce = 0, x = 0, left = 0, right = 0;
    for (int i = 1; i < segment->length; i++) {
        lowest = int_max(lowest, frames[i].y);
        bounce = int_max(bounce, lowest - frames[i].y);
        x += wrapped_difference(frames[i].x, frames[i - 1].x, scene->field.width);
        left = int_min(left, x);
        right = int_max(right, x);
    }
    summary->grades[TRAIT_LENGTH] = grade_of(segment->length, 16, 12);
    summary->grades[TRAIT_BOUNCE] = grade_of(bounce, scene->field.cell * 3 / 2, 40);
    summary->grades[TRAIT_SIDEWAYS] = grade_of(right - left, scene->field.cell * 6, 60);
}

void summary_make(struct fall_summary *summary, const struct scene *scene,
                  const struct segment *segment)
{
    const int width = scene->field.width;
    summary->bearings[0] = summary->bearings[1] = 0;
    for (int i = 0; i < SUMMARY_MOMENTS; i++) {
        const int frame = (segment->length - 1) * i / (SUMMARY_MOMENTS - 1);
        summary->x[i] = (int16_t)segment->frames[frame].x;
        summary->y[i] = (int16_t)segment->frames[frame].y;
        summary->bearings[0] += abs(wrapped_difference(summary->x[i], 0, width));
        summary->bearings[1] += abs(wrapped_difference(summary->x[i], width / 4, width));
    }
    grade_traits(summary, scene, segment);

    const int columns = zone_columns(scene), half = scene->kernel->sprite_cell / 2;
    const struct placement *at = segment->frames, *last = at + segment->length - 1;
    for (int level = 0; level < SUMMARY_LEVELS; level++) {
        while (at < last && at->y + half < scene->field.height * level / (SUMMARY_LEVELS - 1))
            at++;
        const int centre = (at->x + half) % width;
        summary->zones[level] = (uint16_t)(level * columns + centre * columns / width);
    }
}

int summaries_distance(const struct fall_summary *a, const struct fall_summary *b, int field_width)
{
    /* With no early exit and in 16 bits, the compiler can do all the moments at once. */
    int sum = 0;
    for (int i = 0; i < SUMMARY_MOMENTS; i++) {
        const int16_t dx = (int16_t)(a->x[i] - b->x[i]), dy = (int16_t)(a->y[i] - b->y[i]);
        const int16_t across = dx < 0 ? (int16_t)-dx : dx, down = dy < 0 ? (int16_t)-dy : dy;
        const int16_t around = (int16_t)(field_width - across);
        sum += (int16_t)((across < around ? across : around) + down);
    }
    return sum;
}
