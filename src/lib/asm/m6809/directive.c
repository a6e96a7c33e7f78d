/* The directives that lay out data and memory. */
#include <string.h>
#include <strings.h>

#include "lib/asm/m6809/statements.h"
#include "lib/base/memory.h"

static int read_byte(struct pass *pass, const char **cursor)
{
    return expression_read_within(pass, cursor, INT8_MIN, UINT8_MAX);
}

static int read_size(struct pass *pass, const char **cursor)
{
    return expression_read_within(pass, cursor, 0, ASM_ADDRESS_LIMIT);
}

static void add_copies(struct buffer *data, int byte, int count)
{
    while (count-- > 0)
        buffer_add_byte(data, byte);
}

/* Each directive reads its operand, and appends what it gives to `data`. */
#define DIRECTIVE(name)                                                                            \
    static void name(struct pass *pass, const char **cursor,                                       \
                     struct buffer *data __attribute__((unused)))

DIRECTIVE(set_origin)
{
    pass->address = expression_read_within(pass, cursor, 0, UINT16_MAX);
}

DIRECTIVE(set_direct_page)
{
    pass->direct_page = expression_read_within(pass, cursor, -1, UINT8_MAX);
}

DIRECTIVE(reserve)
{
    pass_advance(pass, read_size(pass, cursor));
}

DIRECTIVE(form_bytes)
{
    do
        buffer_add_byte(data, read_byte(pass, cursor));
    while (text_accept(cursor, ","));
}

DIRECTIVE(form_words)
{
    do {
        int word = expression_read_within(pass, cursor, -UINT16_MAX, UINT16_MAX) & UINT16_MAX;
        buffer_add_byte(data, word >> 8);
        buffer_add_byte(data, word);
    } while (text_accept(cursor, ","));
}

/* The first character is the delimiter. */
DIRECTIVE(form_text)
{
    const char *end = **cursor ? strchr(*cursor + 1, **cursor) : NULL;
    if (!end) {
        pass_error(pass, "the text must end with the character that starts it");
        return;
    }
    buffer_add(data, *cursor + 1, (size_t)(end - *cursor - 1));
    *cursor = end + 1;
}

DIRECTIVE(form_text_with_nul)
{
    form_text(pass, cursor, data);
    buffer_add_byte(data, 0);
}

DIRECTIVE(form_zeros)
{
    add_copies(data, 0, read_size(pass, cursor));
}

DIRECTIVE(fill)
{
    int byte = read_byte(pass, cursor);
    if (!text_accept(cursor, ","))
        pass_error(pass, "expected a byte, a comma and a count");
    add_copies(data, byte, read_size(pass, cursor));
}

DIRECTIVE(align)
{
    int unit = expression_read_within(pass, cursor, 1, ASM_ADDRESS_LIMIT);
    int byte = text_accept(cursor, ",") ? read_byte(pass, cursor) : 0;
    add_copies(data, byte, (unit - pass->address % unit) % unit);
}

static const struct asm_file *read_file_name(struct pass *pass, const char **cursor)
{
    bool quoted = text_accept(cursor, "\"");
    const char *name = *cursor;
    size_t length = strcspn(name, quoted ? "\"" : " \t;");

    *cursor += length;
    text_accept(cursor, "\"");
    for (int i = 0; i < pass->input->file_count; i++) {
        const struct asm_file *file = &pass->input->files[i];
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0)
            return file;
    }
    pass_error(pass, "there is no file \"%.*s\" to include", (int)length, name);
    return NULL;
}

DIRECTIVE(include_source)
{
    const struct asm_file *file = read_file_name(pass, cursor);
    if (file)
        pass_read_file(pass, file);
}

DIRECTIVE(include_bytes)
{
    const struct asm_file *file = read_file_name(pass, cursor);
    if (file && file->size > 0)
        buffer_add(data, file->data, file->size);
}

DIRECTIVE(raise_error)
{
    pass_error(pass, "%s", *cursor);
}

DIRECTIVE(end)
{
    if (!operand_ends(*cursor))
        expression_read(pass, cursor);
    pass->ended = true;
}

static const struct directive {
    const char *name;
    void (*run)(struct pass *pass, const char **cursor, struct buffer *data);
} directives[] = {
    {"org", set_origin}, {"setdp", set_direct_page},  {"rmb", reserve},
    {"fcb", form_bytes}, {"fdb", form_words},         {"fcc", form_text},
    {"zmb", form_zeros}, {"fcn", form_text_with_nul}, {"fill", fill},
    {"align", align},    {"include", include_source}, {"includebin", include_bytes},
    {"end", end},        {"error", raise_error},
};

bool directive_assemble(struct pass *pass, const struct fields *fields)
{
    for (int i = 0; i < COUNT_OF(directives); i++) {
        if (strcasecmp(fields->operation, directives[i].name) != 0)
            continue;
        const char *cursor = fields->operand;
        struct buffer data = {0};
        directives[i].run(pass, &cursor, &data);
        operand_finish(pass, cursor);
        pass_emit(pass, data.data, (int)data.size, 0, 0);
        buffer_free(&data);
        return true;
    }
    return false;
}
