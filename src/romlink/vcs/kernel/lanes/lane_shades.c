/*
 * A shade is a body's colours from the bottom row up. The kernel reads a whole window of rows,
 * blank ones too, so the shades have a margin on each side that keeps those reads within the page.
 */
#include "romlink/vcs/kernel/lanes/lane_shades.h"

#include <string.h>

#include "lib/show/lanes.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/kernel/lanes/lane_frames.h"
#include "romlink/vcs/kernel/tia_graphics.h"

enum {
    MARGIN_BELOW = BLANK_ROWS_BELOW + PLAYER_WIDTH - 1,
    MARGIN_ABOVE = BLANK_ROWS_ABOVE + PLAYER_WIDTH - 1,
};

struct shade_table {
    const struct show *show;
    int lane_end; /* pfLaneEnd */
    struct buffer codes;
    uint8_t frames[PAGE_BYTES]; /* by frame number: what it adds to a launch's byte */
};

/* Returns its offset, which is even, as a script's colours must be. */
static int add_shade(struct buffer *codes, const struct shading *shading, int launch, int span)
{
    uint8_t shade[PLAYER_WIDTH] = {0};
    for (int row = 0; row < span; row++)
        shade[span - 1 - row] = (uint8_t)shading_color(shading, launch, row, span);
    for (size_t at = 0; at + (size_t)span <= codes->size; at += 2)
        if (memcmp(codes->data + at, shade, (size_t)span) == 0)
            return (int)at;
    if (codes->size % 2)
        buffer_add_byte(codes, 0);
    buffer_add(codes, shade, (size_t)span);
    return (int)codes->size - span;
}

/* A list of colours has a shade for each height of frame. Other bodies have one for each launch. */
static void add_frames(struct shade_table *table, int body, int first)
{
    const struct shading *shading = &table->show->scene.bodies[body].shading;
    const struct sprite *sprite = &table->show->sprites[body];
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const int span = shading_span(shading, sprite, frame);
        const int rows_below = table->lane_end - sprite->extents[frame].top - span;
        table->frames[first + frame] =
            MARGIN_BELOW - BLANK_ROWS_BELOW - rows_below +
            (shading->colors.count > 0 ? add_shade(&table->codes, shading, 0, span) : 0);
    }
}

static int add_launch(struct shade_table *table, const struct entry *entry)
{
    const int body = table->show->segments[entry->segment].body;
    const struct shading *shading = &table->show->scene.bodies[body].shading;
    if (shading->colors.count > 0)
        return 0;
    return add_shade(&table->codes, shading, entry->color,
                     shading_span(shading, &table->show->sprites[body], 0));
}

static void add_tables(const struct module_job *job, bool turns, const struct shade_table *table)
{
    uint8_t codes[PAGE_BYTES] = {0};
    memcpy(codes + MARGIN_BELOW, buffer_text(&table->codes), table->codes.size);
    linkage_define(job->linkage, "pfFrameShade", table->frames[0]);
    link_shade_table(job, codes, MARGIN_BELOW + (int)table->codes.size + MARGIN_ABOVE,
                     table->frames, turns ? job->part->frame_numbers : 0);
}

bool link_lane_shades(const struct module_job *job, bool turns, int *colors)
{
    const struct show *show = job->part->show;
    const int room = PAGE_BYTES - MARGIN_BELOW - MARGIN_ABOVE;
    struct shade_table table = {.show = show,
                                .lane_end = lane_rows(job->scene, show->sprites).bottom};
    for (int body = 0; body < job->scene->body_count; body++)
        if (job->part->first_frames[body] != NOT_PLAYED)
            add_frames(&table, body, job->part->first_frames[body]);
    for (int i = 0; i < show->script.count; i++)
        colors[i] = add_launch(&table, &show->script.entries[i]);
    const int size = (int)table.codes.size;
    if (size <= room)
        add_tables(job, turns, &table);
    buffer_free(&table.codes);
    if (size <= room)
        return true;
    diag_error(job->diag, AT_SCENE("bodies"),
               "their shades take %d rows, but the kernel has %d for them", size, room);
    return diag_hint(job->diag, "use at most %d colours", room / PLAYER_WIDTH);
}
