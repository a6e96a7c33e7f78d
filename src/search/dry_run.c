#include "search/dry_run.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/shuffle.h"

/* With `known`, the matrix is cut from that one if it is large enough, and else replaces it. */
static bool find_matrix(struct show *show, int jobs, struct separation *known, struct diag *diag)
{
    const int count = show->segment_count;
    if (!known)
        return sepmatrix_measure(show, jobs, &show->separation, diag);
    if (!known->delays || known->count < count) {
        separation_free(known);
        if (!sepmatrix_measure(show, jobs, known, diag))
            return false;
    }
    show->separation = *known;
    show->separation.count = count;
    show->separation.delays = NEW_ARRAY(int, (count * count));
    for (int leader = 0; leader < count; leader++)
        memcpy(&show->separation.delays[leader * count], &known->delays[leader * known->count],
               (size_t)count * sizeof *known->delays);
    return true;
}

static bool run_stages(struct show *show, bool with_link, struct dry_run *run, struct diag *diag)
{
    if (!shuffle_script(show, NULL, &show->script, diag))
        return false;
    show->sections |= SECTION_SCRIPT;
    run->played = script_played_segments(&show->script, show->segment_count);
    struct cartridge cartridge = {.is_trial = true};
    const bool ok = !with_link || cartridge_link(show, &cartridge, diag);
    run->usage = cartridge.usage;
    for (int i = 0; i < cartridge.load_count; i++)
        run->peak_load = int_max(run->peak_load, cartridge.loads[i]);
    cartridge_free(&cartridge);
    return ok;
}

static bool run_list(const struct population *population, const int *list, int count,
                     bool with_link, struct separation *known, struct dry_run *run,
                     struct diag *diag)
{
    /* It borrows all but the lists of drops, cues and segments, the matrix and the script. */
    struct show show = {.sections = SECTION_SPRITES | SECTION_SEGMENTS | SECTION_SEPARATION,
                        .scene = population->show->scene,
                        .sprites = population->show->sprites,
                        .segments = NEW_ARRAY(struct segment, count),
                        .segment_count = count};
    show.scene.drops = NEW_ARRAY(struct drop, count);
    show.scene.drop_count = count;
    for (int i = 0; i < count; i++) {
        const bool is_own = list[i] < population->show->segment_count;
        show.segments[i] =
            is_own ? population->show->segments[list[i]] : population->candidates[list[i]].segment;
        show.segments[i].drop = i;
        show.scene.drops[i] = i < population->show->scene.drop_count
                                  ? population->show->scene.drops[i]
                                  : (struct drop){.name = "a new drop",
                                                  .group_name = "a new group",
                                                  .group = show.segments[i].group};
    }
    /* A cue for a drop past these must not hide how much room they take. */
    const struct scene *scene = &population->show->scene;
    show.scene.cues = NEW_ARRAY(struct cue, scene->cue_count);
    show.scene.cue_count = 0;
    for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++)
        if (cue->drop < count)
            show.scene.cues[show.scene.cue_count++] = *cue;

    struct diag quiet = *diag;
    quiet.on_warning = NULL;
    quiet.on_progress = NULL;
    *run = (struct dry_run){0};
    const bool ok = find_matrix(&show, population->jobs, known, &quiet) &&
                    run_stages(&show, with_link, run, &quiet);
    quiet.on_warning = diag->on_warning;
    quiet.on_progress = diag->on_progress;
    if (!ok)
        *diag = quiet;

    script_free(&show.script);
    separation_free(&show.separation);
    free(show.scene.drops);
    free(show.scene.cues);
    free(show.segments);
    return ok;
}

bool dry_run_stages(const struct population *population, const int *list, int count, bool with_link,
                    struct dry_run *run, struct diag *diag)
{
    return run_list(population, list, count, with_link, NULL, run, diag);
}

static bool run_picks(const struct population *population, const int *picks, int count,
                      bool with_link, struct separation *known, struct dry_run *run,
                      struct diag *diag)
{
    const int own = population->show->segment_count;
    int *list = NEW_ARRAY(int, own + count);
    for (int i = 0; i < own + count; i++)
        list[i] = i < own ? i : picks[i - own];
    const bool ok = run_list(population, list, own + count, with_link, known, run, diag);
    free(list);
    return ok;
}

bool dry_run_picks(const struct population *population, const int *picks, int count, bool with_link,
                   struct dry_run *run, struct diag *diag)
{
    return run_picks(population, picks, count, with_link, NULL, run, diag);
}

bool dry_run_first_picks(const struct population *population, const int *picks, int count,
                         struct separation *known, struct dry_run *run, struct diag *diag)
{
    return run_picks(population, picks, count, true, known, run, diag);
}
