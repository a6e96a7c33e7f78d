#include "spritec/batch.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/pool.h"
#include "spritec/listing.h"

struct batch_work {
    const struct batch *batch;
    struct sprite_pixels *sprites;
    struct screen_colors colors;
    struct buffer *text;
    struct diag *diag;
};

static const char *path_of(const struct batch *batch, int index)
{
    return strcmp(batch->paths[index], "-") != 0 ? batch->paths[index] : NULL;
}

static bool read_sprite(struct batch_work *work, int index)
{
    const struct batch *batch = work->batch;
    const char *path = path_of(batch, index);
    struct sprite_pixels *sprite = &work->sprites[index];

    if (!cutout_read(path, batch->clear_index, &work->colors, sprite, work->diag))
        return false;
    /* Only an assembler minds if two sprites share a name. */
    for (int i = 0; i < index && !batch->json; i++) {
        if (strcmp(work->sprites[i].name, sprite->name) == 0) {
            diag_error_in(work->diag, path, 0, 0,
                          "its labels would start with %s, as those of %s do", sprite->name,
                          batch->paths[i]);
            return diag_hint(work->diag, "rename one of the files");
        }
    }
    return routine_set_check(sprite, &batch->options, path, work->diag);
}

static bool read_sprites(struct batch_work *work)
{
    const struct batch *batch = work->batch;
    bool warned = batch->palette != NULL;

    if (batch->palette && !screen_colors_read(batch->palette, &work->colors, work->diag))
        return false;
    for (int i = 0; i < batch->count; i++) {
        if (!read_sprite(work, i))
            return false;
        if (!warned && work->colors.count > 0) {
            diag_warn_in(work->diag, path_of(batch, i), 0, 0,
                         "not indexed, and there is no --palette: colours are numbered from 1 as "
                         "they appear, and the output lists them");
            warned = true;
        }
    }
    return true;
}

static void compile_sprite(void *context, int index, struct buffer *result)
{
    const struct batch_work *work = context;
    struct routine_set set;

    routine_set_compile(&work->sprites[index], &work->batch->options, &set);
    if (work->batch->json)
        listing_add_json(&set, &work->colors, result);
    else
        listing_add_source(&set, result);
    routine_set_free(&set);
}

static bool collect_sprite(void *context, int index, const void *result, size_t size)
{
    const struct batch_work *work = context;

    buffer_add(work->text, result, size);
    diag_progress(work->diag, "compiling", index + 1, work->batch->count);
    return true;
}

bool batch_compile(const struct batch *batch, struct buffer *text, struct diag *diag)
{
    struct batch_work work = {batch, NEW_ARRAY(struct sprite_pixels, batch->count), .text = text,
                              .diag = diag};
    struct pool_work tasks = {batch->count, batch->jobs, &work, compile_sprite, collect_sprite};
    bool ok = read_sprites(&work);

    if (ok && !batch->json)
        listing_add_preamble(&batch->options, &work.colors, text);
    ok = ok && pool_run(&tasks, diag);
    free(work.sprites);
    return ok;
}
