#include "romlink/vcs/kernel/lanes/lane_frames.h"

#include <stdio.h>
#include <string.h>

#include "lib/show/lanes.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/link/overlap.h"

/* Small tables fill the ends of pages. */
enum { TABLE_BYTES = 64, MOST_RUN_BYTES = PLAYER_WIDTH + BLANK_ROWS_BELOW + BLANK_ROWS_ABOVE };
enum { REFLECT_BIT = 0x08 }; /* of REFP0 and REFP1 */
enum { MIRRORING_CODE_BYTES = 12 };

struct frame_tables {
    struct linkage *linkage;
    struct extent rows;
    bool is_reflected; /* every frame is */
    bool mirrors;      /* else those are whose numbers have REFLECT_BIT */
    int lows, highs;   /* unused if nothing turns */
    int first;         /* the tables from here on hold frames */
};

static int reflect(int byte)
{
    int reflected = 0;
    for (int bit = 0; bit < PLAYER_WIDTH; bit++)
        reflected = reflected << 1 | (byte >> bit & 1);
    return reflected;
}

static int table_with_room(struct frame_tables *tables)
{
    struct linkage *linkage = tables->linkage;
    const int count = linkage->table_count - tables->first;
    if (count > 0 &&
        linkage_bytes(linkage, linkage->table_count - 1)->size + MOST_RUN_BYTES <= TABLE_BYTES)
        return linkage->table_count - 1;
    char name[LINK_NAME_SIZE];
    snprintf(name, sizeof name, "pfFrames%d", count);
    return linkage_add_table(linkage, name, "sprites", HOME_KERNEL, true);
}

/* Returns its size. Blank rows lie on both sides. */
static size_t spell_frame(const struct frame_tables *tables, const struct sprite *sprite, int frame,
                          int number, uint8_t *run)
{
    const bool is_reflected = tables->is_reflected || (tables->mirrors && number & REFLECT_BIT);
    size_t size = BLANK_ROWS_BELOW;
    memset(run, 0, MOST_RUN_BYTES);
    for (int y = tables->rows.bottom - 1; y >= tables->rows.top; y--) {
        const int byte = player_byte(sprite, frame, y, 0);
        run[size++] = (uint8_t)(is_reflected ? reflect(byte) : byte);
    }
    return size + BLANK_ROWS_ABOVE;
}

/* No frame is stored twice, and neighbours share their blank rows. Returns the table. */
static int store_frame(struct frame_tables *tables, const struct sprite *sprite, int frame,
                       int number, int *offset)
{
    uint8_t run[MOST_RUN_BYTES];
    const size_t size = spell_frame(tables, sprite, frame, number, run);
    int table = overlap_find_table(tables->linkage, tables->first, run, size);
    if (table == tables->linkage->table_count)
        table = table_with_room(tables);
    *offset = overlap_add(linkage_bytes(tables->linkage, table), run, size);
    return table;
}

static void add_turning_body(struct frame_tables *tables, const struct sprite *sprite, int first)
{
    struct linkage *linkage = tables->linkage;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        int offset, table = store_frame(tables, sprite, frame, first + frame, &offset);
        /* The numbers between two bodies' frames are never shown. */
        while ((int)linkage_bytes(linkage, tables->lows)->size <= first + frame) {
            linkage_add_pointer(linkage, tables->lows, POINTER_LOW, table, offset);
            linkage_add_pointer(linkage, tables->highs, POINTER_HIGH, table, offset);
        }
    }
}

/* What the frames would take, with no key. */
static int bytes_needed(const struct vcs_part *part, struct extent rows, bool mirrors)
{
    struct linkage trial = {0};
    struct frame_tables tables = {&trial, rows, .mirrors = mirrors};
    int bytes = mirrors ? MIRRORING_CODE_BYTES : 0, offset;
    for (int body = 0; body < part->show->scene.body_count; body++) {
        const struct sprite *sprite = &part->show->sprites[body];
        const int first = part->first_frames[body];
        for (int frame = 0; first != NOT_PLAYED && frame < sprite->frame_count; frame++)
            store_frame(&tables, sprite, frame, first + frame, &offset);
    }
    for (int table = 0; table < trial.table_count; table++)
        bytes += (int)linkage_bytes(&trial, table)->size;
    linkage_free(&trial);
    return bytes;
}

void link_lane_frames(const struct module_job *job, bool turns)
{
    const struct show *show = job->part->show;
    struct linkage *linkage = job->linkage;
    struct frame_tables tables = {.linkage = linkage,
                                  .rows = lane_rows(job->scene, show->sprites),
                                  .is_reflected = job->key & REFLECT_BIT};
    tables.mirrors =
        bytes_needed(job->part, tables.rows, true) < bytes_needed(job->part, tables.rows, false);
    linkage_define(linkage, "pfMirrors", tables.mirrors);
    if (turns) {
        link_turn_wraps(job);
        tables.lows = linkage_add_table(linkage, "pfFrameLows", "sprites", HOME_KERNEL, true);
        tables.highs = linkage_add_table(linkage, "pfFrameHighs", "sprites", HOME_KERNEL, true);
    }
    tables.first = linkage->table_count;
    int offset;
    for (int body = 0; body < job->scene->body_count; body++) {
        const int first = job->part->first_frames[body];
        if (first != NOT_PLAYED && turns)
            add_turning_body(&tables, &show->sprites[body], first);
        else if (first != NOT_PLAYED)
            store_frame(&tables, &show->sprites[body], 0, 0, &offset);
    }
    if (linkage->table_count == tables.first) /* a show with no bodies still draws blank rows */
        store_frame(&tables, &show->sprites[0], 0, 0, &offset);
}
