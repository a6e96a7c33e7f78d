#include "romlink/coco3/media/floppy_files.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "lib/coco3/floppy_size.h"

enum {
    GRANULE_BYTES = TRACK_BYTES / 2,
    GRANULES = 68, /* on all tracks but the directory's */
    DIRECTORY_TRACK = 17,
    GRANULE_TABLE = DIRECTORY_TRACK * TRACK_BYTES + SECTOR_BYTES,
    DIRECTORY = GRANULE_TABLE + SECTOR_BYTES,
    ENTRY_BYTES = 32,
    UNUSED = 0xFF,       /* a granule, an entry, or a byte of a new disk */
    LAST_GRANULE = 0xC0, /* plus the sectors that the file has in it */
};

/* Offsets into an entry of the directory, after the name. */
enum { ENTRY_EXTENSION = 8, ENTRY_TYPE = 11, ENTRY_IS_TEXT, ENTRY_GRANULE, ENTRY_LAST_BYTES };

void floppy_format(struct buffer *disk)
{
    while (disk->size < FLOPPY_BYTES)
        buffer_add_byte(disk, UNUSED);
    memset(disk->data + GRANULE_TABLE + GRANULES, 0, SECTOR_BYTES - GRANULES);
}

static void add_entry(uint8_t *entry, const char *name, enum floppy_file_kind kind, int granule,
                      int size)
{
    while (*entry != UNUSED)
        entry += ENTRY_BYTES;
    const bool is_text = kind == FLOPPY_BASIC_TEXT;
    const int last_bytes = (size - 1) % SECTOR_BYTES + 1;
    memset(entry, 0, ENTRY_BYTES);
    memset(entry, ' ', ENTRY_EXTENSION);
    memcpy(entry, name, strlen(name));
    memcpy(entry + ENTRY_EXTENSION, is_text ? "BAS" : "BIN", ENTRY_TYPE - ENTRY_EXTENSION);
    entry[ENTRY_TYPE] = is_text ? 0 : 2;
    entry[ENTRY_IS_TEXT] = is_text ? 0xFF : 0;
    entry[ENTRY_GRANULE] = (uint8_t)granule;
    entry[ENTRY_LAST_BYTES] = (uint8_t)(last_bytes >> 8);
    entry[ENTRY_LAST_BYTES + 1] = (uint8_t)last_bytes;
}

bool floppy_add_file(struct buffer *disk, const char *name, enum floppy_file_kind kind,
                     const struct buffer *content)
{
    uint8_t *table = disk->data + GRANULE_TABLE;
    const int size = (int)content->size;
    int granule = 0;
    while (granule < GRANULES && table[granule] != UNUSED)
        granule++;
    if (granule + ceil_div(size, GRANULE_BYTES) > GRANULES)
        return false;
    add_entry(disk->data + DIRECTORY, name, kind, granule, size);
    for (int done = 0; done < size; done += GRANULE_BYTES, granule++) {
        const int share = int_min(size - done, GRANULE_BYTES);
        const int skipped = granule < 2 * DIRECTORY_TRACK ? 0 : TRACK_BYTES;
        memcpy(disk->data + granule * GRANULE_BYTES + skipped, content->data + done, (size_t)share);
        table[granule] =
            (uint8_t)(done + share < size ? granule + 1
                                          : LAST_GRANULE + ceil_div(share, SECTOR_BYTES));
    }
    return true;
}
