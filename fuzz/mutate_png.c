#include <string.h>
#include <zlib.h>

#include "mutate.h"

enum { SIGNATURE_BYTES = 8, WORD = 4, CHUNK_OVERHEAD = 3 * WORD, ROOM = 1 << 15 };

static size_t read_word(const uint8_t *bytes)
{
    return (size_t)bytes[0] << 24 | (size_t)bytes[1] << 16 | (size_t)bytes[2] << 8 | bytes[3];
}

static void add_word(struct buffer *png, size_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        buffer_add_byte(png, (int)(word >> shift & 0xFF));
}

/* Changes the pixels and not their compressed form. Returns the new size. */
static size_t change_contents(const uint8_t *type, uint8_t *contents, size_t size)
{
    static uint8_t pixels[ROOM / 2];
    uLongf count = sizeof pixels, packed = ROOM;
    if (memcmp(type, "IDAT", WORD) != 0 || uncompress(pixels, &count, contents, size) != Z_OK)
        return size ? LLVMFuzzerMutate(contents, size, size) : 0;
    if (count > 0)
        LLVMFuzzerMutate(pixels, count, count);
    compress(contents, &packed, pixels, count);
    return packed;
}

void mutate_png(const uint8_t *bytes, size_t size, struct rng *rng, struct buffer *changed)
{
    if (size < SIGNATURE_BYTES || size > ROOM)
        return;
    buffer_add(changed, bytes, SIGNATURE_BYTES);
    for (size_t at = SIGNATURE_BYTES; at + CHUNK_OVERHEAD <= size;) {
        static uint8_t chunk[WORD + ROOM]; /* its type, then its contents */
        size_t length = read_word(bytes + at);
        if (length > size - at - CHUNK_OVERHEAD)
            break;
        memcpy(chunk, bytes + at + WORD, WORD + length);
        at += CHUNK_OVERHEAD + length;
        if (rng_below(rng, 3) == 0)
            length = change_contents(chunk, chunk + WORD, length);
        add_word(changed, length);
        buffer_add(changed, chunk, WORD + length);
        add_word(changed, crc32(0, chunk, (uInt)(WORD + length)));
    }
}
