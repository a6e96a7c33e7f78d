#include "romlink/vcs/motion/entries.h"

#include <stdio.h>

#include "lib/base/numbers.h"

enum { PIECE_BYTES = 512, GO_ELSEWHERE = 1 };

/* Every address in ROM has this bit, so an entry can say "lane 1" by leaving it out. */
enum { ROM_ADDRESS_BIT = 0x1000 };

struct address {
    int table, offset;
};

struct writer {
    struct linkage *linkage;
    int first_table, table;
    bool in_pieces;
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
    for (; frames > 0; frames -= LONGEST_WAIT) {
        make_room(writer);
        add_entry(writer, int_min(frames, LONGEST_WAIT), GO_ELSEWHERE,
                  (struct address){writer->table, here(writer).offset + ENTRY_BYTES});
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
    struct writer writer = {job->linkage, first, first, job->is_banked};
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
        make_room(&writer);
        add_entry(
            &writer, int_min(wait, LONGEST_WAIT), colors ? colors[i] : entry->color,
            (struct address){segments[entry->segment], lanes && lanes[i] ? -ROM_ADDRESS_BIT : 0});
        add_pause(&writer, wait - LONGEST_WAIT);
    }
    if (is_followed)
        add_part_end(&writer);
    else if (script->loop && script->count > 0)
        add_entry(&writer, 0, GO_ELSEWHERE, loop_start);
    else
        add_entry(&writer, LONGEST_WAIT, GO_ELSEWHERE, here(&writer));
}
