#include "romlink/vcs/kernel/tia_graphics.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/link/overlap.h"

/* Frames share a table while it is this small; small tables fill the ends of pages. */
enum { PIXEL_TABLE_BYTES = 96, MOST_FRAME_BYTES = 32 };

/* With more frames than this, there are too few other tables to fill those ends. */
enum { MANY_FRAMES = 64 };

void playfield_bytes(const struct scene *scene, int row, int half, uint8_t *bytes)
{
    memset(bytes, 0, PLAYFIELD_REGISTERS);
    for (int column = 0; column < scene->kernel->map_columns; column++) {
        int index = (column + 4) / 8, bit = (column + 4) % 8; /* PF0 has no low bits */
        if (cell_is_drawn(&scene->pegs, half * scene->kernel->map_columns + column, row))
            bytes[index] |= (uint8_t)(index == 1 ? 0x80 >> bit : 1 << bit);
    }
}

int player_byte(const struct sprite *sprite, int frame, int y, int half)
{
    int byte = 0;
    for (int x = half * PLAYER_WIDTH; x < (half + 1) * PLAYER_WIDTH; x++)
        byte = byte << 1 | (sprite_pixel(sprite, frame, x, y) != PIXEL_CLEAR);
    return byte;
}

int frame_rows(const struct scene *scene, const struct sprite *sprite, int frame)
{
    const struct extent *lit = &sprite->extents[frame];
    return int_max(lit->bottom - lit->top, scene->kernel->least_rows);
}

struct sprite_tables {
    const struct scene *scene;
    enum frame_lengths lengths;
    struct linkage *linkage;
    int tops, ends, lows, highs;
    size_t table_bytes;
    int first_pixels; /* the tables from here on hold pixels */
};

static void start_pixel_table(struct sprite_tables *tables)
{
    char name[LINK_NAME_SIZE];
    snprintf(name, sizeof name, "pfPixels%d", tables->linkage->table_count - tables->first_pixels);
    linkage_add_table(tables->linkage, name, "sprites", HOME_KERNEL, true);
}

/* Rows that an earlier frame has already are not stored again. Returns the table. */
static int store_pixels(struct sprite_tables *tables, const uint8_t *run, size_t size, int *offset)
{
    struct linkage *linkage = tables->linkage;
    int table = overlap_find_table(linkage, tables->first_pixels, run, size);
    if (table == linkage->table_count) {
        if (table == tables->first_pixels ||
            linkage_bytes(linkage, table - 1)->size + size > tables->table_bytes)
            start_pixel_table(tables);
        table = linkage->table_count - 1;
    }
    *offset = overlap_add(linkage_bytes(linkage, table), run, size);
    return table;
}

static void add_frame(struct sprite_tables *tables, const struct sprite *sprite, int frame, int key)
{
    const struct extent *lit = &sprite->extents[frame];
    uint8_t run[MOST_FRAME_BYTES];
    size_t size = 0;
    for (int y = lit->top + frame_rows(tables->scene, sprite, frame) - 1; y >= lit->top; y--) {
        run[size++] = (uint8_t)(y < lit->bottom ? player_byte(sprite, frame, y, 1) : 0);
        run[size++] = (uint8_t)((y < lit->bottom ? player_byte(sprite, frame, y, 0) : 0) ^ key);
    }
    int offset, table = store_pixels(tables, run, size, &offset);
    buffer_add_byte(linkage_bytes(tables->linkage, tables->tops), lit->top);
    buffer_add_byte(linkage_bytes(tables->linkage, tables->ends),
                    (int)size - (tables->lengths == FRAME_ENDS));
    linkage_add_pointer(tables->linkage, tables->lows, POINTER_LOW, table, offset);
    linkage_add_pointer(tables->linkage, tables->highs, POINTER_HIGH, table, offset);
}

static void add_body(struct sprite_tables *tables, const struct sprite *sprite, int first, int key)
{
    const int by_frame[] = {tables->tops, tables->ends, tables->lows, tables->highs};
    for (size_t i = 0; i < sizeof by_frame / sizeof *by_frame; i++)
        while ((int)linkage_bytes(tables->linkage, by_frame[i])->size < first)
            buffer_add_byte(linkage_bytes(tables->linkage, by_frame[i]), 0);
    for (int frame = 0; frame < sprite->frame_count; frame++)
        add_frame(tables, sprite, frame, key);
}

void link_turn_wraps(const struct module_job *job)
{
    const struct vcs_part *part = job->part;
    const int table = linkage_add_table(job->linkage, "pfTurnWraps", "sprites",
                                        job->is_update_far ? HOME_FAR : HOME_KERNEL, false);
    for (int body = 0; body < job->scene->body_count; body++) {
        const int first = part->first_frames[body], count = part->show->sprites[body].frame_count;
        for (int frame = -TURN_MARGIN; first != NOT_PLAYED && frame < count + TURN_MARGIN; frame++)
            buffer_add_byte(linkage_bytes(job->linkage, table), first + floor_mod(frame, count));
    }
}

void link_sprites(const struct module_job *job, enum frame_lengths lengths)
{
    const struct vcs_part *part = job->part;
    struct linkage *linkage = job->linkage;
    struct sprite_tables tables = {job->scene, lengths, .linkage = linkage};
    tables.tops = linkage_add_table(linkage, "pfFrameTops", "sprites", HOME_KERNEL, true);
    tables.ends = linkage_add_table(linkage, lengths == FRAME_ENDS ? "pfFrameEnds" : "pfFrameSizes",
                                    "sprites", HOME_KERNEL, true);
    tables.lows = linkage_add_table(linkage, "pfFrameLows", "sprites", HOME_KERNEL, true);
    tables.highs = linkage_add_table(linkage, "pfFrameHighs", "sprites", HOME_KERNEL, true);
    link_turn_wraps(job);
    const bool leaves_gaps = part->frame_numbers > MANY_FRAMES && !job->is_rom_tight;
    tables.table_bytes = leaves_gaps ? MOST_FRAME_BYTES : PIXEL_TABLE_BYTES;
    tables.first_pixels = linkage->table_count;
    if (part->frame_numbers == 0) /* the kernel looks up frame 0 for a free slot too */
        buffer_add_byte(linkage_bytes(linkage, tables.tops), 0);
    for (int body = 0; body < part->show->scene.body_count; body++)
        if (part->first_frames[body] != NOT_PLAYED)
            add_body(&tables, &part->show->sprites[body], part->first_frames[body], job->key);
}
