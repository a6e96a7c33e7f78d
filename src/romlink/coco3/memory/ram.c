#include "romlink/coco3/memory/ram.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { LONGEST_JUMP = 4 };

static const struct jump_form {
    int opcode, window;
    bool names_block, changes_block;
} jump_forms[] = {
    [STREAM_CODE] = {JMP_EXTENDED, CODE_WINDOW, false, false},
    [STREAM_RUNS] = {RUNS_JUMP, CODE_WINDOW, true, false},
    [STREAM_MOTION] = {MOTION_JUMP, DATA_WINDOW, true, true},
    [STREAM_SCRIPT] = {EVENT_JUMP, DATA_WINDOW, true, true},
};

void stream_add(struct stream *stream, const int *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_add_byte(&stream->bytes, bytes[i]);
}

void stream_end_record(struct stream *stream)
{
    if (stream->count == stream->capacity) {
        stream->capacity = 2 * stream->capacity + 1;
        stream->records =
            memory_resize(stream->records, (size_t)stream->capacity, sizeof(struct record));
    }
    stream->records[stream->count++] = (struct record){.end = (int)stream->bytes.size};
}

void stream_free(struct stream *stream)
{
    buffer_free(&stream->bytes);
    free(stream->records);
    *stream = (struct stream){.kind = stream->kind};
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
        ram->next_free[block] = block > 0 ? block * BLOCK_BYTES : LOADER_BYTES;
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

static int record_start(const struct stream *stream, int index)
{
    return index > 0 ? stream->records[index - 1].end : 0;
}

/* Gives places in one block to the records from `first` on. Returns the first that gets none. */
static int lay_records(const struct ram *ram, struct stream *stream, int first, int block)
{
    const struct jump_form *form = &jump_forms[stream->kind];
    int next = ram->next_free[block];
    for (int i = first; i < stream->count; i++) {
        struct record *record = &stream->records[i];
        const int size = record->end - record_start(stream, i);
        const int jump = i + 1 < stream->count ? LONGEST_JUMP - !form->names_block : 0;
        const int offset = find_room(ram, block, next, size + jump);
        if (offset < 0)
            return i;
        record->at =
            (struct far_address){ram->first_block + block, form->window + offset % BLOCK_BYTES};
        record->follows_jump = i > 0 && (i == first || offset != next);
        next = offset + size;
    }
    return stream->count;
}

static void append(struct ram *ram, const struct stream *stream, int offset, const uint8_t *bytes,
                   int size)
{
    if (stream->kind != STREAM_MOTION)
        store(ram, offset, bytes, size);
    ram->next_free[offset / BLOCK_BYTES] = offset + size;
}

static void store_records(struct ram *ram, struct stream *stream)
{
    const struct jump_form *form = &jump_forms[stream->kind];
    int end = 0;
    stream->jumps = 0;
    for (int i = 0; i < stream->count; i++) {
        const struct record *record = &stream->records[i];
        if (record->follows_jump) {
            uint8_t jump[LONGEST_JUMP] = {(uint8_t)form->opcode, (uint8_t)record->at.block};
            int size = 1 + form->names_block;
            jump[size++] = (uint8_t)(record->at.address >> 8);
            jump[size++] = (uint8_t)record->at.address;
            append(ram, stream, end, jump, size);
            stream->jumps++;
        }
        const int start = record_start(stream, i), offset = offset_of(ram, record->at);
        append(ram, stream, offset, stream->bytes.data + start, record->end - start);
        end = offset + record->end - start;
    }
}

/* From the top down, since the blocks above the screen are in one piece. */
void ram_place(struct ram *ram, struct stream *stream)
{
    int laid = 0;
    for (int block = ram->size / BLOCK_BYTES - 1; block >= 0 && laid < stream->count; block--) {
        laid = lay_records(ram, stream, laid, block);
        if (laid < stream->count && !jump_forms[stream->kind].changes_block)
            laid = 0;
    }
    ram->missing += (int)stream->bytes.size - record_start(stream, laid);
    if (laid == stream->count)
        store_records(ram, stream);
}

int ram_free_bytes(const struct ram *ram)
{
    int count = 0;
    for (int offset = 0; offset < ram->player_start; offset++)
        count += offset >= ram->next_free[offset / BLOCK_BYTES] &&
                 (offset >= ram->screen_end || offset % LINE_BYTES >= ram->screen_columns);
    return count;
}
