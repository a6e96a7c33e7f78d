/* The 6502's documented instructions. */
#ifndef M6502_MNEMONICS_H
#define M6502_MNEMONICS_H

#include "lib/asm/pass.h"

/* False if the operation is no mnemonic. */
bool mnemonic_assemble(struct pass *pass, const struct fields *fields);

#endif
