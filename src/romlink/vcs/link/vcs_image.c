#include "romlink/vcs/link/vcs_image.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/frame/frame.h"
#include "romlink/vcs/motion/arc_stream.h"

enum { ERASED_BYTE = 0xFF, RESET_VECTOR = 0xFFC, BREAK_VECTOR = 0xFFE };

struct vcs_image vcs_image_for_cartridge(const struct vcs_part *part, int rom_bytes)
{
    return (struct vcs_image){
        .part = part, .room = {rom_bytes / BANK_BYTES, BANK_END, 0}, .usage.rom_bytes = rom_bytes};
}

struct vcs_image vcs_image_for_export(const struct vcs_part *part)
{
    int budget = part->show->scene.max_bytes;
    int bytes = budget ? int_min(budget, LARGEST_EXPORT) : LARGEST_EXPORT;
    return (struct vcs_image){
        .part = part, .is_export = true, .room = {1, bytes, 0}, .usage.rom_bytes = bytes};
}

static bool gather(struct vcs_image *image, int key, struct diag *diag)
{
    const struct scene *scene = &image->part->show->scene;
    const struct module_job job = {
        .part = image->part,
        .scene = scene,
        .is_banked = image->room.banks > 1,
        .is_export = image->is_export,
        .with_hits = modules_need_hits(scene, image->is_export),
        .key = key,
        .linkage = &image->linkage,
        .diag = diag,
    };
    linkage_free(&image->linkage);
    link_frame(&job, image->room.banks);
    return modules_link(&job) && (image->code.chunks || vcs_code_measure(&image->code, &job));
}

static void count_usage(struct vcs_image *image)
{
    struct rom_usage *usage = &image->usage;
    usage->used_bytes = 0;
    for (int bank = 0; bank < image->room.banks; bank++)
        usage->used_bytes += image->use.ends[bank] + (image->is_export ? 0 : BANK_BYTES - BANK_END);
    usage->excess_bytes = image->use.excess;
    if (usage->excess_bytes > 0)
        usage->used_bytes = usage->rom_bytes + usage->excess_bytes;
    usage->motion_bytes = motion_bytes(&image->linkage);
}

static uint8_t *place_in(struct vcs_image *image, int bank, int address)
{
    return image->bytes.data + bank * BANK_BYTES + address % BANK_BYTES;
}

static void write_blank_banks(struct vcs_image *image)
{
    uint8_t bank[BANK_BYTES];
    memset(bank, ERASED_BYTE, sizeof bank);
    if (!image->is_export) {
        int reset = vcs_code_symbol(&image->code, "pfReset");
        bank[RESET_VECTOR] = bank[BREAK_VECTOR] = (uint8_t)reset;
        bank[RESET_VECTOR + 1] = bank[BREAK_VECTOR + 1] = (uint8_t)(reset >> 8);
    }
    image->bytes.size = 0;
    for (int i = 0; i < image->room.banks; i++)
        buffer_add(&image->bytes, bank, sizeof bank);
}

static void write_chunk(struct vcs_image *image, const struct chunk *chunk)
{
    for (int bank = 0; bank < image->room.banks; bank++)
        if (chunk->bank == bank || chunk->home == HOME_EVERY_BANK)
            memcpy(place_in(image, bank, chunk->address),
                   image->code.assembly.bytes.data + chunk->offset, (size_t)chunk->size);
}

static void write_table(struct vcs_image *image, const struct table *table)
{
    uint8_t *bytes = place_in(image, table->bank, table->address);
    memcpy(bytes, buffer_text(&table->bytes), table->bytes.size);
    for (int i = 0; i < table->pointer_count; i++) {
        const struct pointer *pointer = &table->pointers[i];
        int address = image->linkage.tables[pointer->target].address + pointer->addend;
        bytes[pointer->offset] = (uint8_t)(pointer->part == POINTER_HIGH ? address >> 8 : address);
    }
}

bool vcs_image_link(struct vcs_image *image, int key, struct diag *diag)
{
    if (!gather(image, key, diag))
        return false;
    image->room.variation = image->is_export ? 0 : key;
    image->use = pack_banks(&image->room, image->code.chunks, image->code.source.chunk_count,
                            &image->linkage);
    count_usage(image);
    if (image->use.excess > 0 || !vcs_code_assemble(&image->code, &image->linkage, diag))
        return false;
    write_blank_banks(image);
    for (int i = 0; i < image->code.source.chunk_count; i++)
        write_chunk(image, &image->code.chunks[i]);
    for (int i = 0; i < image->linkage.table_count; i++)
        write_table(image, &image->linkage.tables[i]);
    return true;
}

void vcs_image_free(struct vcs_image *image)
{
    vcs_code_free(&image->code);
    linkage_free(&image->linkage);
    buffer_free(&image->bytes);
}
