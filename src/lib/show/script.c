#include "lib/show/script.h"

#include <stdlib.h>

#include "lib/base/memory.h"

#include "lib/target/color.h"

int script_wait(const struct script *script, int entry)
{
    return script->entries[entry].start - (entry ? script->entries[entry - 1].start : 0);
}

int script_played_segments(const struct script *script, int segment_count)
{
    bool *seen = NEW_ARRAY(bool, segment_count);
    int played = 0;
    for (int i = 0; i < script->count; i++) {
        played += !seen[script->entries[i].segment];
        seen[script->entries[i].segment] = true;
    }
    free(seen);
    return played;
}

json_t *script_to_json(const struct script *script)
{
    json_t *entries = json_array();
    for (int i = 0; i < script->count; i++) {
        const struct entry *entry = &script->entries[i];
        json_array_append_new(entries,
                              json_pack("{si si so}", "wait", script_wait(script, i), "segment",
                                        entry->segment, "color", color_to_json(entry->color)));
    }
    return json_pack("{sb si so}", "loop", script->loop, "length", script->length, "entries",
                     entries);
}

void script_free(struct script *script)
{
    free(script->entries);
    *script = (struct script){0};
}
