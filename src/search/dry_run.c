#include "search/dry_run.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "shuffle/shuffle.h"

static int count_played(const struct show *show)
{
    bool *seen = NEW_ARRAY(bool, show->segment_count);
    int played = 0;
    for (int i = 0; i < show->script.count; i++) {
        played += !seen[show->script.entries[i].segment];
        seen[show->script.entries[i].segment] = true;
    }
    free(seen);
    return played;
}

static bool run_stages(struct show *show, int jobs, bool with_link, struct dry_run *run,
                       struct diag *diag)
{
    if (!sepmatrix_measure(show, jobs, &show->separation, diag) ||
        !shuffle_script(show, NULL, &show->script, diag))
        return false;
    show->sections |= SECTION_SCRIPT;
    run->played = count_played(show);
    struct cartridge cartridge = {0};
    const bool ok = !with_link || cartridge_link(show, &cartridge, diag);
    run->usage = cartridge.usage;
    cartridge_free(&cartridge);
    return ok;
}

bool dry_run_stages(const struct population *population, const int *list, int count, bool with_link,
                    struct dry_run *run, struct diag *diag)
{
    /* It borrows all but the list of segments, the matrix and the script. */
    struct show show = {.sections = SECTION_SPRITES | SECTION_SEGMENTS | SECTION_SEPARATION,
                        .scene = population->show->scene,
                        .sprites = population->show->sprites,
                        .segments = NEW_ARRAY(struct segment, count),
                        .segment_count = count};
    for (int i = 0; i < count; i++) {
        const bool is_own = list[i] < population->show->segment_count;
        show.segments[i] =
            is_own ? population->show->segments[list[i]] : population->candidates[list[i]].segment;
        show.segments[i].drop = i;
    }

    struct diag quiet = *diag;
    quiet.on_warning = NULL;
    quiet.on_progress = NULL;
    *run = (struct dry_run){0};
    const bool ok = run_stages(&show, population->jobs, with_link, run, &quiet);
    quiet.on_warning = diag->on_warning;
    quiet.on_progress = diag->on_progress;
    if (!ok)
        *diag = quiet;

    script_free(&show.script);
    separation_free(&show.separation);
    free(show.segments);
    return ok;
}
