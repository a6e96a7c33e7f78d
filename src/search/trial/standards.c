#include "search/trial/standards.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"

enum { TIME_UNIT_PIXELS = 80 };

static int count_peg_rows(const struct peg_grid *pegs)
{
    int rows = 0;
    for (int row = 0; row < pegs->rows; row++)
        rows += memchr(&pegs->cells[row * pegs->columns], 1, (size_t)pegs->columns) != NULL;
    return rows;
}

/* The least t for which gravity * t * t / 2 reaches the drop. */
static int find_time_unit(const struct scene *scene)
{
    const int64_t rate = scene->field.frames_per_1000_seconds;
    const int64_t square = 2 * TIME_UNIT_PIXELS * rate * rate / 1000 / scaled(scene->gravity, 1000);
    int time_unit = 1;
    while ((int64_t)time_unit * time_unit < square)
        time_unit++;
    return time_unit;
}

/* Default seconds are for a time unit of a second. A gravity near that one leaves them alone. */
static int pace_percent(const struct scene *scene)
{
    const int percent = find_time_unit(scene) * 100 * 1000 / scene->field.frames_per_1000_seconds;
    return scene->has_search_seconds || (percent >= 90 && percent <= 110) ? 100 : percent;
}

struct standards standards_of(const struct scene *scene)
{
    const int64_t rate = scene->field.frames_per_1000_seconds * pace_percent(scene) / 100;
    const int64_t least = scaled(scene->search_seconds[0], 1000) * rate;
    const int64_t most = scaled(scene->search_seconds[1], 1000) * rate;
    struct standards standards = {
        .scene = scene,
        .least_frames = (int)ceil_div(least, 1000 * 1000),
        .most_frames = int_min((int)floor_div(most, 1000 * 1000), MAX_FALL_FRAMES),
        .time_unit = find_time_unit(scene),
        .least_pegs = int_min(SEVERAL_PEGS, count_peg_rows(&scene->pegs)),
        .pause_scale = 1,
    };
    /* A range narrower than a frame may hold no whole number of them. */
    standards.least_frames = int_min(standards.least_frames, standards.most_frames);
    return standards;
}

struct easing easing_in_full(void)
{
    return (struct easing){{[STANDARD_PEGS] = SEVERAL_PEGS,
                            [STANDARD_PAUSES] = 3,
                            [STANDARD_IN_VIEW] = 1,
                            [STANDARD_JITTER] = 1,
                            [STANDARD_LEAST_TIME] = 24,
                            [STANDARD_MOST_TIME] = 8,
                            [STANDARD_SPIN] = 1}};
}

struct standards standards_eased(const struct standards *usual, const struct easing *easing)
{
    const int *steps = easing->steps;
    struct standards eased = *usual;
    eased.least_pegs = int_max(usual->least_pegs - steps[STANDARD_PEGS], 0);
    eased.pause_scale <<= steps[STANDARD_PAUSES];
    eased.may_leave_view |= steps[STANDARD_IN_VIEW] > 0;
    eased.may_jitter |= steps[STANDARD_JITTER] > 0;
    eased.need_not_spin |= steps[STANDARD_SPIN] > 0;
    for (int i = 0; i < steps[STANDARD_LEAST_TIME]; i++)
        eased.least_frames = eased.least_frames * 5 / 6;
    for (int i = 0; i < steps[STANDARD_MOST_TIME]; i++)
        eased.most_frames = int_min(eased.most_frames * 5 / 4 + 1, MAX_FALL_FRAMES);
    return eased;
}

/* Starts the list's next item. */
static struct buffer *next_item(struct buffer *text)
{
    if (text->size)
        buffer_add_text(text, ", ");
    return text;
}

void standards_describe_easing(const struct standards *usual, const struct standards *eased,
                               struct buffer *text)
{
    const double rate = usual->scene->field.frames_per_1000_seconds / 1000.0;
    if (eased->least_frames != usual->least_frames || eased->most_frames != usual->most_frames)
        buffer_format(next_item(text), "last %.1f to %.1f seconds, not %.1f to %.1f",
                      eased->least_frames / rate, eased->most_frames / rate,
                      usual->least_frames / rate, usual->most_frames / rate);
    if (eased->least_pegs != usual->least_pegs)
        buffer_format(next_item(text), "hit %d peg%s, not %d", eased->least_pegs,
                      eased->least_pegs == 1 ? "" : "s", usual->least_pegs);
    if (eased->pause_scale != usual->pause_scale)
        buffer_format(next_item(text), "rest or slide %d times as long", eased->pause_scale);
    if (eased->may_leave_view != usual->may_leave_view)
        buffer_add_text(next_item(text), "bounce out of view");
    if (eased->may_jitter != usual->may_jitter)
        buffer_add_text(next_item(text), "jitter");
    if (eased->need_not_spin != usual->need_not_spin)
        buffer_add_text(next_item(text), "hardly spin");
}
