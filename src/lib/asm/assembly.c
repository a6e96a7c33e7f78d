#include "lib/asm/assembly.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/asm/pass.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { MOST_PASSES = 32 };

static struct pass run_pass(const struct pass *start, json_t *earlier)
{
    const struct asm_input *input = start->input;
    struct pass pass = {
        .dialect = start->dialect,
        .imports = start->imports,
        .input = input,
        .output.symbols = json_object(),
        .earlier = earlier,
        .variables = json_object(),
        .macros = json_object(),
        .file = input->files[0].name,
    };
    for (int i = 0; i < input->symbol_count; i++)
        symbol_define(&pass, input->symbols[i].name, input->symbols[i].value, false);
    pass_read_file(&pass, &input->files[0]);
    json_decref(pass.variables);
    json_decref(pass.macros);
    buffer_free(&pass.echo);
    return pass;
}

bool passes_run(const struct pass *start, struct assembly *assembly, struct asm_error *error)
{
    *assembly = (struct assembly){.symbols = json_incref(start->earlier)};
    for (int count = 0; count < MOST_PASSES; count++) {
        struct pass pass = run_pass(start, assembly->symbols);
        bool settled = json_equal(assembly->symbols, pass.output.symbols);

        assembly_free(assembly);
        *assembly = pass.output;
        if (settled && pass.failed) {
            assembly_free(assembly);
            *error = pass.error;
        }
        if (settled)
            return !pass.failed;
    }
    assembly_free(assembly);
    *error = (struct asm_error){.file = start->input->files[0].name};
    snprintf(error->message, sizeof error->message, "symbols still move after %d passes",
             MOST_PASSES);
    return false;
}

void assembly_free(struct assembly *assembly)
{
    buffer_free(&assembly->bytes);
    free(assembly->statements);
    json_decref(assembly->symbols);
    *assembly = (struct assembly){0};
}

int assembly_symbol(const struct assembly *assembly, const char *name)
{
    const json_t *value = json_object_get(assembly->symbols, name);
    return value ? (int)json_integer_value(value) : ASM_UNDEFINED;
}

int assembly_cycles(const struct assembly *assembly, const char *from, const char *until)
{
    int first = assembly_symbol(assembly, from), limit = assembly_symbol(assembly, until);
    int cycles = 0;

    if (first == ASM_UNDEFINED || limit == ASM_UNDEFINED)
        return ASM_UNDEFINED;
    for (int i = 0; i < assembly->statement_count; i++) {
        const struct asm_statement *statement = &assembly->statements[i];
        if (statement->address >= first && statement->address < limit)
            cycles += statement->cycles;
    }
    return cycles;
}

void assembly_place(const struct assembly *assembly, int first, int size, uint8_t *image)
{
    for (int i = 0; i < assembly->statement_count; i++) {
        const struct asm_statement *statement = &assembly->statements[i];
        int limit = int_min(statement->address + statement->size, first + size);

        for (int at = int_max(statement->address, first); at < limit; at++)
            image[at - first] = assembly->bytes.data[statement->offset + at - statement->address];
    }
}
