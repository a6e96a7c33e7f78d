/* The 6809 assembler's statements. Each returns false if the operation is none of its own. */
#ifndef M6809_STATEMENTS_H
#define M6809_STATEMENTS_H

#include "lib/asm/pass.h"

bool instruction_assemble(struct pass *pass, const struct fields *fields);
bool directive_assemble(struct pass *pass, const struct fields *fields);

#endif
