#include "romlink/coco3/media/banks.h"

#include "lib/base/numbers.h"

enum {
    BANK_READABLE = 0x3E00, /* RAM and the hardware's registers hide the rest */
    CHUNK_HEADER = 4,
    LONGEST_CHUNK = VIEW_BYTES, /* the loader's buffer is a line of the screen */
    LOADER_WINDOW = 0x2000,
    ERASED = 0xFF,
};

static void start_bank(struct buffer *image, const struct assembly *boot)
{
    while (image->size % BANK_BYTES != 0)
        buffer_add_byte(image, ERASED);
    buffer_add(image, boot->bytes.data, boot->bytes.size);
}

/* How long a chunk may be, with room for a mark after it. */
static int room_in_bank(const struct buffer *image)
{
    return BANK_READABLE - (int)(image->size % BANK_BYTES) - CHUNK_HEADER - 1;
}

void banks_write(const struct ram *ram, const struct assembly *boot, struct buffer *image)
{
    start_bank(image, boot);
    for (int offset = 0; offset < ram->size;) {
        if (!ram->loaded[offset]) {
            offset++;
            continue;
        }
        if (room_in_bank(image) <= 0) {
            buffer_add_byte(image, NEXT_BANK);
            start_bank(image, boot);
        }
        const int address = LOADER_WINDOW + offset % BLOCK_BYTES;
        const int most = int_min(int_min(LONGEST_CHUNK, room_in_bank(image)),
                                 BLOCK_BYTES - offset % BLOCK_BYTES);
        int size = 1;
        while (size < most && ram->loaded[offset + size])
            size++;
        const uint8_t header[CHUNK_HEADER] = {(uint8_t)size,
                                              (uint8_t)(ram->first_block + offset / BLOCK_BYTES),
                                              (uint8_t)(address >> 8), (uint8_t)address};
        buffer_add(image, header, sizeof header);
        buffer_add(image, ram->bytes + offset, (size_t)size);
        offset += size;
    }
    buffer_add_byte(image, LAST_CHUNK);
}

int banks_used(int size)
{
    return size / BANK_BYTES * BANK_READABLE + size % BANK_BYTES;
}

int banks_capacity(int rom_bytes)
{
    return rom_bytes / BANK_BYTES * BANK_READABLE;
}

void banks_pad(struct buffer *image, const struct assembly *boot, int rom_bytes)
{
    while (ceil_div((int64_t)image->size, BANK_BYTES) < rom_bytes / BANK_BYTES)
        start_bank(image, boot);
    while ((int)image->size < rom_bytes)
        buffer_add_byte(image, ERASED);
}
