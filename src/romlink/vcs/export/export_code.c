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

struct buffer export_code_text(const struct vcs_image *export)
{
    const struct linkage *linkage = &export->parts[0].linkage;
    const struct spliced_source *source = &export->parts[0].code.source;
    struct buffer text = {0};
    /* The host chooses the RAM and the origin. */
    for (int i = 0; i < linkage->constant_count; i++)
        if (strcmp(linkage->constants[i].name, "pfRam") != 0)
            buffer_format(&text, "%s = %d\n", linkage->constants[i].name,
                          linkage->constants[i].value);
    buffer_add_byte(&text, '\n');

    json_t *registers = registers_named();
    const char *line = buffer_text(&source->text);
    for (int number = 1; *line; number++, line = strchr(line, '\n') + 1)
        if (number < source->chunks[0].line || number >= source->chunks[0].line + CHUNK_START_LINES)
            add_renamed(line, registers, &text);
    json_decref(registers);
    return text;
}
