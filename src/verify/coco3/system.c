#include "verify/coco3/system.h"

#include <string.h>

#include "lib/asm/m6809/assembler.h"
#include "lib/base/embedded.h"

enum { ROM_START = 0x8000 };

bool coco3_assemble_rom(const char *name, int origin, int size, uint8_t *image, struct diag *diag)
{
    const char *text = embedded_text(name);
    const struct asm_file source = {name, text, strlen(text)};
    struct assembly assembly;
    if (!assemble(&(struct asm_input){.files = &source, .file_count = 1}, &assembly, diag))
        return false;
    memset(image, 0, (size_t)size);
    assembly_place(&assembly, origin, size, image);
    assembly_free(&assembly);
    return true;
}

bool coco3_system_rom(uint8_t image[COCO3_SYSTEM_BYTES], struct diag *diag)
{
    return coco3_assemble_rom("verify/coco3/system.asm", ROM_START, COCO3_SYSTEM_BYTES, image,
                              diag);
}

bool coco3_write_system_rom(const struct sandbox *sandbox, struct diag *diag)
{
    uint8_t image[COCO3_SYSTEM_BYTES];
    return coco3_system_rom(image, diag) &&
           sandbox_write(sandbox, "roms/coco3/coco3.rom", image, sizeof image, diag);
}
