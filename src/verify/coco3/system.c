#include "verify/coco3/system.h"

#include <string.h>

#include "spritec/m6809/assembler.h"

extern const char verify_coco3_system_asm[];

enum { ROM_START = 0x8000, ROM_BYTES = 0x8000 };

bool coco3_write_system_rom(const struct sandbox *sandbox, struct diag *diag)
{
    const struct asm_file source = {"system.asm", verify_coco3_system_asm,
                                    strlen(verify_coco3_system_asm)};
    struct assembly assembly;
    if (!assemble(&(struct asm_input){.files = &source, .file_count = 1}, &assembly, diag))
        return false;
    uint8_t image[ROM_BYTES] = {0};
    assembly_place(&assembly, ROM_START, ROM_BYTES, image);
    assembly_free(&assembly);
    return sandbox_write(sandbox, "roms/coco3/coco3.rom", image, sizeof image, diag);
}
