/* Reads a script, and works out from the rest of the show what it leaves out. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/show/show.h"

static bool entry_read(const json_t *json, const struct place *at, const struct show *show,
                       int previous_start, struct entry *entry, struct diag *diag)
{
    const json_t *color = member_given(json, "color");
    int wait;
    entry->color = NO_COLOR;
    if (!value_object(json, at, diag) ||
        !member_int(json, at, "wait", 0, MAX_SHOW_FRAMES, &wait, diag) ||
        !member_int(json, at, "segment", 0, show->segment_count - 1, &entry->segment, diag))
        return false;
    value_warn_of_slips(json, at, (const char *const[]){"wait", "segment", "color", NULL}, diag);
    entry->start = previous_start + wait;
    if (entry->start > MAX_SHOW_FRAMES)
        return diag_error(diag, at, "it starts at frame %d, but a show's limit is %d frames",
                          entry->start, MAX_SHOW_FRAMES);
    return !color ||
           color_read(color, show->scene.tv->palette, AT_KEY(at, "color"), &entry->color, diag);
}

bool script_read_start(const json_t *json, const struct place *at, const struct show *show,
                       int count, struct script *script, struct diag *diag)
{
    const json_t *entries = json_object_get(json, "entries");
    const struct place *at_entries = AT_KEY(at, "entries");
    *script = (struct script){.loop = show->scene.loop};
    if (!value_object(json, at, diag) || !value_array(entries, at_entries, 0, MAX_ENTRIES, diag) ||
        !value_array(entries, at_entries, int_max(count, show->segment_count > 0), MAX_ENTRIES,
                     diag))
        return false;
    script->count = count;
    script->entries = NEW_ARRAY(struct entry, count);
    for (int i = 0; i < count; i++)
        if (!entry_read(json_array_get(entries, (size_t)i), AT_INDEX(at_entries, i), show,
                        i ? script->entries[i - 1].start : 0, &script->entries[i], diag))
            return false;
    return true;
}

static int least_length(const struct show *show)
{
    const struct script *script = &show->script;
    int length = 0;
    for (const struct entry *entry = script->entries; entry < script->entries + script->count;
         entry++)
        length = int_max(length,
                         entry->start + (script->loop ? 0 : show->segments[entry->segment].length));
    return length;
}

static bool length_read(const json_t *json, const struct place *at, struct show *show,
                        struct diag *diag)
{
    struct script *script = &show->script;
    int least = script->length = least_length(show);
    if (script->count == 0 && !script->loop)
        return member_int(json, at, "length", 1, MAX_SHOW_FRAMES, &script->length, diag);
    if (least == 0)
        return diag_error(diag, AT_KEY(at, "entries"), "a loop needs a wait of at least one frame");
    if (!optional_int(json, at, "length", 1, MAX_SHOW_FRAMES + MAX_FALL_FRAMES, &script->length,
                      diag))
        return false;
    if (script->loop ? script->length == least : script->length >= least)
        return true;
    diag_error(diag, AT_KEY(at, "length"), "found %d, but %s %d", script->length,
               script->loop ? "the waits of this loop add up to" : "the last body leaves at frame",
               least);
    return diag_hint(diag, "set it to %d, or leave it out", least);
}

bool script_read(const json_t *json, const struct place *at, struct show *show, struct diag *diag)
{
    struct script *script = &show->script;
    const json_t *loop = member_given(json, "loop");
    int count = (int)json_array_size(json_object_get(json, "entries"));
    value_warn_of_slips(json, at, (const char *const[]){"loop", "length", "entries", NULL}, diag);
    if (!script_read_start(json, at, show, count, script, diag) ||
        (loop && !value_bool(loop, AT_KEY(at, "loop"), &script->loop, diag)))
        return false;
    script_color_entries(show, script);
    return length_read(json, at, show, diag);
}

void script_color_entries(const struct show *show, struct script *script)
{
    const struct scene *scene = &show->scene;
    int body_turns[MAX_BODIES] = {0}, *drop_turns = NEW_ARRAY(int, scene->drop_count);
    for (struct entry *entry = script->entries; entry < script->entries + script->count; entry++) {
        const struct drop *drop = show_drop_of(show, entry->segment);
        int body = show->segments[entry->segment].body;
        bool by_drop = drop && drop->colors.count > 0;
        const struct color_list *list = by_drop ? &drop->colors : &scene->bodies[body].colors;
        int turn = by_drop ? drop_turns[drop - scene->drops]++ : body_turns[body]++;
        if (entry->color == NO_COLOR)
            entry->color = list->codes[turn % list->count];
    }
    free(drop_turns);
}
