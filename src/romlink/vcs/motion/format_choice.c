#include "romlink/vcs/motion/format_choice.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/effects/effects.h"
#include "lib/vcs/knock.h"

enum { USUAL_OTHER_BYTES = 2048 }; /* of a cartridge, beside its motion */

static bool starts_with_hit(const struct segment *segment)
{
    return segment->hit_count > 0 && segment->hits[0].frame == 0;
}

/* It costs a byte a segment, but a few cycles less, which two lanes and tight RAM cannot spare. */
static bool marks_launches(const struct module_job *job, bool has_lanes)
{
    const struct show *show = job->part->show;
    bool is_needed = has_lanes || job->is_ram_tight || job->is_rom_tight;
    for (int i = 0; i < show->script.count; i++)
        is_needed |= starts_with_hit(&show->segments[show->script.entries[i].segment]);
    return is_needed;
}

static int part_bytes(const struct event_format *format, const struct vcs_part *part)
{
    int bytes = 0;
    for (int i = 0; i < part->show->segment_count; i++)
        if (part->arcs[i].count > 0)
            bytes +=
                event_bytes_count(format, part->show, &part->show->segments[i], &part->arcs[i]);
    return bytes;
}

/* Not the link's own number, since a cartridge that grows keeps its code. */
static int banks_for(const struct module_job *job, int motion_bytes)
{
    int banks = job->is_banked ? 2 : 1;
    while (job->is_banked && banks * BANK_BYTES < motion_bytes + USUAL_OTHER_BYTES)
        banks *= 2;
    return banks;
}

/* Parts with one kernel can share its code only if they agree, so they are counted together. */
static int bytes_with_code(const struct event_format *format, const struct module_job *job)
{
    int bytes = 0, readers = 0;
    for (int i = 0; i < job->whole->part_count; i++) {
        const struct vcs_part *part = &job->whole->parts[i];
        const struct scene *scene = &part->show->scene;
        if (scene->kernel == job->scene->kernel && effects_allow_hit_events(scene) &&
            (scene->has_sound || job->is_export)) {
            bytes += part_bytes(format, part);
            readers++;
        }
    }
    const bool counts_code = format->hit_events.axes && !job->prefers_hit_events;
    return bytes + (counts_code ? readers * banks_for(job, bytes) * HIT_EVENT_CODE_BYTES : 0);
}

static enum fit best_fit_of_any_part(const struct vcs_show *whole)
{
    enum fit best = FIT_QUICK;
    for (int i = 0; i < whole->part_count; i++)
        if (whole->parts[i].show->scene.fit > best)
            best = whole->parts[i].show->scene.fit;
    return best;
}

static struct hit_event_kinds best_hit_events(struct event_format format,
                                              const struct module_job *job)
{
    const enum fit fit = best_fit_of_any_part(job->whole);
    const struct hit_event_kinds choices[] = {
        {0}, hit_event_kinds_for(false, fit), hit_event_kinds_for(true, fit)};
    struct hit_event_kinds best = {0};
    for (int i = 0, least = 0; i < COUNT_OF(choices); i++) {
        format.hit_events = choices[i];
        const int bytes = bytes_with_code(&format, job);
        if (i == 0 || bytes < least) {
            best = choices[i];
            least = bytes;
        }
    }
    return best;
}

static void choose_marks(struct event_format *format, const struct module_job *job, bool has_lanes)
{
    format->has_hits = true;
    format->has_short_marks = !job->is_rom_tight;
    if (!job->is_bank_tight && effects_allow_hit_events(job->scene))
        format->hit_events = best_hit_events(*format, job);
    format->marks_launches = marks_launches(job, has_lanes);
}

/* Falls from above the field all come into view on much the same row. */
static void choose_launches(struct event_format *format, const struct module_job *job)
{
    const struct vcs_part *part = job->part;
    int count = 0, least = INT16_MAX, most = INT16_MIN;
    for (const struct arcs *arcs = part->arcs; arcs < part->arcs + part->show->segment_count;
         arcs++)
        if (arcs->count > 0) {
            least = int_min(least, arcs->events[0].values[AXIS_Y]);
            most = int_max(most, arcs->events[0].values[AXIS_Y]);
            count++;
        }
    format->has_short_launches =
        most - least < SHORT_LAUNCH_ROWS && part->frame_numbers <= SHORT_LAUNCH_FRAMES &&
        count > banks_for(job, part_bytes(format, part)) * LAUNCH_CODE_BYTES;
    format->least_launch_y = format->has_short_launches ? least : 0;
}

struct event_format event_format_choose(struct event_format format, const struct module_job *job,
                                        bool has_lanes)
{
    format.has_body_hits = knock_has_clicks(job->part->show);
    if (job->with_hits)
        choose_marks(&format, job, has_lanes);
    /* Parts that differed in it could not share their code. */
    if (format.turns && !format.marks_launches && !job->is_bank_tight && !job->whole->has_parts)
        choose_launches(&format, job);
    return format;
}

/* Only a fill is sure to have enough falls for the forms that take much code. */
struct event_format event_format_expect(struct event_format format, const struct show *show,
                                        const struct segment *segment, bool with_hits)
{
    const bool is_fill = show->scene.search_count == SEARCH_FILL;
    const int frames = show->sprites[segment->body].frame_count;
    format.has_hits = format.has_short_marks = with_hits;
    format.marks_launches = with_hits && starts_with_hit(segment);
    if ((is_fill || show->scene.fit == FIT_HITS) && with_hits &&
        effects_allow_hit_events(&show->scene))
        format.hit_events = hit_event_kinds_for(format.turns && frames > 1, show->scene.fit);
    format.has_short_launches = is_fill && format.turns && !format.marks_launches &&
                                show->scene.body_count * frames <= SHORT_LAUNCH_FRAMES;
    format.least_launch_y = segment->frames[0].y;
    return format;
}
