#include "romlink/vcs/link/describe.h"

#include <ctype.h>
#include <md5.h>
#include <string.h>

enum { FIRST_RAM = 0x80, RAM_END = 0x100 };

static const char *type_name(const struct vcs_image *image)
{
    static const char *const names[MOST_BANKS + 1] = {
        [1] = "4K", [2] = "F8", [4] = "F6", [8] = "F4"};
    return names[image->room.banks];
}

static void add_line(struct buffer *text, const char *what, int bytes)
{
    if (bytes > 0)
        buffer_format(text, "  %-10s %6d\n", what, bytes);
}

static bool is_first_of_its_purpose(const struct linkage *linkage, int index)
{
    for (int i = index - 1; i >= 0; i--)
        if (strcmp(linkage->tables[i].purpose, linkage->tables[index].purpose) == 0)
            return false;
    return true;
}

/* Returns the bytes that it listed. */
static int add_tables(const struct linkage *linkage, int bank, struct buffer *text)
{
    int total = 0;
    for (int first = 0; first < linkage->table_count; first++) {
        if (!is_first_of_its_purpose(linkage, first))
            continue;
        const char *purpose = linkage->tables[first].purpose;
        int bytes = 0;
        for (const struct table *table = linkage->tables + first;
             table < linkage->tables + linkage->table_count; table++)
            if (table->bank == bank && strcmp(table->purpose, purpose) == 0)
                bytes += (int)table->bytes.size;
        add_line(text, purpose, bytes);
        total += bytes;
    }
    return total;
}

void describe_map(const struct vcs_image *image, struct buffer *text)
{
    const struct rom_usage *usage = &image->usage;
    bool is_export = image->is_export;
    for (int bank = 0; bank < image->room.banks; bank++) {
        int code = image->use.code_bytes[bank], end = image->use.ends[bank];
        if (is_export)
            buffer_add_text(text, "as an export\n");
        else
            buffer_format(text, "bank %d\n", bank);
        add_line(text, "code", code);
        add_line(text, "padding", end - code - add_tables(&image->linkage, bank, text));
        add_line(text, "vectors", is_export ? 0 : BANK_BYTES - BANK_END);
        buffer_format(text, "  %-10s %6d\n", "free", image->room.end - end);
    }
    buffer_format(text, "%s%s: %d of %d bytes used, %d free\n", is_export ? "" : type_name(image),
                  is_export ? "export" : " cartridge", usage->used_bytes, usage->rom_bytes,
                  usage->rom_bytes - usage->used_bytes);
}

static void add_symbol(struct buffer *text, const char *name, int value)
{
    buffer_format(text, "%-24s %04x\n", name, (unsigned)value);
}

static void add_code_symbols(const struct vcs_code *code, struct buffer *text)
{
    const char *name;
    json_t *json;
    bool is_in_first_bank = true;
    json_object_foreach (code->assembly.symbols, name, json) {
        const struct chunk *chunk = vcs_code_chunk_labelled(code, name);
        int value = (int)json_integer_value(json);
        bool is_address = value >= BANK_ADDRESS || (value >= FIRST_RAM && value < RAM_END);
        if (chunk)
            is_in_first_bank = chunk->bank == 0 || chunk->home == HOME_EVERY_BANK;
        else if (is_in_first_bank && is_address && strncmp(name, "pf", 2) == 0)
            add_symbol(text, name, value);
    }
}

void describe_symbols(const struct vcs_image *image, struct buffer *text)
{
    const struct linkage *linkage = &image->linkage;
    buffer_add_text(text, "--- Symbol List\n");
    add_code_symbols(&image->code, text);
    for (int i = 0; i < linkage->table_count; i++)
        if (linkage->tables[i].bank == 0)
            add_symbol(text, linkage->tables[i].name, linkage->tables[i].address | BANK_ADDRESS);
    buffer_add_text(text, "--- End of Symbol List.\n");
}

void describe_properties(const struct vcs_image *image, const struct tv *tv, struct buffer *text)
{
    char digest[MD5_DIGEST_STRING_LENGTH];
    buffer_format(text, "\"Cart.MD5\" \"%s\"\n\"Cart.Type\" \"%s\"\n\"Display.Format\" \"",
                  MD5Data(image->bytes.data, image->bytes.size, digest), type_name(image));
    for (const char *letter = tv->name; *letter; letter++)
        buffer_add_byte(text, toupper((unsigned char)*letter));
    buffer_add_text(text, "\"\n\"\"\n");
}
