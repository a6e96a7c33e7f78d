#include "romlink/coco3/media/floppy.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/media/floppy_files.h"

enum {
    /* After CLEAR, BASIC keeps to the first two of the top eight blocks, and its own code's four.
     */
    FIRST_BASIC_BLOCK = ALL_BLOCKS - 8,
    FIRST_CLEARED_BLOCK = FIRST_BASIC_BLOCK + 2,
    FIRST_ROM_BLOCK = ALL_BLOCKS - 4,
    LOADM_SEGMENT = 0x00,
    LOADM_END = 0xFF,
};

/* $FFA2 chooses the block at $4000. WIDTH 32 frees the blocks of the other screens. */
static const char PROGRAM_START[] = "10 WIDTH 32:CLEAR 200,&H3FFF\r";
/* With 128K, block 0 is block 48 again. */
static const char PROGRAM_512K[] = "20 POKE &HFFA2,48:POKE &H4000,1:POKE &HFFA2,0:POKE &H4000,0\r"
                                   "30 POKE &HFFA2,48:IF PEEK(&H4000)=0 THEN POKE &HFFA2,58:PRINT "
                                   "\"THIS SHOW NEEDS 512K OF MEMORY\":END\r";
static const char PROGRAM_GREETING[] =
    "40 PRINT \"LOADING. IN THE SHOW, THE SPACE\":PRINT \"BAR SWITCHES RGB AND TV COLOURS\"\r";
enum { FIRST_LOADING_LINE = 100 };

static void add_header(struct buffer *file, int kind, int size, int address)
{
    const uint8_t header[] = {(uint8_t)kind, (uint8_t)(size >> 8), (uint8_t)size,
                              (uint8_t)(address >> 8), (uint8_t)address};
    buffer_add(file, header, sizeof header);
}

/* Ends the file, and frees it. The program gets the line that loads it into `block`. */
static bool add_load(struct buffer *disk, struct buffer *program, int number, int block,
                     struct buffer *file)
{
    char *name = memory_format("SHOW%d", number);
    add_header(file, LOADM_END, 0, LOADER_START);
    const bool ok = floppy_add_file(disk, name, FLOPPY_MACHINE_CODE, file);
    buffer_format(program, "%d POKE &HFFA2,%d:LOADM \"%s\"\r", FIRST_LOADING_LINE + number, block,
                  name);
    buffer_free(file);
    free(name);
    return ok;
}

/* BASIC does not use it, and the loader unpacks nothing to the columns that a screen would have. */
static bool can_hold_packed(const struct ram *ram, int block)
{
    const int number = ram->first_block + block, start = block * BLOCK_BYTES;
    if (number >= FIRST_ROM_BLOCK || (number >= FIRST_BASIC_BLOCK && number < FIRST_CLEARED_BLOCK))
        return false;
    return start + BLOCK_BYTES <= ram->screen_end || ram->next_free[block] == start;
}

/* Returns how much of `packed` is done after it. */
static int fill_block(const struct ram *ram, const struct buffer *packed, int done,
                      struct buffer *file)
{
    for (int line = 0; line < BLOCK_BYTES && done < (int)packed->size; line += LINE_BYTES) {
        const int size = int_min(ram->screen_columns, (int)packed->size - done);
        add_header(file, LOADM_SEGMENT, size, LOADER_START + line);
        buffer_add(file, packed->data + done, (size_t)size);
        done += size;
    }
    return done;
}

int floppy_write(const struct assembly *loader, const struct ram *ram, const struct buffer *packed,
                 struct buffer *disk)
{
    struct buffer program = {0}, start = {0}, file = {0};
    buffer_format(&program, "%s%s%s", PROGRAM_START, ram->size == LARGE_RAM ? PROGRAM_512K : "",
                  PROGRAM_GREETING);
    add_header(&start, LOADM_SEGMENT, (int)loader->bytes.size, LOADER_START);
    const size_t table =
        start.size + (size_t)(assembly_symbol(loader, "FilledBlocks") - LOADER_START);
    buffer_add(&start, loader->bytes.data, loader->bytes.size);

    floppy_format(disk);
    int done = 0, count = 0;
    for (int block = 1; block < ram->size / BLOCK_BYTES && done < (int)packed->size; block++)
        if (can_hold_packed(ram, block) && count < MOST_DISK_BLOCKS) {
            const int filled = fill_block(ram, packed, done, &file);
            start.data[table + (size_t)count] = (uint8_t)(ram->first_block + block);
            if (!add_load(disk, &program, count++, ram->first_block + block, &file))
                break;
            done = filled;
        }
    bool fits = add_load(disk, &program, count, ram->first_block, &start);
    buffer_format(&program, "%d EXEC\r", FIRST_LOADING_LINE + count + 1);
    fits = fits && floppy_add_file(disk, "SHOW", FLOPPY_BASIC_TEXT, &program);
    buffer_free(&program);
    return (int)packed->size - done + (fits ? 0 : LOADER_BYTES);
}
