#include "romlink/coco3/media/banks.h"

#include "lib/base/numbers.h"

enum { ERASED = 0xFF };

static int boot_bytes(const struct assembly *boot)
{
    return assembly_symbol(boot, "Packed") - assembly_symbol(boot, "Boot");
}

int banks_room(const struct assembly *boot, int rom_bytes)
{
    return rom_bytes / BANK_BYTES * (BANK_READABLE - BANK_HEADER) + BANK_HEADER - boot_bytes(boot);
}

static void pad_to(struct buffer *image, int size)
{
    while ((int)image->size < size)
        buffer_add_byte(image, ERASED);
}

void banks_write(const struct assembly *boot, const struct buffer *packed, int rom_bytes,
                 struct buffer *image)
{
    for (int bank = 0, done = 0; bank < rom_bytes / BANK_BYTES; bank++) {
        const int start = bank * BANK_BYTES, header = bank > 0 ? BANK_HEADER : boot_bytes(boot);
        const int share = int_min((int)packed->size - done, BANK_READABLE - header);
        buffer_add(image, boot->bytes.data, bank > 0 ? BANK_HEADER : boot->bytes.size);
        image->data[start + BANK_NUMBER] = (uint8_t)bank;
        image->data[start + BANK_NUMBER + 1] = (uint8_t)~bank;
        pad_to(image, start + header);
        buffer_add(image, packed->data + done, (size_t)share);
        done += share;
        pad_to(image, start + BANK_BYTES);
    }
}
