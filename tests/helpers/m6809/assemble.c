/* Assembles standard input. Prints {symbols, statements: [[address, hex, cycles, most], ...]}. */
#include <stdio.h>

#include "lib/asm/m6809/assembler.h"
#include "lib/base/bounds.h"
#include "lib/os/file.h"

static json_t *statement_to_json(const struct assembly *assembly,
                                 const struct asm_statement *statement)
{
    struct buffer hex = {0};
    for (int i = 0; i < statement->size; i++)
        buffer_format(&hex, "%02x", assembly->bytes.data[statement->offset + i]);
    json_t *row = json_pack("[isii]", statement->address, buffer_text(&hex), statement->cycles,
                            statement->most_cycles);
    buffer_free(&hex);
    return row;
}

static void print_assembly(const struct assembly *assembly)
{
    json_t *statements = json_array();
    for (int i = 0; i < assembly->statement_count; i++)
        json_array_append_new(statements, statement_to_json(assembly, &assembly->statements[i]));
    json_t *all = json_pack("{sOso}", "symbols", assembly->symbols, "statements", statements);
    json_dumpf(all, stdout, JSON_COMPACT);
    json_decref(all);
}

int main(void)
{
    struct buffer source = {0};
    struct assembly assembly = {0};
    struct diag diag = {0};
    bool ok = file_read_text(NULL, MAX_INPUT_BYTES, &source, &diag) &&
              assemble(&(struct asm_input){&(struct asm_file){"source", source.data, source.size},
                                           1, NULL, 0},
                       &assembly, &diag);

    if (ok)
        print_assembly(&assembly);
    else
        fprintf(stderr, "%s: %s\n", diag.where, diag.message);
    assembly_free(&assembly);
    buffer_free(&source);
    return !ok;
}
