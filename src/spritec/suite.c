#include "spritec/suite.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

const char *const erase_method_names[] = {"saved", "copy", "flat", "none", NULL};

bool suite_check(const struct cutout *cutout, const struct suite_options *options, const char *path,
                 struct diag *diag)
{
    int offset = (int16_t)(uint16_t)options->clean_offset;
    int distance = offset < 0 ? -offset : offset;
    int rows = (int)round_div(distance, SCREEN_STRIDE), columns = distance - rows * SCREEN_STRIDE;
    int width = (cutout->width + 1 + !options->byte_aligned) / 2;

    if (options->erase != ERASE_COPY || rows >= cutout->height || columns >= width ||
        columns <= -width)
        return true;
    diag_error_in(diag, path, 0, 0,
                  "at an offset of %d, the clean copy overlaps this sprite's %d rows of %d bytes",
                  options->clean_offset, cutout->height, width);
    return diag_hint(diag, "give --clean-offset %d or more", cutout->height * SCREEN_STRIDE);
}

static struct routine *add_entry(struct suite *suite, bool erases, int parity)
{
    struct suite_entry *entry = &suite->entries[suite->count++];
    *entry = (struct suite_entry){.erases = erases, .parity = parity};
    return &entry->routine;
}

static void compile_parity(struct suite *suite, int parity)
{
    const struct suite_options *options = suite->options;
    const struct cutout *cutout = suite->cutout;
    const struct compile_options compiling = {.effort = options->effort};
    struct routine *draw = add_entry(suite, false, parity);
    struct stencil stencil = {0};

    stencil_add_pixels(&stencil, cutout->pixels, cutout->width, cutout->height, parity);
    if (options->unmasked)
        stencil_fill_halves(&stencil, options->flat_color);
    if (options->erase == ERASE_SAVED) {
        compile_saving(&stencil, &compiling, draw, add_entry(suite, true, parity));
        return;
    }
    compile_draw(&stencil, &compiling, draw);
    if (options->erase == ERASE_COPY) {
        compile_copy(&stencil, options->clean_offset, &compiling, add_entry(suite, true, parity));
    } else if (options->erase == ERASE_FLAT) {
        stencil_flatten(&stencil, options->flat_color);
        compile_draw(&stencil, &compiling, add_entry(suite, true, parity));
    }
}

static void share_equal_erases(struct suite *suite)
{
    if (suite->count < COUNT_OF(suite->entries))
        return;
    struct suite_entry *even = &suite->entries[1], *odd = &suite->entries[3];
    const struct buffer *code = &even->routine.code;

    if (code->size != odd->routine.code.size ||
        memcmp(code->data, odd->routine.code.data, code->size) != 0)
        return;
    even->parity = BOTH_PARITIES;
    routine_free(&odd->routine);
    suite->count--;
}

void suite_compile(const struct cutout *cutout, const struct suite_options *options,
                   struct suite *suite)
{
    *suite = (struct suite){.cutout = cutout, .options = options};
    for (int parity = 0; parity < (options->byte_aligned ? 1 : PARITIES); parity++)
        compile_parity(suite, parity);
    share_equal_erases(suite);
}

void suite_free(struct suite *suite)
{
    while (suite->count > 0)
        routine_free(&suite->entries[--suite->count].routine);
}

char *suite_label(const struct suite *suite, bool erases, int parity)
{
    bool plain = suite->options->byte_aligned || parity == BOTH_PARITIES;
    return memory_format("%s_%s%s", suite->cutout->name, erases ? "erase" : "draw",
                         plain    ? ""
                         : parity ? "_odd"
                                  : "_even");
}
