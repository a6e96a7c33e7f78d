#include "lib/show/whole_groups.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/show/shots.h"

static bool refuse_segments(const struct scene *scene, int drop, int count, struct diag *diag)
{
    char *name = scene_drop_label(scene, drop);
    diag_error(diag, AT_KEY(NULL, "segments"),
               "%s has %d segments, but its group \"%s\" needs one for each drop", name, count,
               scene->drops[drop].group_name);
    free(name);
    return diag_hint(diag, "keep or remove a group as a whole, or run simulate and quantize again");
}

bool groups_have_their_segments(const struct show *show, struct diag *diag)
{
    const struct scene *scene = &show->scene;
    int *counts = NEW_ARRAY(int, scene->drop_count);
    bool *is_played = NEW_ARRAY(bool, scene->drop_count + 1), ok = true;
    for (int i = 0; i < show->segment_count; i++) {
        const struct drop *drop = show_drop_of(show, i);
        if (drop) {
            counts[drop - scene->drops]++;
            is_played[drop->group] = drop->group != NO_GROUP;
        }
    }
    for (int i = 0; ok && i < scene->drop_count; i++)
        ok = !is_played[scene->drops[i].group] || counts[i] == 1 ||
             refuse_segments(scene, i, counts[i], diag);
    free(counts);
    free(is_played);
    return ok;
}

/* Looks outwards from entry `near`. */
static bool has_entry(const struct script *script, int near, int start, int segment)
{
    const struct entry *entries = script->entries;
    for (int i = near; i >= 0 && entries[i].start >= start; i--)
        if (entries[i].start == start && entries[i].segment == segment)
            return true;
    for (int i = near; i < script->count && entries[i].start <= start; i++)
        if (entries[i].start == start && entries[i].segment == segment)
            return true;
    return false;
}

static bool refuse_entry(const struct show *show, const struct script *script, int index,
                         struct entry missing, struct diag *diag)
{
    const struct entry *entry = &script->entries[index];
    char *name = scene_drop_label(&show->scene, show->segments[entry->segment].drop);
    char *other = scene_drop_label(&show->scene, show->segments[missing.segment].drop);
    diag_error(diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), index),
               "%s starts on frame %d, so %s of its group \"%s\" must start on frame %d", name,
               entry->start, other, show_drop_of(show, entry->segment)->group_name, missing.start);
    free(name);
    free(other);
    return diag_hint(diag, "a group is launched whole, with its delays; run shuffle again");
}

/* Each member needs the one before it and the one after, and so all of them. */
static bool check_entry(const struct show *show, const struct shots *shots,
                        const struct script *script, int index, bool unfinished, struct diag *diag)
{
    const struct entry *entry = &script->entries[index];
    const struct shot *shot = &shots->items[shots->shot_of[entry->segment]];
    int place = 0;
    while (shot->members[place].segment != entry->segment)
        place++;
    for (int other = place - 1; other <= place + 1; other += 2) {
        if (other < 0 || other == shot->count)
            continue;
        const struct shot_member *member = &shot->members[other];
        const int start = entry->start + member->offset - shot->members[place].offset;
        const bool is_to_come =
            unfinished && other > place && start >= script->entries[script->count - 1].start;
        if (!is_to_come && !has_entry(script, index, start, member->segment))
            return refuse_entry(show, script, index,
                                (struct entry){start, member->segment, NO_COLOR}, diag);
    }
    return true;
}

bool groups_are_launched_whole(const struct show *show, const struct script *script,
                               bool unfinished, struct diag *diag)
{
    struct shots shots;
    shots_of(show->segments, show->segment_count, &shots);
    bool ok = groups_have_their_segments(show, diag);
    for (int i = 0; ok && i < script->count; i++)
        ok = check_entry(show, &shots, script, i, unfinished, diag);
    shots_free(&shots);
    return ok;
}
