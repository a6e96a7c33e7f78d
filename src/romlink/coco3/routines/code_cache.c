#include "romlink/coco3/routines/code_cache.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

enum { RETURN_ADDRESS_LINES = 2 }; /* with which a restoring erase moves it out of the way */

static const struct compile_options options = {.effort = EFFORT_QUICK + 1, .free_entry = true};

static char *describe(const struct stencil *stencil, bool saves)
{
    struct buffer text = {0};
    buffer_add_text(&text, saves ? "save " : "draw ");
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
            const struct stencil_byte *byte = &stencil->at[row][column];
            if (byte->cover)
                buffer_format(&text, "%02x%02x%02x%02x", row, column, byte->cover, byte->paint);
        }
    return (char *)text.data;
}

/* Takes over `routine`, and drops its return. It gets its address from Y, or else from the stack.
 */
static void keep(struct code_cache *cache, struct routine routine, bool restores)
{
    const int entry = routine.entry_offset, aims = !restores;
    const int skipped = restores ? RETURN_ADDRESS_LINES : 0;
    const int count = routine.line_count - skipped - 1;
    memmove(routine.lines + aims, routine.lines + skipped, (size_t)count * sizeof *routine.lines);
    if (aims)
        routine.lines[0].instruction = (struct m6809_instruction){
            M6809_LEAU, m6809_offset_mode(entry, false), M6809_Y, false, entry};
    routine.line_count = aims + count;
    cache->routines = memory_resize(cache->routines, (size_t)cache->count + 1, sizeof routine);
    cache->routines[cache->count++] = routine;
}

static void compile(struct code_cache *cache, const struct stencil *stencil, bool saves)
{
    struct routine draw = {0}, erase = {0};
    if (saves)
        compile_saving(stencil, &options, &draw, &erase);
    else
        compile_draw(stencil, &options, &draw);
    keep(cache, draw, false);
    if (saves)
        keep(cache, erase, true);
}

static int compile_once(struct code_cache *cache, const struct stencil *stencil, bool saves)
{
    if (!cache->numbers)
        cache->numbers = json_object();
    char *key = describe(stencil, saves);
    if (!json_object_get(cache->numbers, key)) {
        json_object_set_new(cache->numbers, key, json_integer(cache->count));
        compile(cache, stencil, saves);
    }
    const int number = (int)json_integer_value(json_object_get(cache->numbers, key));
    free(key);
    return number;
}

int code_for_draw(struct code_cache *cache, const struct stencil *stencil)
{
    return compile_once(cache, stencil, false);
}

int code_for_saving(struct code_cache *cache, const struct stencil *stencil)
{
    return compile_once(cache, stencil, true);
}

void code_cache_free(struct code_cache *cache)
{
    for (int i = 0; i < cache->count; i++)
        routine_free(&cache->routines[i]);
    free(cache->routines);
    json_decref(cache->numbers);
}
