#include "romlink/coco3/ram.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { LONGEST_JUMP = 4 };

static const struct jump_form {
    int opcode, window;
    bool names_block, changes_block;
} jump_forms[] = {
    [STRAND_CODE] = {JMP_EXTENDED, CODE_WINDOW, false, false},
    [STRAND_RUNS] = {RUNS_JUMP, CODE_WINDOW, true, false},
    [STRAND_MOTION] = {MOTION_JUMP, DATA_WINDOW, true, true},
    [STRAND_SCRIPT] = {EVENT_JUMP, DATA_WINDOW, true, true},
};

void strand_add(struct strand *strand, const int *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_add_byte(&strand->bytes, bytes[i]);
}

void strand_end_atom(struct strand *strand)
{
    if (strand->count == strand->capacity) {
        strand->capacity = 2 * strand->capacity + 1;
        strand->atoms = memory_resize(strand->atoms, (size_t)strand->capacity, sizeof(struct atom));
    }
    strand->atoms[strand->count++] = (struct atom){.end = (int)strand->bytes.size};
}

void strand_free(struct strand *strand)
{
    buffer_free(&strand->bytes);
    free(strand->atoms);
    *strand = (struct strand){.kind = strand->kind};
}

void ram_open(struct ram *ram, int size, int screen_lines, int screen_columns, int player_start)
{
    *ram = (struct ram){
        .size = size,
        .first_block = ALL_BLOCKS - size / BLOCK_BYTES,
        .bytes = NEW_ARRAY(uint8_t, size),
        .loaded = NEW_ARRAY(bool, size),
        .screen_end = screen_lines * LINE_BYTES,
        .screen_columns = screen_columns,
        .player_start = size - ADDRESS_SPACE + player_start,
    };
    ram->missing = int_max(0, ram->screen_end - ram->player_start);
    for (int block = 0; block < size / BLOCK_BYTES; block++)
        ram->next_free[block] = block * BLOCK_BYTES;
}

void ram_close(struct ram *ram)
{
    free(ram->bytes);
    free(ram->loaded);
    *ram = (struct ram){0};
}

static void store(struct ram *ram, int offset, const void *bytes, int size)
{
    memcpy(ram->bytes + offset, bytes, (size_t)size);
    memset(ram->loaded + offset, true, (size_t)size);
}

void ram_store(struct ram *ram, int address, const void *bytes, int size)
{
    store(ram, ram->size - ADDRESS_SPACE + address, bytes, size);
}

static int offset_of(const struct ram *ram, struct far_address at)
{
    return (at.block - ram->first_block) * BLOCK_BYTES + at.address % BLOCK_BYTES;
}

void ram_patch(struct ram *ram, struct far_address at, const void *bytes, int size)
{
    store(ram, offset_of(ram, at), bytes, size);
}

/* The first offset from `from` on with `size` free bytes in a row within the block, or -1. */
static int find_room(const struct ram *ram, int block, int from, int size)
{
    const int end = int_min((block + 1) * BLOCK_BYTES, ram->player_start);
    for (; from < ram->screen_end && from < end; from += LINE_BYTES - from % LINE_BYTES) {
        const int column = int_max(from % LINE_BYTES, ram->screen_columns);
        const int start = from - from % LINE_BYTES + column;
        if (column + size <= LINE_BYTES)
            return start + size <= end ? start : -1;
    }
    return from + size <= end ? from : -1;
}

static int atom_start(const struct strand *strand, int index)
{
    return index > 0 ? strand->atoms[index - 1].end : 0;
}

/* Gives places in one block to the atoms from `first` on. Returns the first that gets none. */
static int lay_atoms(const struct ram *ram, struct strand *strand, int first, int block)
{
    const struct jump_form *form = &jump_forms[strand->kind];
    int next = ram->next_free[block];
    for (int i = first; i < strand->count; i++) {
        struct atom *atom = &strand->atoms[i];
        const int size = atom->end - atom_start(strand, i);
        const int jump = i + 1 < strand->count ? LONGEST_JUMP - !form->names_block : 0;
        const int offset = find_room(ram, block, next, size + jump);
        if (offset < 0)
            return i;
        atom->at =
            (struct far_address){ram->first_block + block, form->window + offset % BLOCK_BYTES};
        atom->follows_jump = i > 0 && (i == first || offset != next);
        next = offset + size;
    }
    return strand->count;
}

static void append(struct ram *ram, int offset, const uint8_t *bytes, int size)
{
    store(ram, offset, bytes, size);
    ram->next_free[offset / BLOCK_BYTES] = offset + size;
}

static void store_atoms(struct ram *ram, struct strand *strand)
{
    const struct jump_form *form = &jump_forms[strand->kind];
    int end = 0;
    strand->jumps = 0;
    for (int i = 0; i < strand->count; i++) {
        const struct atom *atom = &strand->atoms[i];
        if (atom->follows_jump) {
            uint8_t jump[LONGEST_JUMP] = {(uint8_t)form->opcode, (uint8_t)atom->at.block};
            int size = 1 + form->names_block;
            jump[size++] = (uint8_t)(atom->at.address >> 8);
            jump[size++] = (uint8_t)atom->at.address;
            append(ram, end, jump, size);
            strand->jumps++;
        }
        const int start = atom_start(strand, i), offset = offset_of(ram, atom->at);
        append(ram, offset, strand->bytes.data + start, atom->end - start);
        end = offset + atom->end - start;
    }
}

/* From the top down, since the blocks above the screen are in one piece. */
void ram_place(struct ram *ram, struct strand *strand)
{
    int laid = 0;
    for (int block = ram->size / BLOCK_BYTES - 1; block >= 0 && laid < strand->count; block--) {
        laid = lay_atoms(ram, strand, laid, block);
        if (laid < strand->count && !jump_forms[strand->kind].changes_block)
            laid = 0;
    }
    ram->missing += (int)strand->bytes.size - atom_start(strand, laid);
    if (laid == strand->count)
        store_atoms(ram, strand);
}

int ram_free_bytes(const struct ram *ram)
{
    int count = 0;
    for (int offset = 0; offset < ram->player_start; offset++)
        count += offset >= ram->next_free[offset / BLOCK_BYTES] &&
                 (offset >= ram->screen_end || offset % LINE_BYTES >= ram->screen_columns);
    return count;
}
