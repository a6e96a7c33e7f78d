#include "romlink/coco3/media/loader.h"

#include "lib/base/memory.h"
#include "romlink/coco3/asm_sources.h"
#include "romlink/coco3/media/banks.h"
#include "romlink/coco3/media/floppy.h"
#include "romlink/coco3/packing/packed_ram.h"

bool loader_assemble(const struct program *program, const struct assembly *player, bool for_disk,
                     struct assembly *loader, struct diag *diag)
{
    const struct asm_symbol symbols[] = {
        {"DISK", for_disk},
        {"FIRST_BLOCK", assembly_symbol(player, "FIRST_BLOCK")},
        {"PLAYER", assembly_symbol(player, "Start")},
        {"STEPS", assembly_symbol(player, "Steps") + STEP_CODES},
        {"LOADER", LOADER_START},
        {"GRAVITY", program->arcs.gravity},
        {"HAS_CLEAR", program->motion.has_clear},
        {"SCREEN_COLUMNS", program->planes.columns},
        ASM_CONSTANT(LOADER_BYTES),
        ASM_CONSTANT(LOAD_SKIP),
        ASM_CONSTANT(MOTION_JUMP),
        ASM_CONSTANT(MOTION_REPAIR),
        ASM_CONSTANT(BANK_HEADER),
        ASM_CONSTANT(BANK_NUMBER),
        ASM_CONSTANT(BANK_READABLE),
        ASM_CONSTANT(MOST_DISK_BLOCKS),
    };
    return coco3_assemble(for_disk ? "disk_boot.asm" : "boot.asm", symbols, COUNT_OF(symbols),
                          loader, diag);
}
