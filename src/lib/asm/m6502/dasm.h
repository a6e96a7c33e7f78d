/*
 * A 6502 assembler for a subset of dasm's syntax, with the documented opcodes.
 *
 * Lines        [label[:]] [operation [operand]] [; comment]. A label starts in the first column.
 * Symbols      Case counts. One that starts with a dot is local: to the lines between two
 *              SUBROUTINEs, or to one use of a macro.
 * Expressions  12 $0C %1100 'c . * [ ] ( ), unary - ~ ! < >, and from tightest to loosest:
 *              * / %   + -   << >>   < <= > >=   == !=   &   ^   |   &&   ||
 * Sizes        Zero page is chosen where it reaches. After a mnemonic, .z forces it and .w forbids
 * it. Directives   = EQU SET ORG RORG REND ALIGN DS .BYTE .WORD HEX SUBROUTINE ECHO ERR, IF IFCONST
 *              IFNCONST ELSE ENDIF, REPEAT REPEND, MAC ENDM ({1} to {9}). PROCESSOR is ignored.
 *              ERR fails with the text of the ECHO before it. Addresses go to $FFFF.
 */
#ifndef M6502_DASM_H
#define M6502_DASM_H

#include "lib/asm/assembly.h"

struct dasm_input {
    const char *source;
    const json_t *imports; /* NULL, or an object of symbols that the source need not define */
    json_t *guesses;       /* NULL, or the symbols of a similar assembly, which can save passes */
};

/* On failure `error` has the first one, and `assembly` is left empty. */
bool dasm_assemble(const struct dasm_input *input, struct assembly *assembly,
                   struct asm_error *error);

#endif
