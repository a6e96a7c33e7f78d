#include "quantize/packing.h"

enum { FEW_FRAMES = 20000 }; /* which a thorough fit does in a few tenths of a second */

/* Search relies on the very frames that it found for lanes, groups and sync. */
static bool may_differ_from_search(const struct show *show)
{
    bool may = show->scene.kernel->rule == RULE_ROWS && show->scene.sync.source == SYNC_NONE;
    for (int i = 0; i < show->fall_count; i++)
        may = may && show->falls[i].group == NO_GROUP;
    return may;
}

/* Search settles cues and a fill by the quick fit. */
bool packing_is_thorough(const struct show *show)
{
    const struct scene *scene = &show->scene;
    int frames = 0;
    for (int i = 0; i < show->fall_count && frames <= FEW_FRAMES; i++)
        frames += show->falls[i].length;
    return scene->fit != FIT_QUICK && frames <= FEW_FRAMES && scene->cue_count == 0 &&
           scene->search_count != SEARCH_FILL && may_differ_from_search(show);
}

/* Parts share code by their unit. */
bool packing_may_be_finest(const struct show *show, bool is_part)
{
    return !is_part && may_differ_from_search(show);
}
