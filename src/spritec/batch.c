#include "spritec/batch.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/pool.h"
#include "spritec/listing.h"

struct work {
    const struct batch *batch;
    struct cutout *cutouts;
    struct inks inks;
    struct buffer *text;
    struct diag *diag;
};

static const char *path_of(const struct batch *batch, int index)
{
    return strcmp(batch->paths[index], "-") != 0 ? batch->paths[index] : NULL;
}

static bool read_sprite(struct work *work, int index)
{
    const struct batch *batch = work->batch;
    const char *path = path_of(batch, index);
    struct cutout *cutout = &work->cutouts[index];

    if (!cutout_read(path, batch->clear_index, &work->inks, cutout, work->diag))
        return false;
    /* Only an assembler minds if two sprites share a name. */
    for (int i = 0; i < index && !batch->json; i++) {
        if (strcmp(work->cutouts[i].name, cutout->name) == 0) {
            diag_error_in(work->diag, path, 0, 0,
                          "its labels would start with %s, as those of %s do", cutout->name,
                          batch->paths[i]);
            return diag_hint(work->diag, "rename one of the files");
        }
    }
    return suite_check(cutout, &batch->options, path, work->diag);
}

static bool read_sprites(struct work *work)
{
    const struct batch *batch = work->batch;
    bool warned = batch->palette != NULL;

    if (batch->palette && !inks_read(batch->palette, &work->inks, work->diag))
        return false;
    for (int i = 0; i < batch->count; i++) {
        if (!read_sprite(work, i))
            return false;
        if (!warned && work->inks.count > 0) {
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
    const struct work *work = context;
    struct suite suite;

    suite_compile(&work->cutouts[index], &work->batch->options, &suite);
    if (work->batch->json)
        listing_add_json(&suite, &work->inks, result);
    else
        listing_add_source(&suite, result);
    suite_free(&suite);
}

static bool collect_sprite(void *context, int index, const void *result, size_t size)
{
    const struct work *work = context;

    buffer_add(work->text, result, size);
    diag_progress(work->diag, "compiling", index + 1, work->batch->count);
    return true;
}

bool batch_compile(const struct batch *batch, struct buffer *text, struct diag *diag)
{
    struct work work = {batch, NEW_ARRAY(struct cutout, batch->count), .text = text, .diag = diag};
    struct pool_work tasks = {batch->count, batch->jobs, &work, compile_sprite, collect_sprite};
    bool ok = read_sprites(&work);

    if (ok && !batch->json)
        listing_add_preamble(&batch->options, &work.inks, text);
    ok = ok && pool_run(&tasks, diag);
    free(work.cutouts);
    return ok;
}
