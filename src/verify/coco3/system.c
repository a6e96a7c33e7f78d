#include "verify/coco3/system.h"

#include <string.h>

#include "lib/asm/m6809/assembler.h"
#include "lib/base/embedded.h"

enum { ROM_START = 0x8000 };

bool coco3_system_rom(uint8_t image[COCO3_SYSTEM_BYTES], struct diag *diag)
{
    const char *text = embedded_text("verify/coco3/system.asm");
    const struct asm_file source = {"system.asm", text, strlen(text)};
    struct assembly assembly;
    if (!assemble(&(struct asm_input){.files = &source, .file_count = 1}, &assembly, diag))
        return false;
    memset(image, 0, COCO3_SYSTEM_BYTES);
    assembly_place(&assembly, ROM_START, COCO3_SYSTEM_BYTES, image);
    assembly_free(&assembly);
    return true;
}

bool coco3_write_system_rom(const struct sandbox *sandbox, struct diag *diag)
{
    uint8_t image[COCO3_SYSTEM_BYTES];
    return coco3_system_rom(image, diag) &&
           sandbox_write(sandbox, "roms/coco3/coco3.rom", image, sizeof image, diag);
}
