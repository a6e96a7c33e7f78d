/* The steps that effects.asm goes through. The kernels link the bodies' colours. */
#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/effects/columns.h"
#include "romlink/vcs/effects/row_colors.h"
#include "romlink/vcs/link/overlap.h"

/* The frames from each beat to the next, from the last one before the step to one after its end. */
static int store_beats(const struct effects *effects, const struct color_step *step,
                       struct buffer *table)
{
    uint8_t gaps[LONGEST_STEP];
    size_t count = 0;
    for (int beat = step->first - step->state->beat_age; beat < step->first + step->frames;) {
        int next = int_max(beat, step->first) + 1;
        while (next - beat < LONGEST_STEP &&
               (next >= effects->state_count || effects->states[next].beat_age > 0))
            next++;
        gaps[count++] = (uint8_t)(next - beat);
        beat = next;
    }
    return overlap_add(table, gaps, count);
}

static void link_beats(const struct module_job *job)
{
    const struct effect_steps *steps = &job->part->effects;
    struct linkage *linkage = job->linkage;
    const enum table_home home = layers_home(job);
    const int gaps = linkage_add_table(linkage, "pfBeats", EFFECTS_PURPOSE, home, false);
    const int lows = linkage_add_table(linkage, "pfBeatLows", EFFECTS_PURPOSE, home, false);
    const int highs = linkage_add_table(linkage, "pfBeatHighs", EFFECTS_PURPOSE, home, false);
    uint8_t ages[MOST_STEPS];
    for (int i = 0; i < column_height(job); i++) {
        const int at = store_beats(&steps->effects, &steps->steps[i], linkage_bytes(linkage, gaps));
        linkage_add_pointer(linkage, lows, POINTER_LOW, gaps, at);
        linkage_add_pointer(linkage, highs, POINTER_HIGH, gaps, at);
        ages[i] = (uint8_t)steps->steps[i].state->beat_age;
    }
    link_column(job, "pfBeatAge", ages, home);
}

static bool has_pulses(const struct effects *effects)
{
    for (int frame = 0; frame < effects->state_count; frame++)
        if (effects->states[frame].beat_age == 0)
            return true;
    return false;
}

static bool link_effects(const struct module_job *job)
{
    const struct effect_steps *steps = &job->part->effects;
    const int height = column_height(job);
    uint8_t frames[MOST_STEPS] = {0}, levels[MOST_STEPS] = {0};
    uint8_t flat_levels[MOST_STEPS] = {0}, flashes[MOST_STEPS] = {0};
    for (int i = 0; i < height; i++) {
        frames[i] = (uint8_t)steps->steps[i].frames;
        levels[i] = (uint8_t)steps->steps[i].state->brightness;
        flat_levels[i] = (uint8_t)steps->steps[i].state->flat_brightness;
        flashes[i] = steps->steps[i].state->hits_flash;
    }
    const bool wipes = memcmp(levels, flat_levels, (size_t)height) != 0;
    linkage_define(job->linkage, "pfLastStep", height - 1);
    linkage_define(job->linkage, "pfWipes", wipes);
    linkage_define(job->linkage, "pfPulses", has_pulses(&steps->effects));
    link_column(job, "pfStepFrames", frames, HOME_KERNEL);
    link_column(job, "pfStepFlatLevel", flat_levels, HOME_KERNEL);
    link_column(job, "pfStepFlashes", flashes, HOME_KERNEL);
    linkage_define(job->linkage, "pfFarLayers", layers_home(job) == HOME_FAR);
    if (layers_home(job) == HOME_FAR)
        link_column(job, "pfFarFlatLevel", flat_levels, HOME_FAR);
    if (wipes)
        link_column(job, "pfStepLevel", levels, layers_home(job));
    if (has_pulses(&steps->effects))
        link_beats(job);
    return link_row_colors(job);
}

static bool has_effects(const struct scene *scene)
{
    return scene->has_effects;
}

const struct vcs_feature effects_feature = {
    .flag = "pfHasEffects",
    .sources = {"effects/effects.asm", "effects/flash.asm"},
    .is_used = has_effects,
    .needs_hits = effects_flash_hits,
    .link = link_effects,
    .is_exportable = true,
};
