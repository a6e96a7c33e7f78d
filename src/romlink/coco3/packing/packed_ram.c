#include "romlink/coco3/packing/packed_ram.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    LONGEST_SKIP = 255,
    LONGEST_LITERAL = LOAD_REPEAT - 1 - LOAD_SKIP,
    SHORTEST_REPEAT = 3,
    LONG_REPEAT = 6, /* from here on, the length has a byte of its own */
    LONGEST_REPEAT = 255,
    LITERAL_TRIALS = 8, /* lengths that are weighed, besides the longest */
    HASH_SIZE = 1 << 12,
    MOST_PROBES = 48,
};

/* What is known of one byte of a block. */
struct pack_choice {
    int run;            /* loaded bytes from here on */
    int earlier;        /* the last offset whose three bytes have the same hash, or -1 */
    int source, repeat; /* the longest copy of what starts here */
    int length;         /* of the best way to go on: a repeat, or negated, a literal */
    int cost;           /* of that, to the end of the run */
};

static void find_repeat(const uint8_t *bytes, struct pack_choice *choices, int at)
{
    struct pack_choice *here = &choices[at];
    int from = here->earlier;
    for (int probes = 0; from >= 0 && probes < MOST_PROBES; probes++) {
        const int most = int_min(int_min(here->run, choices[from].run), LONGEST_REPEAT);
        int length = 0;
        while (length < most && bytes[from + length] == bytes[at + length])
            length++;
        if (length > here->repeat) {
            here->repeat = length;
            here->source = from;
        }
        from = length < int_min(here->run, LONGEST_REPEAT) ? choices[from].earlier : -1;
    }
}

static void find_repeats(const uint8_t *bytes, struct pack_choice *choices)
{
    int latest[HASH_SIZE] = {0}; /* an offset, plus one */
    for (int at = 0; at < BLOCK_BYTES; at++)
        if (choices[at].run >= SHORTEST_REPEAT) {
            int *slot = &latest[(bytes[at] * 961 + bytes[at + 1] * 31 + bytes[at + 2]) % HASH_SIZE];
            choices[at].earlier = *slot - 1;
            *slot = at + 1;
            find_repeat(bytes, choices, at);
        }
}

static void weigh(struct pack_choice *here, int length, int cost)
{
    cost += here[abs(length)].cost;
    if (here->length == 0 || cost < here->cost) {
        here->length = length;
        here->cost = cost;
    }
}

/* From the end backwards, so that the cost of what follows each choice is known. */
static void choose(struct pack_choice *choices)
{
    for (struct pack_choice *here = choices + BLOCK_BYTES; here-- > choices;) {
        if (here->run == 0)
            continue;
        if (here[1].length < 0 && here[1].length > -LONGEST_LITERAL)
            weigh(here, here[1].length - 1, 2 - here[1].length);
        for (int length = 1; length <= int_min(here->run, LITERAL_TRIALS); length++)
            weigh(here, -length, 1 + length);
        for (int length = here->repeat; length >= SHORTEST_REPEAT; length--)
            weigh(here, length, 2 + (length >= LONG_REPEAT));
    }
}

static void put_move(struct buffer *packed, int block, int from, int to)
{
    if (from >= 0 && to - from <= LONGEST_SKIP) {
        buffer_add(packed, (const uint8_t[]){LOAD_SKIP, (uint8_t)(to - from)}, 2);
        return;
    }
    const int address = DATA_WINDOW + to;
    const uint8_t seek[] = {LOAD_SEEK, (uint8_t)block, (uint8_t)(address >> 8), (uint8_t)address};
    buffer_add(packed, seek, sizeof seek);
}

static void put_choice(struct buffer *packed, const struct pack_choice *choice,
                       const uint8_t *bytes)
{
    if (choice->length < 0) {
        buffer_add_byte(packed, LOAD_SKIP - choice->length);
        buffer_add(packed, bytes, (size_t)-choice->length);
        return;
    }
    const int size = int_min(choice->length, LONG_REPEAT) - SHORTEST_REPEAT;
    buffer_add_byte(packed, LOAD_REPEAT | size << 5 | choice->source >> 8);
    buffer_add_byte(packed, choice->source);
    if (choice->length >= LONG_REPEAT)
        buffer_add_byte(packed, choice->length);
}

static void pack_block(const struct ram *ram, int block, struct buffer *packed)
{
    const uint8_t *bytes = ram->bytes + block * BLOCK_BYTES;
    struct pack_choice *choices = NEW_ARRAY(struct pack_choice, BLOCK_BYTES + 1);
    for (int at = BLOCK_BYTES - 1; at >= 0; at--)
        if (ram->loaded[block * BLOCK_BYTES + at])
            choices[at].run = choices[at + 1].run + 1;
    find_repeats(bytes, choices);
    choose(choices);
    for (int at = 0, end = -1; at < BLOCK_BYTES; at += int_max(1, abs(choices[at].length)))
        if (choices[at].run > 0) {
            if (at != end)
                put_move(packed, ram->first_block + block, end, at);
            put_choice(packed, &choices[at], bytes + at);
            end = at + abs(choices[at].length);
        }
    free(choices);
}

void ram_pack(const struct ram *ram, struct buffer *packed)
{
    for (int block = 0; block < ram->size / BLOCK_BYTES; block++)
        if (memchr(ram->loaded + block * BLOCK_BYTES, 1, BLOCK_BYTES))
            pack_block(ram, block, packed);
    buffer_add_byte(packed, LOAD_END);
}
