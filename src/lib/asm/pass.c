#include "lib/asm/pass.h"

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/memory.h"

bool pass_error(struct pass *pass, const char *format, ...)
{
    va_list arguments;

    if (pass->failed)
        return false;
    va_start(arguments, format);
    vsnprintf(pass->error.message, sizeof pass->error.message, format, arguments);
    va_end(arguments);
    pass->error.file = pass->file;
    pass->error.line = pass->line;
    pass->failed = true;
    return false;
}

void pass_advance(struct pass *pass, int size)
{
    if (size > ASM_ADDRESS_LIMIT - pass->address)
        pass_error(pass, "%d bytes at $%04X run past $FFFF", size, pass->address);
    else
        pass->address += size;
}

void pass_emit(struct pass *pass, const void *bytes, int size, int cycles, int most_cycles)
{
    struct assembly *out = &pass->output;

    if (size == 0)
        return;
    if (out->statement_count == pass->statement_capacity) {
        pass->statement_capacity = 2 * pass->statement_capacity + 64;
        out->statements = memory_resize(out->statements, (size_t)pass->statement_capacity,
                                        sizeof *out->statements);
    }
    out->statements[out->statement_count++] =
        (struct asm_statement){pass->address + pass->relocation,
                               size,
                               (int)out->bytes.size,
                               cycles,
                               most_cycles,
                               pass->line};
    buffer_add(&out->bytes, bytes, (size_t)size);
    pass_advance(pass, size);
}
