#include "spritec/routine_set.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

const char *const erase_method_names[] = {"saved", "copy", "flat", "none", "buffer", NULL};

bool routine_set_check(const struct sprite_pixels *sprite, const struct routine_options *options,
                       const char *path, struct diag *diag)
{
    int offset = (int16_t)(uint16_t)options->clean_offset;
    int distance = offset < 0 ? -offset : offset;
    int rows = (int)round_div(distance, SCREEN_STRIDE), columns = distance - rows * SCREEN_STRIDE;
    int width = (sprite->width + 1 + (!options->byte_aligned || sprite->hotspot.x % 2)) / 2;

    if (options->erase != ERASE_COPY || rows >= sprite->height || columns >= width ||
        columns <= -width)
        return true;
    diag_error_in(diag, path, 0, 0,
                  "at an offset of %d, the clean copy overlaps this sprite's %d rows of %d bytes",
                  options->clean_offset, sprite->height, width);
    return diag_hint(diag, "give --clean-offset %d or more", sprite->height * SCREEN_STRIDE);
}

static struct routine *add_entry(struct routine_set *set, bool erases, int parity)
{
    struct set_entry *entry = &set->entries[set->count++];
    *entry = (struct set_entry){.erases = erases, .parity = parity};
    return &entry->routine;
}

/* `parity` is that of the hotspot's x, and so not always that of the picture's left edge. */
static struct compile_options cut_stencil(const struct routine_set *set, int parity,
                                          struct stencil *stencil)
{
    const struct sprite_pixels *sprite = set->sprite;
    const int shift = (parity + sprite->hotspot.x) % PARITIES;
    stencil_add_pixels(stencil, sprite->pixels, sprite->width, sprite->height, shift);
    if (set->options->unmasked)
        stencil_fill_halves(stencil, set->options->flat_color);
    return (struct compile_options){.effort = set->options->effort,
                                    .origin = sprite->hotspot.y * SCREEN_STRIDE +
                                              (sprite->hotspot.x + shift) / 2};
}

static void compile_for_buffer(struct routine_set *set, int parities)
{
    struct stencil stencils[PARITIES] = {0};
    struct compile_options compiling[PARITIES] = {0};
    struct routine draws[PARITIES], erase;
    for (int parity = 0; parity < parities; parity++)
        compiling[parity] = cut_stencil(set, parity, &stencils[parity]);
    set->buffer_bytes =
        compile_buffered(stencils, compiling, parities, set->options->stack_room, draws, &erase);
    for (int parity = 0; parity < parities; parity++)
        *add_entry(set, false, parity) = draws[parity];
    *add_entry(set, true, parities > 1 ? BOTH_PARITIES : 0) = erase;
}

static void compile_parity(struct routine_set *set, int parity)
{
    const struct routine_options *options = set->options;
    struct stencil stencil = {0};
    const struct compile_options compiling = cut_stencil(set, parity, &stencil);
    struct routine *draw = add_entry(set, false, parity);
    if (options->erase == ERASE_SAVED) {
        compile_saving(&stencil, &compiling, draw, add_entry(set, true, parity));
        return;
    }
    compile_draw(&stencil, &compiling, draw);
    if (options->erase == ERASE_COPY) {
        compile_copy(&stencil, options->clean_offset, &compiling, add_entry(set, true, parity));
    } else if (options->erase == ERASE_FLAT) {
        stencil_flatten(&stencil, options->flat_color);
        compile_draw(&stencil, &compiling, add_entry(set, true, parity));
    }
}

static void share_equal_erases(struct routine_set *set)
{
    if (set->count < COUNT_OF(set->entries))
        return;
    struct set_entry *even = &set->entries[1], *odd = &set->entries[3];
    const struct buffer *code = &even->routine.code;

    if (code->size != odd->routine.code.size ||
        memcmp(code->data, odd->routine.code.data, code->size) != 0)
        return;
    even->parity = BOTH_PARITIES;
    routine_free(&odd->routine);
    set->count--;
}

void routine_set_compile(const struct sprite_pixels *sprite, const struct routine_options *options,
                         struct routine_set *set)
{
    *set = (struct routine_set){.sprite = sprite, .options = options};
    const int parities = options->byte_aligned ? 1 : PARITIES;
    if (options->erase == ERASE_BUFFER)
        compile_for_buffer(set, parities);
    for (int parity = 0; options->erase != ERASE_BUFFER && parity < parities; parity++)
        compile_parity(set, parity);
    share_equal_erases(set);
}

void routine_set_free(struct routine_set *set)
{
    while (set->count > 0)
        routine_free(&set->entries[--set->count].routine);
}

char *routine_set_label(const struct routine_set *set, bool erases, int parity)
{
    bool plain = set->options->byte_aligned || parity == BOTH_PARITIES;
    return memory_format("%s_%s%s", set->sprite->name, erases ? "erase" : "draw",
                         plain    ? ""
                         : parity ? "_odd"
                                  : "_even");
}
