#include "romlink/vcs/kernel/lanes/lane_frames.h"

#include <stdio.h>

#include "lib/show/lanes.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/link/overlap.h"

/* Small tables fill the ends of pages. */
enum { TABLE_BYTES = 100, MOST_RUN_BYTES = PLAYER_WIDTH + BLANK_ROWS_BELOW + BLANK_ROWS_ABOVE };
enum { REFLECT_BIT = 0x08 }; /* of REFP0 and REFP1 */

struct frame_tables {
    struct linkage *linkage;
    struct extent rows;
    bool is_reflected;
    int lows, highs; /* unused if nothing turns */
    int first;       /* the tables from here on hold frames */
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

/* Neighbours share their blank rows. Returns the frame's offset in the last table. */
static int store_frame(struct frame_tables *tables, const struct sprite *sprite, int frame)
{
    uint8_t run[MOST_RUN_BYTES] = {0};
    size_t size = BLANK_ROWS_BELOW;
    for (int y = tables->rows.bottom - 1; y >= tables->rows.top; y--) {
        const int byte = player_byte(sprite, frame, y, 0);
        run[size++] = (uint8_t)(tables->is_reflected ? reflect(byte) : byte);
    }
    return overlap_add(linkage_bytes(tables->linkage, table_with_room(tables)), run,
                       size + BLANK_ROWS_ABOVE);
}

static void add_turning_body(struct frame_tables *tables, const struct sprite *sprite, int first)
{
    struct linkage *linkage = tables->linkage;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const int offset = store_frame(tables, sprite, frame), table = linkage->table_count - 1;
        /* The numbers between two bodies' frames are never shown. */
        while ((int)linkage_bytes(linkage, tables->lows)->size <= first + frame) {
            linkage_add_pointer(linkage, tables->lows, POINTER_LOW, table, offset);
            linkage_add_pointer(linkage, tables->highs, POINTER_HIGH, table, offset);
        }
    }
}

void link_lane_frames(const struct module_job *job, bool turns)
{
    const struct show *show = job->part->show;
    struct linkage *linkage = job->linkage;
    struct frame_tables tables = {.linkage = linkage,
                                  .rows = lane_rows(job->scene, show->sprites),
                                  .is_reflected = job->key & REFLECT_BIT};
    if (turns) {
        link_turn_wraps(job);
        tables.lows = linkage_add_table(linkage, "pfFrameLows", "sprites", HOME_KERNEL, true);
        tables.highs = linkage_add_table(linkage, "pfFrameHighs", "sprites", HOME_KERNEL, true);
    }
    tables.first = linkage->table_count;
    for (int body = 0; body < job->scene->body_count; body++) {
        const int first = job->part->first_frames[body];
        if (first != NOT_PLAYED && turns)
            add_turning_body(&tables, &show->sprites[body], first);
        else if (first != NOT_PLAYED)
            store_frame(&tables, &show->sprites[body], 0);
    }
    if (linkage->table_count == tables.first) /* a show with no bodies still draws blank rows */
        store_frame(&tables, &show->sprites[0], 0);
}
