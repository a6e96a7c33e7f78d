/*
 * A 6809 assembler for a subset of LWASM's syntax.
 *
 * Lines        [label[:]] [operation [operand]] [comment]. A label starts in the first column. An
 *              operand ends at a space. A line that starts with * or ; is a comment.
 * Symbols      Case counts. One that holds @ or ? is local: to the lines between two blank lines,
 *              or to one use of a macro.
 * Expressions  12 $0C %1100 'c * ( ), unary - + ~, and from tightest to loosest:
 *              * / %   + -   < <= > >=   == !=   & | ^   && ||
 * Sizes        The shortest form is chosen, for forward references too. < forces direct or an
 *              8-bit offset, << a 5-bit offset, and > extended or a 16-bit offset.
 * Directives   equ set org setdp rmb fcb fdb fcc fcn zmb fill align include includebin error end
 *              if ifne ifeq ifgt ifge iflt ifle ifdef ifndef else endc, macro endm (\1 to \9)
 */
#ifndef M6809_ASSEMBLER_H
#define M6809_ASSEMBLER_H

#include "lib/asm/assembly.h"

/* On failure `diag` has the first error, with its file and line, and `assembly` is left empty. */
bool assemble(const struct asm_input *input, struct assembly *assembly, struct diag *diag);

#endif
