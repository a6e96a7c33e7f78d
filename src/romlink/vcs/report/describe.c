#include "romlink/vcs/report/describe.h"

#include <ctype.h>
#include <md5.h>
#include <stdlib.h>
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

/* Lists the bytes of each purpose. Returns their sum. */
static int add_purposes(const struct rom_items *items, int bank, struct buffer *text)
{
    json_t *sums = json_object(), *sum;
    const char *purpose;
    int total = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++) {
        json_int_t bytes = json_integer_value(json_object_get(sums, rom_item_purpose(item)));
        json_object_set_new(
            sums, rom_item_purpose(item),
            json_integer(bytes + (rom_item_is_in(item, bank) && !item->is_copy ? item->size : 0)));
    }
    json_object_foreach (sums, purpose, sum) {
        add_line(text, purpose, (int)json_integer_value(sum));
        total += (int)json_integer_value(sum);
    }
    json_decref(sums);
    return total;
}

static void add_bank(const struct vcs_image *image, int bank, struct buffer *text)
{
    int end = image->use.ends[bank], left = image->room.end - end;
    if (image->is_export)
        buffer_add_text(text, "as an export\n");
    else
        buffer_format(text, "bank %d\n", bank);
    add_line(text, "padding", end - add_purposes(&image->items, bank, text));
    add_line(text, "vectors", image->is_export ? 0 : BANK_BYTES - BANK_END);
    buffer_format(text, "  %-10s %6d\n", left < 0 ? "too many" : "free", abs(left));
}

static void add_part(const struct vcs_image *image, int index, struct buffer *text)
{
    const struct vcs_code *code = &image->parts[index].code;
    const struct show *show = image->show->parts[index].show;
    if (image->show->has_parts)
        buffer_format(text, "part %d: ", index);
    buffer_format(text, "%s kernel, %d bytes of RAM", show->scene.kernel->name,
                  vcs_code_symbol(code, "pfRamUsed"));
    if (image->show->has_parts) {
        struct part_cost cost = part_cost(&image->items, index);
        buffer_format(text, ", %d frames, %d bytes of its own, %d shared", show->script.length,
                      cost.own, cost.shared);
    }
    buffer_add_byte(text, '\n');
}

static bool has_unplaced(const struct rom_items *items)
{
    for (const struct rom_item *item = items->all; item < items->end; item++)
        if (item->bank == ANY_BANK)
            return true;
    return false;
}

void describe_map(const struct vcs_image *image, struct buffer *text)
{
    const struct rom_usage *usage = &image->usage;
    for (int i = 0; i < image->show->part_count; i++)
        add_part(image, i, text);
    for (int bank = 0; bank < image->room.banks; bank++)
        add_bank(image, bank, text);
    if (has_unplaced(&image->items)) {
        buffer_add_text(text, "left out\n");
        add_purposes(&image->items, ANY_BANK, text);
    } else if (usage->excess_bytes > 0 && image->room.banks > 1) {
        buffer_format(text, "%s cartridge: %d bytes too many for one bank\n", type_name(image),
                      usage->excess_bytes);
        return;
    }
    buffer_format(
        text, "%s%s: %d of %d bytes used, %d %s\n", image->is_export ? "" : type_name(image),
        image->is_export ? "export" : " cartridge", usage->used_bytes, usage->rom_bytes,
        abs(usage->rom_bytes - usage->used_bytes), usage->excess_bytes > 0 ? "too many" : "free");
}

static void add_symbol(struct buffer *text, const char *name, int value)
{
    buffer_format(text, "%-24s %04x\n", name, (unsigned)value);
}

static void add_code_symbols(const struct vcs_image *image, struct buffer *text)
{
    const struct vcs_code *code = &image->parts[0].code;
    const char *name;
    json_t *json;
    bool is_in_first_bank = true;
    json_object_foreach (code->assembly.symbols, name, json) {
        const struct chunk *chunk = vcs_code_chunk_labelled(code, name);
        int value = (int)json_integer_value(json);
        bool is_address = value >= BANK_ADDRESS || (value >= FIRST_RAM && value < RAM_END);
        if (chunk)
            is_in_first_bank = image->items.all[chunk - code->chunks].bank <= 0;
        else if (is_in_first_bank && is_address && strncmp(name, "pf", 2) == 0)
            add_symbol(text, name, value);
    }
}

void describe_symbols(const struct vcs_image *image, struct buffer *text)
{
    buffer_add_text(text, "--- Symbol List\n");
    add_code_symbols(image, text);
    for (const struct rom_item *item = image->items.all; item < image->items.end; item++)
        if (item->table && item->part == 0 && item->bank == 0)
            add_symbol(text, item->table->name, item->table->address | BANK_ADDRESS);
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
