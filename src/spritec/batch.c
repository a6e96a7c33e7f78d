#include "spritec/batch.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/pool.h"

struct sprite_batch_work {
    const struct batch *batch;
    struct sprite_pixels *sprites;
    int count;
    int *files; /* the operand that each sprite came from */
    struct screen_colors colors;
    struct buffer *text;
    struct diag *diag;
};

static const char *path_of(const struct batch *batch, int index)
{
    return strcmp(batch->paths[index], "-") != 0 ? batch->paths[index] : NULL;
}

/* Only an assembler minds if two sprites share a name. */
static bool check_name(const struct sprite_batch_work *work, int index, const char *path)
{
    const char *name = work->sprites[index].name;
    for (int i = 0; i < index && !work->batch->json; i++) {
        if (strcmp(work->sprites[i].name, name) == 0) {
            if (work->files[i] == work->files[index])
                diag_error_in(work->diag, path, 0, 0,
                              "two of its sprites' labels would start with %s", name);
            else
                diag_error_in(work->diag, path, 0, 0,
                              "its labels would start with %s, as those of %s do", name,
                              work->batch->paths[work->files[i]]);
            return diag_hint(work->diag, "rename one of them");
        }
    }
    return true;
}

static bool read_file(struct sprite_batch_work *work, int file)
{
    const char *path = path_of(work->batch, file);
    struct sprite_sheet sheet;
    bool ok = sheet_read(path, work->batch->sheet, &sheet, work->diag);
    const size_t room = (size_t)(work->count + sheet.count);
    work->sprites = memory_resize(work->sprites, room + 1, sizeof *work->sprites);
    work->files = memory_resize(work->files, room + 1, sizeof *work->files);
    for (int i = 0; ok && i < sheet.count; i++, work->count++) {
        struct sprite_pixels *sprite = &work->sprites[work->count];
        work->files[work->count] = file;
        ok = sprite_pixels_cut(&sheet, i, &work->colors, sprite, work->diag) &&
             check_name(work, work->count, path) &&
             routine_set_check(sprite, &work->batch->options, path, work->diag);
    }
    sheet_free(&sheet);
    return ok;
}

static bool read_sprites(struct sprite_batch_work *work)
{
    const struct batch *batch = work->batch;
    bool warned = batch->palette != NULL;

    if (batch->palette && !screen_colors_read(batch->palette, &work->colors, work->diag))
        return false;
    for (int i = 0; i < batch->count; i++) {
        if (!read_file(work, i))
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
    const struct sprite_batch_work *work = context;
    struct routine_set set;

    routine_set_compile(&work->sprites[index], &work->batch->options, &set);
    if (work->batch->json)
        listing_add_json(&set, &work->colors, result);
    else
        listing_add_source(&set, &work->batch->form, result);
    routine_set_free(&set);
}

static bool collect_sprite(void *context, int index, const void *result, size_t size)
{
    const struct sprite_batch_work *work = context;

    buffer_add(work->text, result, size);
    diag_progress(work->diag, "compiling", index + 1, work->count);
    return true;
}

bool batch_compile(const struct batch *batch, struct buffer *text, struct diag *diag)
{
    struct sprite_batch_work work = {batch, .text = text, .diag = diag};
    bool ok = read_sprites(&work);
    struct pool_work tasks = {work.count, batch->jobs, &work, compile_sprite, collect_sprite};
    if (ok && !batch->json)
        listing_add_preamble(&batch->options, &work.colors, text);
    ok = ok && pool_run(&tasks, diag);
    if (ok && !batch->json && batch->options.erase == ERASE_BUFFER)
        listing_add_table(work.sprites, work.count, &batch->options, &batch->form, text);
    free(work.sprites);
    free(work.files);
    return ok;
}
