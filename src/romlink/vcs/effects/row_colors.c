/*
 * Each list of colours has a table for each brightness at which it is shown. Cycling slides the
 * pointer along that table, and a flash slides another along zeros with one lit entry.
 */
#include "romlink/vcs/effects/row_colors.h"

#include <stdio.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/effects/hit_flash.h"
#include "romlink/vcs/effects/columns.h"

static const char *const layer_names[LAYER_COUNT] = {"pfGround", "pfPeg"};

/* How a kernel indexes pfRowPegs, pfRowFlash and pfRowBackgrounds. */
struct row_index {
    int bottom; /* the index of the bottom row of cells; the rows above it follow */
    int count;  /* of indices, after which they start again */
};

/* How a layer shows one list. */
struct list_use {
    bool is_used;
    int dimmest, brightest, least_shift, most_shift;
    int base; /* plus a brightness, gives its place among the layer's pointers */
};

static void note_frame(struct list_use *use, int brightness, int shift)
{
    if (!use->is_used)
        *use = (struct list_use){true, brightness, brightness, shift, shift, 0};
    use->dimmest = int_min(use->dimmest, brightness);
    use->brightest = int_max(use->brightest, brightness);
    use->least_shift = int_min(use->least_shift, shift);
    use->most_shift = int_max(use->most_shift, shift);
}

/* The host of an export may dim anything. */
static struct list_use *find_uses(const struct module_job *job, enum layer layer)
{
    const struct effect_steps *steps = &job->part->effects;
    struct list_use *uses = NEW_ARRAY(struct list_use, steps->effects.list_count);
    for (const struct color_step *step = steps->steps; step < steps->steps + column_height(job);
         step++)
        for (int age = 0; age < step->frames; age++) {
            struct list_use *use = &uses[step->state->layers[layer].list];
            note_frame(use, layer_brightness(&steps->effects, step->state + age, layer),
                       step_shift(&step->cycles[layer], age));
            use->dimmest = job->is_export ? 0 : use->dimmest;
        }
    return uses;
}

static bool refuse_colors(const struct module_job *job)
{
    diag_error(job->diag, AT_SCENE("effects"), "they have more colours than the player can index");
    return diag_hint(job->diag, "cycle at most 200 colours, and fade at most 20 different lists");
}

static struct run_place store_rows(const struct module_job *job, struct pointer_list *pointers,
                                   const struct color_list *list, const struct list_use *use,
                                   struct row_index index, int brightness)
{
    const int size = index.count + use->most_shift - use->least_shift;
    const int first_row = job->scene->pegs.rows - 1 + index.bottom - use->least_shift;
    uint8_t run[PAGE_BYTES];
    for (int i = 0; i < size; i++)
        run[i] = (uint8_t)color_at_brightness(job->scene->tv->palette,
                                              list->codes[floor_mod(first_row - i, list->count)],
                                              brightness);
    struct run_place place = pointer_list_store(pointers, run, size);
    place.bias = -use->least_shift;
    return place;
}

static bool link_tables(const struct module_job *job, enum layer layer, struct list_use *uses,
                        struct row_index index)
{
    const struct effects *effects = &job->part->effects.effects;
    struct pointer_list pointers;
    pointer_list_start(&pointers, job->linkage, layer_names[layer]);
    for (int i = 0; i < effects->list_count; i++) {
        struct list_use *use = &uses[i];
        use->base = pointers.count - use->dimmest;
        for (int level = use->dimmest; use->is_used && level <= use->brightest; level++) {
            if (pointers.count == PAGE_BYTES ||
                index.count + use->most_shift - use->least_shift > PAGE_BYTES)
                return refuse_colors(job);
            pointers.places[pointers.count++] = store_rows(
                job, &pointers, &effects->lists[i], use, index, row_brightness(job->scene, level));
        }
    }
    pointer_list_finish(&pointers, layers_home(job));
    return true;
}

/* A background without rows has its colours where the pointers would be. */
static bool link_flat_background(const struct module_job *job, struct list_use *uses)
{
    const struct effects *effects = &job->part->effects.effects;
    struct buffer *table =
        linkage_bytes(job->linkage, linkage_add_table(job->linkage, "pfGroundColors",
                                                      EFFECTS_PURPOSE, HOME_KERNEL, false));
    for (int i = 0; i < effects->list_count; i++) {
        uses[i].base = (int)table->size - uses[i].dimmest;
        for (int level = uses[i].dimmest; uses[i].is_used && level <= uses[i].brightest; level++)
            buffer_add_byte(table, color_at_brightness(job->scene->tv->palette,
                                                       effects->lists[i].codes[0], level));
    }
    return table->size <= PAGE_BYTES || refuse_colors(job);
}

static void link_layer_columns(const struct module_job *job, enum layer layer,
                               const struct list_use *uses)
{
    static const char *const endings[] = {"List", "Base", "Time", "Period", "Every"};
    uint8_t columns[COUNT_OF(endings)][MOST_STEPS];
    bool moves = false;
    for (int i = 0; i < column_height(job); i++) {
        const struct color_step *step = &job->part->effects.steps[i];
        const struct step_cycle *cycle = &step->cycles[layer];
        const struct list_use *use = &uses[step->state->layers[layer].list];
        const int values[] = {use->base, cycle->base - 1, cycle->time, cycle->period, cycle->every};
        for (int column = 0; column < COUNT_OF(endings); column++)
            columns[column][i] = (uint8_t)values[column];
        moves = moves || use->most_shift > 0;
    }
    define_named(job->linkage, layer_names[layer], "Moves", moves);
    for (int column = 0; column < (moves ? COUNT_OF(endings) : 1); column++) {
        char name[LINK_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", layer_names[layer], endings[column]);
        link_column(job, name, columns[column], layers_home(job));
    }
}

static bool link_layer(const struct module_job *job, enum layer layer, struct row_index index)
{
    struct list_use *uses = find_uses(job, layer);
    const bool ok = layer_has_rows(job->scene, layer) ? link_tables(job, layer, uses, index)
                                                      : link_flat_background(job, uses);
    link_layer_columns(job, layer, uses);
    free(uses);
    return ok;
}

/* A stretch for each strength from none up, which ends in what it adds to a colour. */
static void link_flashes(const struct module_job *job, struct row_index index)
{
    struct buffer *table =
        linkage_bytes(job->linkage, linkage_add_table(job->linkage, "pfFlashes", EFFECTS_PURPOSE,
                                                      HOME_KERNEL, true));
    for (int i = 1; i < (STRONGEST_FLASH + 2) * index.count; i++)
        buffer_add_byte(table, i % index.count ? 0 : 2 * (i / index.count - 1));
    linkage_define(job->linkage, "pfFlashStretch", index.count);
    linkage_define(job->linkage, "pfTopRowIndex", job->scene->pegs.rows - 1 + index.bottom);
}

int row_index_count(const struct module_job *job)
{
    const struct effect_steps *steps = &job->part->effects;
    const int rows = job->scene->pegs.rows;
    int count =
        effects_flash_hits(job->scene) || layer_has_rows(job->scene, LAYER_BACKGROUND) ? rows : 1;
    for (int i = 0; i < steps->count && count < rows; i++) {
        const int list = steps->steps[i].state->layers[LAYER_PEGS].list, so_far = count;
        while (count % steps->effects.lists[list].count != 0)
            count += so_far;
    }
    return int_min(count, rows);
}

/* The full kernel looks a row's colours up from the row above it. */
bool link_row_colors(const struct module_job *job)
{
    const struct row_index index = job->scene->kernel->fetches_colors_ahead
                                       ? (struct row_index){1, job->scene->pegs.rows + 1}
                                       : (struct row_index){0, row_index_count(job)};
    linkage_define(job->linkage, "pfHasRowBackgrounds",
                   layer_has_rows(job->scene, LAYER_BACKGROUND));
    if (effects_flash_hits(job->scene))
        link_flashes(job, index);
    return link_layer(job, LAYER_BACKGROUND, index) && link_layer(job, LAYER_PEGS, index);
}
