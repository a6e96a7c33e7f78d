/*
 * The machine's memory as the loader leaves it, and the allocation of its 8K blocks.
 *
 * The screen has the bottom and the player the top. Code and data get what lies between, and the
 * end of each screen line that is never shown: most of what a 128K machine has to spare. So they
 * come as streams, which may be cut between any two records; a jump then joins the pieces.
 */
#ifndef ROMLINK_COCO3_MEMORY_RAM_H
#define ROMLINK_COCO3_MEMORY_RAM_H

#include <stdbool.h>

#include "lib/base/buffer.h"
#include "romlink/coco3/machine.h"

enum stream_kind {
    STREAM_CODE, /* these two stay within one block */
    STREAM_RUNS,
    STREAM_MOTION,
    STREAM_SCRIPT,
};

/* As the player names it. */
struct far_address {
    int block, address;
};

/* The part of a stream that no jump may divide. */
struct record {
    int end;               /* within the stream's bytes */
    struct far_address at; /* once placed */
    bool follows_jump;     /* likewise */
};

/* Start from {.kind = ...}. */
struct stream {
    enum stream_kind kind;
    struct buffer bytes;
    struct record *records;
    int count, capacity;
    int jumps; /* once placed */
};

#define STREAM_ADD(stream, ...)                                                                    \
    stream_add(stream, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))
#define WORD_BYTES(word) (int)((unsigned)(word) >> 8), (word)

void stream_add(struct stream *stream, const int *bytes, size_t count); /* their low eight bits */
void stream_end_record(struct stream *stream);
void stream_free(struct stream *stream);

struct ram {
    int size, first_block;
    uint8_t *bytes;
    bool *loaded; /* all that is stored but the motion, which is packed apart */
    int screen_end, screen_columns, player_start; /* offsets, as `bytes` has them */
    int next_free[ALL_BLOCKS];                    /* in each of its blocks */
    int missing;                                  /* about how many bytes found no room */
};

/* `player_start` is the processor's address. */
void ram_open(struct ram *ram, int size, int screen_lines, int screen_columns, int player_start);
void ram_close(struct ram *ram);

/* Finds room for the stream and stores it, or adds to ram->missing. */
void ram_place(struct ram *ram, struct stream *stream);

/* Stores bytes where the player is, or over a part of a record. */
void ram_store(struct ram *ram, int address, const void *bytes, int size);
void ram_patch(struct ram *ram, struct far_address at, const void *bytes, int size);

int ram_free_bytes(const struct ram *ram);

#endif
