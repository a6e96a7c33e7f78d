#include "search/rehearsal.h"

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

static bool run_stages(struct show *show, int jobs, bool with_link, struct rehearsal *rehearsal,
                       struct diag *diag)
{
    if (!sepmatrix_measure(show, jobs, &show->separation, diag) ||
        !shuffle_script(show, NULL, &show->script, diag))
        return false;
    show->sections |= SECTION_SCRIPT;
    rehearsal->played = count_played(show);
    struct cartridge cartridge = {0};
    const bool ok = !with_link || cartridge_link(show, &cartridge, diag);
    rehearsal->usage = cartridge.usage;
    cartridge_free(&cartridge);
    return ok;
}

bool rehearse(const struct hunt *hunt, const int *cast, int count, bool with_link,
              struct rehearsal *rehearsal, struct diag *diag)
{
    /* It borrows all but the list of segments, the matrix and the script. */
    struct show show = {.sections = SECTION_SPRITES | SECTION_SEGMENTS | SECTION_SEPARATION,
                        .scene = hunt->show->scene,
                        .sprites = hunt->show->sprites,
                        .segments = NEW_ARRAY(struct segment, count),
                        .segment_count = count};
    for (int i = 0; i < count; i++) {
        const bool is_own = cast[i] < hunt->show->segment_count;
        show.segments[i] =
            is_own ? hunt->show->segments[cast[i]] : hunt->candidates[cast[i]].segment;
        show.segments[i].fall = i;
    }

    struct diag quiet = *diag;
    quiet.on_warning = NULL;
    quiet.on_progress = NULL;
    *rehearsal = (struct rehearsal){0};
    const bool ok = run_stages(&show, hunt->jobs, with_link, rehearsal, &quiet);
    quiet.on_warning = diag->on_warning;
    quiet.on_progress = diag->on_progress;
    if (!ok)
        *diag = quiet;

    script_free(&show.script);
    separation_free(&show.separation);
    free(show.segments);
    return ok;
}
