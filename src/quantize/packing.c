#include "quantize/packing.h"

#include "quantize/hit_events.h"

enum { FEW_FRAMES = 20000 }; /* which a thorough fit does in a few tenths of a second */

/* Saved cues, lanes and groups may fit with no other frames, so "sound" leaves theirs alone. */
static bool counts_hits(const struct scene *scene)
{
    return scene->has_sound && scene_allows_hit_events(scene) && scene->cue_count == 0 &&
           scene->kernel->rule == RULE_ROWS;
}

struct packing packing_for_fall(const struct scene *scene, const struct fall *fall)
{
    return (struct packing){scene->kernel->motion, arcs_coarseness(scene),
                            .counts_hits = counts_hits(scene) && fall->group == NO_GROUP};
}

/* Search relies on the very frames that it found for lanes, groups and sync. */
static bool may_differ_from_search(const struct show *show)
{
    bool may = show->scene.kernel->rule == RULE_ROWS && show->scene.sync.source == SYNC_NONE;
    for (int i = 0; i < show->fall_count; i++)
        may = may && show->falls[i].group == NO_GROUP;
    return may;
}

/* Hits and strong gravity make falls large. A fill has counted the bytes of the quick fit. */
bool packing_is_thorough(const struct show *show)
{
    const struct scene *scene = &show->scene;
    int frames = 0;
    for (int i = 0; i < show->fall_count && frames <= FEW_FRAMES; i++)
        frames += show->falls[i].length;
    return (counts_hits(scene) || (arcs_coarseness(scene) > 0 && scene->cue_count == 0)) &&
           frames <= FEW_FRAMES && scene->search_count != SEARCH_FILL &&
           may_differ_from_search(show);
}

/* Parts share code by their unit. */
bool packing_may_be_finest(const struct show *show, bool is_part)
{
    return !is_part && may_differ_from_search(show);
}
