#include "romlink/vcs/image/signatures.h"

#include "lib/base/bytes.h"
#include "lib/base/memory.h"

#define BYTES(text) text, sizeof(text) - 1

/*
 * What Stella, MAME and Gopher2600 look for, at whichever size. Their other rules cannot match:
 * every bank starts with code and ends in vectors, and only the first one holds the kernel.
 */
static const struct signature {
    const char *type;
    int times;
    const char *bytes;
    size_t size;
} signatures[] = {
    /* clang-format off */
    {"3F", 2, BYTES("\x85\x3F")},
    {"3E", 1, BYTES("\x85\x3E\xA9\x00")}, {"3E", 1, BYTES("\x84\x3E\x9D")},
    {"E0", 1, BYTES("\x8D\xE0\x1F")}, {"E0", 1, BYTES("\x8D\xE0\x5F")},
    {"E0", 1, BYTES("\x8D\xE9\xFF")}, {"E0", 1, BYTES("\x0C\xE0\x1F")},
    {"E0", 1, BYTES("\xAD\xE9\xFF")},
    {"E0", 1, BYTES("\xAD\xED\xFF")}, {"E0", 1, BYTES("\xAD\xF3\xBF")},
    {"E7", 1, BYTES("\xAD\xE0\x1F")}, {"E7", 1, BYTES("\xAD\xE0\xFF")},
    {"E7", 1, BYTES("\xAD\xE1\x1F")}, {"E7", 1, BYTES("\xAD\xE1\xFF")},
    {"E7", 1, BYTES("\xAD\xE2\x1F")}, {"E7", 1, BYTES("\xAD\xE2\xFF")},
    {"E7", 1, BYTES("\xAD\xE3\x1F")}, {"E7", 1, BYTES("\xAD\xE3\xFF")},
    {"E7", 1, BYTES("\xAD\xE4\x1F")}, {"E7", 1, BYTES("\xAD\xE4\xFF")},
    {"E7", 1, BYTES("\xAD\xE5\x1F")}, {"E7", 1, BYTES("\xAD\xE5\xFF")},
    {"E7", 1, BYTES("\xAD\xE6\x1F")}, {"E7", 1, BYTES("\xAD\xE6\xFF")},
    {"E7", 1, BYTES("\xAD\xE7\x1F")}, {"E7", 1, BYTES("\xAD\xE7\xFF")},
    {"E7", 1, BYTES("\x0C\xE7\x1F")}, {"E7", 1, BYTES("\x8D\xE7\xFF")},
    {"E7", 1, BYTES("\x8D\xE7\x1F")},
    {"FC", 1, BYTES("\x8D\xF8\x1F\x4A\x4A\x8D")}, {"FC", 1, BYTES("\x8D\xF8\xFF\x8D\xFC\xFF")},
    {"FC", 1, BYTES("\x8C\xF9\xFF\xAD\xFC\xFF")},
    {"FE", 1, BYTES("\x20\x00\xD0\xC6\xC5")}, {"FE", 1, BYTES("\x20\xC3\xF8\xA5\x82")},
    {"FE", 1, BYTES("\xD0\xFB\x20\x73\xFE")}, {"FE", 1, BYTES("\xD0\xFB\x20\x68\xFE")},
    {"FE", 1, BYTES("\x20\x00\xF0\x84\xD6")},
    {"UA", 1, BYTES("\x8D\x40\x02")}, {"UA", 1, BYTES("\xAD\x40\x02")},
    {"UA", 1, BYTES("\xBD\x1F\x02")}, {"UA", 1, BYTES("\x2C\xC0\x02")},
    {"UA", 1, BYTES("\x8D\xC0\x02")}, {"UA", 1, BYTES("\xAD\xC0\x02")},
    {"UA", 1, BYTES("\x2C\xB0\x0F")},
    {"0FA0", 1, BYTES("\x2C\xC0\x0F")}, {"0FA0", 1, BYTES("\x8D\xC0\x0F")},
    {"0FA0", 1, BYTES("\xAD\xC0\x0F")}, {"0FA0", 1, BYTES("\x2C\xC0\xEF")},
    {"0FA0", 1, BYTES("\x8D\xA0\x0F\xF0")},
    {"0840", 2, BYTES("\xAD\x00\x08")}, {"0840", 2, BYTES("\xAD\x40\x08")},
    {"0840", 2, BYTES("\x2C\x00\x08")}, {"0840", 2, BYTES("\x0C\x00\x08\x4C")},
    {"0840", 2, BYTES("\x0C\xFF\x0F\x4C")},
    {"03E0", 1, BYTES("\x0D\xE0\x03\x0D")}, {"03E0", 1, BYTES("\xAD\xE0\x03\xAD")},
    {"CV", 1, BYTES("\x9D\xFF\xF3")}, {"CV", 1, BYTES("\x99\x00\xF4")},
    {"FV", 1, BYTES("\x2C\xD0\xFF")},
    {"GL", 1, BYTES("\xAD\xB8\x0C")},
    {"WD", 1, BYTES("\xA5\x39\x4C")},
    {"JANE", 1, BYTES("\xAD\xF1\xFF\x60")},
    {"PlusROM", 1, BYTES("\x8D\xF1\x1F")},
    {"Supercharger", 1, BYTES("\xBD\xE5\xFF\x95\x81")},
    {"Superchip", 1, BYTES("\xA2\x7F\x9D\x00\xF0")}, {"Superchip", 1, BYTES("\xAE\xF6\xFF\x4C\x00")},
    {"CTY", 1, BYTES("LENIN")}, {"CDF", 3, BYTES("CDF")}, {"CDF", 1, BYTES("PLUSCDFJ")},
    {"DPC+", 2, BYTES("DPC+")}, {"BUS", 2, BYTES("BUS")}, {"3EX", 2, BYTES("3EX")},
    {"3E+", 1, BYTES("TJ3E")}, {"DASH", 1, BYTES("TJAD")}, {"MDM", 1, BYTES("MDMC")},
    /* clang-format on */
};

const char *signature_found(const uint8_t *image, size_t size)
{
    for (int i = 0; i < COUNT_OF(signatures); i++) {
        const struct signature *signature = &signatures[i];
        const uint8_t *at = image, *end = image + size;
        int times = 0;
        while ((at = bytes_find(at, (size_t)(end - at), signature->bytes, signature->size))) {
            if (++times == signature->times)
                return signature->type;
            at++;
        }
    }
    return NULL;
}
