#include "shuffle/sync/sync_warnings.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/sync/timing_score.h"

enum { NAMES_BYTES = 700 }; /* what a message has room for */

/* The drops of the marked segments, as a list in words. Returns how many there are. */
static int name_drops(const struct show *show, const bool *marks, struct buffer *names)
{
    int count = 0, named = 0;
    for (int i = 0; i < show->segment_count; i++) {
        if (!marks[i] || (count++, names->size > NAMES_BYTES))
            continue;
        const struct drop *drop = show_drop_of(show, i);
        buffer_format(names, "%s", named++ ? ", " : "");
        if (drop && drop->name)
            buffer_format(names, "\"%.40s\"", drop->name);
        else
            buffer_format(names, ".drops[%d]", show->segments[i].drop);
    }
    if (count > named)
        buffer_format(names, " and %d more", count - named);
    return count;
}

/* What to do about it, going by one hit that is off the beat. */
static const char *advice_for(const struct show *show, const struct played_hit *hit)
{
    const struct scene *scene = &show->scene;
    const struct segment *segment = &show->segments[show->script.entries[hit->entry].segment];
    for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++)
        if (cue->drop == segment->drop && cue->hit > 0 && cue->frame == hit->frame)
            return "a cue puts one of them between two beats";
    if (show->script.loop && hit->entry == show->script.count - 1)
        return "a loop's last launch must be on frame 0, so try another \"offset\", or \"loop\": "
               "false";
    return "search --replace looks for a fall that can";
}

static void warn_of_misses(const struct show *show, struct diag *diag)
{
    struct timing_score score = timing_score_of(show);
    bool *misses = NEW_ARRAY(bool, show->segment_count);
    const struct played_hit *first = NULL;
    for (const struct played_hit *hit = score.hits; hit < score.hits + score.hit_count; hit++)
        if (!hit->is_on_beat) {
            misses[show->script.entries[hit->entry].segment] = true;
            first = first && first->entry <= hit->entry ? first : hit;
        }
    struct buffer names = {0};
    if (first && name_drops(show, misses, &names))
        diag_warn(diag, AT_SCENE("sync"),
                  "%s cannot keep time, so %d of the show's %d strong hits are off the beat; %s",
                  buffer_text(&names), score.hit_count - score.on_beat_count, score.hit_count,
                  advice_for(show, first));
    buffer_free(&names);
    free(misses);
    timing_score_free(&score);
}

static void warn_of_unplayed(const struct show *show, struct diag *diag)
{
    bool *unplayed = NEW_ARRAY(bool, show->segment_count);
    for (int i = 0; i < show->segment_count; i++)
        unplayed[i] = true;
    for (int i = 0; i < show->script.count; i++)
        unplayed[show->script.entries[i].segment] = false;
    struct buffer names = {0};
    if (name_drops(show, unplayed, &names))
        diag_warn(diag, AT_SCENE("drops"), "a show of %d frames has no time to play %s",
                  show->script.length, buffer_text(&names));
    buffer_free(&names);
    free(unplayed);
}

static void warn_of_drift(const struct show *show, struct diag *diag)
{
    const struct sync sync = show->scene.sync;
    const int length = show->script.length,
              rest = sync.source == SYNC_FRAMES ? length % sync.number : 0;
    if (show->script.loop && rest)
        diag_warn(diag, AT_SCENE("show_frames"),
                  "%d frames are not whole beats of %d, so the beat slips each time the show "
                  "loops; %d frames would keep it",
                  length, sync.number, length - rest + sync.number);
}

void sync_warn(const struct show *show, const struct script *script, struct diag *diag)
{
    struct show scripted = *show;
    scripted.script = *script;
    scripted.sections |= SECTION_SCRIPT;
    warn_of_drift(&scripted, diag);
    warn_of_misses(&scripted, diag);
    if (!show->scene.show_frames)
        warn_of_unplayed(&scripted, diag);
}
