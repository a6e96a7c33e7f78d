#include "romlink/vcs/export/export_code.h"

#include <ctype.h>
#include <string.h>

#include "lib/asm/m6502/dasm.h"

json_t *registers_named(void)
{
    struct assembly assembly;
    struct asm_error error;
    dasm_assemble(&(const struct dasm_input){.source = vcs_source_text("frame/tia.asm")}, &assembly,
                  &error);
    json_t *registers = json_incref(assembly.symbols);
    assembly_free(&assembly);
    return registers;
}

/* A renamed register takes its two letters from the spaces after it, to keep the columns. */
static void add_renamed(const char *line, const json_t *registers, struct buffer *text)
{
    while (*line != ';' && *line != '\n') {
        size_t length = 0;
        while (isalnum((unsigned char)line[length]) || line[length] == '_')
            length++;
        bool is_register = json_object_getn(registers, line, length) != NULL;
        buffer_add_text(text, is_register ? "pf" : "");
        buffer_add(text, line, length ? length : 1);
        line += length ? length : 1;
        line += is_register && strncmp(line, "   ", 3) == 0 ? 2 : 0;
    }
    buffer_add(text, line, strcspn(line, "\n") + 1);
}

static void add_lines(const struct spliced_source *source, int first, int end, struct buffer *text)
{
    json_t *registers = registers_named();
    const char *line = buffer_text(&source->text);
    for (int number = 1; *line && number < end; number++, line = strchr(line, '\n') + 1)
        if (number >= first)
            add_renamed(line, registers, text);
    json_decref(registers);
}

void export_add_definitions(const struct linked_part *part, struct buffer *text)
{
    const struct linkage *linkage = &part->linkage;
    for (const struct constant *constant = linkage->constants;
         constant < linkage->constants + linkage->constant_count; constant++)
        if (strcmp(constant->name, "pfRam") != 0) /* the host chooses it */
            buffer_format(text, "%s = %d\n", constant->name,
                          strcmp(constant->name, "pfInHost") == 0 ? 1 : constant->value);
    buffer_add_byte(text, '\n');
    add_lines(&part->code.source, 1, part->code.source.chunks[0].line, text);
}

void export_add_chunk(const struct linked_part *part, const struct chunk *chunk,
                      struct buffer *text)
{
    const struct spliced_source *source = &part->code.source;
    const struct chunk_start *start = &source->chunks[chunk - part->code.chunks];
    bool is_last = start + 1 == source->chunks + source->chunk_count;
    add_lines(source, start->line + CHUNK_START_LINES, is_last ? INT32_MAX : start[1].line, text);
}
