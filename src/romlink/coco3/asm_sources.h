/* The .asm files of this folder and those in it, which the build puts into the program. */
#ifndef ROMLINK_COCO3_ASM_SOURCES_H
#define ROMLINK_COCO3_ASM_SOURCES_H

#include "lib/asm/m6809/assembler.h"

/* A struct asm_symbol with the name and the value of a constant. */
// clang-format off
#define ASM_CONSTANT(constant) {#constant, constant}
// clang-format on

/* Assembles the file called `name`, which may include the others. */
bool coco3_assemble(const char *name, const struct asm_symbol *symbols, int symbol_count,
                    struct assembly *assembly, struct diag *diag);

#endif
