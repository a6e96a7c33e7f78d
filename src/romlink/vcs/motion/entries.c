#include "romlink/vcs/motion/entries.h"

#include <stdio.h>

#include "lib/base/numbers.h"

enum { PIECE_BYTES = 512, GO_ELSEWHERE = 1 };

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

void link_entries(const struct script *script, const int *segments, bool in_pieces,
                  struct linkage *linkage)
{
    int first = linkage_add_table(linkage, "pfEntries", "script", HOME_ANYWHERE, false);
    struct writer writer = {linkage, first, first, in_pieces};
    add_pause(&writer, script->entries[0].start);
    const struct address loop_start = here(&writer);
    for (int i = 0; i < script->count; i++) {
        const struct entry *entry = &script->entries[i];
        int wait = i + 1 < script->count ? entry[1].start - entry->start
                   : script->loop        ? script->entries[0].start
                                         : 1;
        make_room(&writer);
        add_entry(&writer, int_min(wait, LONGEST_WAIT), entry->color,
                  (struct address){segments[entry->segment], 0});
        add_pause(&writer, wait - LONGEST_WAIT);
    }
    if (script->loop)
        add_entry(&writer, 0, GO_ELSEWHERE, loop_start);
    else
        add_entry(&writer, LONGEST_WAIT, GO_ELSEWHERE, here(&writer));
}
