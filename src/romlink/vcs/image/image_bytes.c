#include "romlink/vcs/image/image_bytes.h"

#include <string.h>

#include "lib/vcs/rom_mark.h"
#include "romlink/vcs/export/cpu.h"

enum { ERASED_BYTE = 0xFF, RESET_VECTOR = 0xFFC, BREAK_VECTOR = 0xFFE };

/*
 * Stella cannot tell PAL60 from NTSC by its lines, and looks for this text. It lies over the
 * hotspots, whose values nothing uses.
 */
static const char pal60_mark[] = "PAL60";

static uint8_t *place_in(const struct vcs_image *image, int bank, int address)
{
    return image->bytes.data + bank * BANK_BYTES + address % BANK_BYTES;
}

/* A part's program is its last kernel chunk. */
static int start_of(const struct linked_part *part)
{
    const struct chunk *chunk = &part->code.chunks[part->code.source.chunk_count - 1];
    while (chunk->home != HOME_KERNEL)
        chunk--;
    return chunk->address;
}

static bool assemble_parts(struct vcs_image *image, struct diag *diag)
{
    int count = image->show->part_count;
    for (int i = 0; i < count; i++) {
        struct linked_part *part = &image->parts[i];
        if (image->show->has_parts) {
            linkage_define(&part->linkage, "pfFirstPart", start_of(&image->parts[0]));
            linkage_define(&part->linkage, "pfNextPart", start_of(&image->parts[(i + 1) % count]));
        }
        if (!vcs_code_assemble(&part->code, &part->linkage, diag))
            return false;
    }
    return true;
}

static void write_blank_banks(struct vcs_image *image)
{
    uint8_t bank[BANK_BYTES];
    memset(bank, ERASED_BYTE, sizeof bank);
    if (!image->is_export) {
        int reset = vcs_code_symbol(&image->parts[0].code, "pfReset");
        bank[RESET_VECTOR] = bank[BREAK_VECTOR] = (uint8_t)reset;
        bank[RESET_VECTOR + 1] = bank[BREAK_VECTOR + 1] = (uint8_t)(reset >> 8);
    }
    image->bytes.size = 0;
    for (int i = 0; i < image->room.banks; i++)
        buffer_add(&image->bytes, bank, sizeof bank);
}

static void fill_in_table(const struct table *table, const struct linkage *linkage, uint8_t *bytes)
{
    memcpy(bytes, buffer_text(&table->bytes), table->bytes.size);
    for (int i = 0; i < table->pointer_count; i++) {
        const struct pointer *pointer = &table->pointers[i];
        int address = linkage->tables[pointer->target].address + pointer->addend;
        bytes[pointer->offset] = (uint8_t)(pointer->part == POINTER_HIGH ? address >> 8 : address);
    }
}

/* False if it shares the place of another item, but has turned out to differ from it. */
static bool write_item(struct vcs_image *image, const struct rom_item *item)
{
    const struct linked_part *part = &image->parts[item->part];
    uint8_t bytes[BANK_BYTES];
    if (item->table)
        fill_in_table(item->table, &part->linkage, bytes);
    else
        memcpy(bytes, vcs_code_bytes(&part->code, item->chunk), (size_t)item->size);
    for (int bank = 0; bank < image->room.banks; bank++) {
        if (!rom_item_is_in(item, bank))
            continue;
        uint8_t *place = place_in(image, bank, rom_item_address(item));
        if (item->is_copy && memcmp(place, bytes, (size_t)item->size) != 0)
            return false;
        memcpy(place, bytes, (size_t)item->size);
    }
    return true;
}

static int bank_of_label(const struct vcs_image *image, const char *label)
{
    const struct chunk *chunk = vcs_code_chunk_of(&image->parts[0].code, label);
    const struct rom_item *item = image->items.all;
    while (item->chunk != chunk)
        item++;
    return item->bank == SEVERAL_BANKS ? 0 : item->bank;
}

/* A song that starts late starts from the RAM that its player has after that many frames. */
static void write_song_start(struct vcs_image *image)
{
    const struct vcs_code *code = &image->parts[0].code;
    if (assembly_symbol(&code->assembly, "pfLateStart") == ASM_UNDEFINED)
        return;
    int player = vcs_code_symbol(code, "pfMusic"), state = vcs_code_symbol(code, "pfLateStart");
    struct cpu cpu = {.rom = place_in(image, bank_of_label(image, "pfMusic"), 0)};
    for (int frame = 0; frame < image->show->parts[0].show->scene.music_start; frame++)
        cpu_call(&cpu, player);
    for (int bank = 0; bank < image->room.banks; bank++)
        if (bank == bank_of_label(image, "pfLateStart") || image->show->has_parts)
            memcpy(place_in(image, bank, state), cpu.ram,
                   (size_t)vcs_code_symbol(code, "pfLastingBytes"));
}

static void write_marks(struct vcs_image *image)
{
    memcpy(place_in(image, 0, ROM_MARK_OFFSET), ROM_MARK, ROM_MARK_BYTES);
    if (strcmp(image->show->parts[0].show->scene.tv->name, "pal60") == 0)
        memcpy(place_in(image, 0, BANK_END), pal60_mark, sizeof pal60_mark - 1);
}

bool image_write_bytes(struct vcs_image *image, struct diag *diag)
{
    if (!assemble_parts(image, diag))
        return false;
    write_blank_banks(image);
    for (const struct rom_item *item = image->items.all; item < image->items.end; item++)
        if (!write_item(image, item))
            return diag_error(diag, NULL, "part %d cannot share its %s as it was meant to",
                              item->part, rom_item_purpose(item));
    write_song_start(image);
    if (!image->is_export)
        write_marks(image);
    return true;
}
