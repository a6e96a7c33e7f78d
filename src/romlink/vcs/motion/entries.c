#include "romlink/vcs/motion/entries.h"

#include <stdio.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/shots/shot_plan.h"

enum { PIECE_BYTES = 512, GO_ELSEWHERE = 1 };
enum { SHOT_ENDS = 255 }; /* pfStopped */

/* Every address in ROM has this bit, so an entry can say "lane 1" by leaving it out. */
enum { ROM_ADDRESS_BIT = 0x1000 };

struct address {
    int table, offset;
};

struct writer {
    struct linkage *linkage;
    int first_table, table;
    bool in_pieces;
    int longest_wait;
    const struct script *script;
    const int *segments, *lanes, *colors;
};

static struct address here(const struct writer *writer)
{
    return (struct address){writer->table,
                            (int)linkage_bytes(writer->linkage, writer->table)->size};
}

static void add_entry(struct writer *writer, int wait, int color, struct address address)
{
    buffer_add_byte(linkage_bytes(writer->linkage, writer->table), wait);
    buffer_add_byte(linkage_bytes(writer->linkage, writer->table), color);
    linkage_add_pointer(writer->linkage, writer->table, POINTER_LOW, address.table, address.offset);
    linkage_add_pointer(writer->linkage, writer->table, POINTER_HIGH, address.table,
                        address.offset);
}

static void make_room(struct writer *writer)
{
    if (!writer->in_pieces || here(writer).offset + 2 * ENTRY_BYTES <= PIECE_BYTES)
        return;
    char name[LINK_NAME_SIZE];
    snprintf(name, sizeof name, "pfEntries%d", writer->table + 1 - writer->first_table);
    int next = linkage_add_table(writer->linkage, name, "script", HOME_ANYWHERE, false);
    add_entry(writer, 0, GO_ELSEWHERE, (struct address){next, 0});
    writer->table = next;
}

static void add_pause(struct writer *writer, int frames)
{
    for (; frames > 0; frames -= writer->longest_wait) {
        make_room(writer);
        add_entry(writer, int_min(frames, writer->longest_wait), GO_ELSEWHERE,
                  (struct address){writer->table, here(writer).offset + ENTRY_BYTES});
    }
}

static void add_launch(struct writer *writer, int index, int wait)
{
    const struct entry *entry = &writer->script->entries[index];
    const bool in_lane_1 = writer->lanes && writer->lanes[index];
    make_room(writer);
    add_entry(writer, wait, writer->colors ? writer->colors[index] : entry->color,
              (struct address){writer->segments[entry->segment], in_lane_1 ? -ROM_ADDRESS_BIT : 0});
}

static void add_launch_and_wait(struct writer *writer, int index, int wait)
{
    add_launch(writer, index, int_min(wait, writer->longest_wait));
    add_pause(writer, wait - writer->longest_wait);
}

static void add_shot(struct writer *writer, const struct shot *shot, int first_entry)
{
    for (int i = 0; i + 1 < shot->count; i++)
        add_launch_and_wait(writer, first_entry + i,
                            shot->members[i + 1].offset - shot->members[i].offset);
    add_launch(writer, first_entry + shot->count - 1, SHOT_ENDS);
}

/* Without groups, shots.asm works out where a shot starts. */
static void add_shots(struct writer *writer, const struct shot_plan *plan)
{
    struct linkage *linkage = writer->linkage;
    const bool has_groups = plan->shots.count < writer->script->count;
    const int lows = linkage->table_count, highs = lows + 1;
    linkage_define(linkage, "pfHasGroups", has_groups);
    if (has_groups) {
        linkage_add_table(linkage, "pfShotLows", "shots", HOME_KERNEL, false);
        linkage_add_table(linkage, "pfShotHighs", "shots", HOME_KERNEL, false);
    }
    writer->longest_wait = SHOT_ENDS - 1;
    for (int shot = 0; shot < plan->shots.count; shot++) {
        if (has_groups) {
            linkage_add_pointer(linkage, lows, POINTER_LOW, writer->table, here(writer).offset);
            linkage_add_pointer(linkage, highs, POINTER_HIGH, writer->table, here(writer).offset);
        }
        add_shot(writer, &plan->shots.items[shot], shot_first_entry(plan, shot));
    }
}

/* The last entry of a part that another follows, on its last frame. It leads to address 0. */
static void add_part_end(struct writer *writer)
{
    static const uint8_t entry[ENTRY_BYTES] = {1, GO_ELSEWHERE, 0, 0};
    buffer_add(linkage_bytes(writer->linkage, writer->table), entry, sizeof entry);
}

void link_entries(const struct module_job *job, const int *segments, const int *lanes,
                  const int *colors)
{
    const struct script *script = &job->part->show->script;
    bool is_followed = job->part->is_followed;
    int first = linkage_add_table(job->linkage, "pfEntries", "script", HOME_ANYWHERE, false);
    struct writer writer = {job->linkage, first,    first, job->is_banked, LONGEST_WAIT,
                            script,       segments, lanes, colors};
    if (job->plan) {
        add_shots(&writer, job->plan);
        return;
    }
    add_pause(&writer, script->count ? script->entries[0].start
                       : is_followed ? script->length - 1
                                     : 0);
    const struct address loop_start = here(&writer);
    for (int i = 0; i < script->count; i++) {
        const struct entry *entry = &script->entries[i];
        int wait = i + 1 < script->count ? entry[1].start - entry->start
                   : is_followed         ? script->length - 1 - entry->start
                   : script->loop        ? script->entries[0].start
                                         : 1;
        add_launch_and_wait(&writer, i, wait);
    }
    if (is_followed)
        add_part_end(&writer);
    else if (script->loop && script->count > 0)
        add_entry(&writer, 0, GO_ELSEWHERE, loop_start);
    else
        add_entry(&writer, LONGEST_WAIT, GO_ELSEWHERE, here(&writer));
}
