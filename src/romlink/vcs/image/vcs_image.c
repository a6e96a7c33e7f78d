#include "romlink/vcs/image/vcs_image.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/vcs/frame/frame.h"
#include "romlink/vcs/image/sharing.h"
#include "romlink/vcs/motion/arc_stream.h"
#include "romlink/vcs/motion/format_choice.h"

enum { MOST_SAVED_WHEN_TIGHT = 256 }; /* a page, if less code needs less padding */

struct vcs_image vcs_image_for_cartridge(const struct vcs_show *show, int rom_bytes)
{
    return (struct vcs_image){
        .show = show,
        .room = {rom_bytes / BANK_BYTES, BANK_END, 0},
        .parts = NEW_ARRAY(struct linked_part, show->part_count),
        .usage.rom_bytes = rom_bytes,
    };
}

struct vcs_image vcs_image_for_export(const struct vcs_show *show)
{
    int budget = show->parts[0].show->scene.max_bytes;
    struct vcs_image image =
        vcs_image_for_cartridge(show, budget ? int_min(budget, LARGEST_EXPORT) : LARGEST_EXPORT);
    image.is_export = true;
    image.room = (struct bank_room){1, image.usage.rom_bytes, 0};
    return image;
}

void vcs_image_grow(struct vcs_image *image, int rom_bytes)
{
    if (image->room.banks == 1 || image->is_bank_tight) {
        vcs_image_free(image);
        *image = vcs_image_for_cartridge(image->show, rom_bytes);
    }
    image->room.banks = rom_bytes / BANK_BYTES;
    image->usage = (struct rom_usage){.rom_bytes = rom_bytes};
}

/*
 * Arcs that were fitted for hit events get them while there is room. Not so where a host or other
 * parts would use what their code takes.
 */
static bool prefers_hit_events(const struct vcs_image *image)
{
    return image->show->parts[0].show->scene.fit == FIT_HITS && !image->is_export &&
           !image->show->has_parts;
}

/* Adds the part's tables and constants anew, and measures its code if that is still to do. */
static bool gather(struct vcs_image *image, int index, int key, struct diag *diag)
{
    struct linked_part *linked = &image->parts[index];
    struct vcs_part part = image->show->parts[index];
    part.slots = int_max(part.slots, linked->least_slots);
    const struct module_job job = {
        .whole = image->show,
        .part = &part,
        .scene = &part.show->scene,
        .is_banked = image->room.banks > 1,
        .is_export = image->is_export,
        .with_hits = modules_need_hits(&part.show->scene, image->is_export),
        .prefers_hit_events = prefers_hit_events(image),
        .is_bank_tight = image->is_bank_tight,
        .is_rom_tight = image->is_rom_tight,
        .is_ram_tight = linked->is_ram_tight,
        .is_update_far = linked->is_update_far,
        .key = key,
        .plan = image->plan,
        .linkage = &linked->linkage,
        .diag = diag,
    };
    linkage_free(&linked->linkage);
    link_frame(&job, image->room.banks);
    linkage_define(&linked->linkage, "pfSlotCount", part.slots);
    linkage_define(&linked->linkage, "pfLeastScratch", linked->least_scratch);
    if (!modules_link(&job, &image->lasting) ||
        !(linked->code.chunks || vcs_code_measure(&linked->code, &job)))
        return false;
    if (linked->is_update_far)
        linked->code.chunks[vcs_code_chunk_of(&linked->code, "pfUpdate") - linked->code.chunks]
            .home = HOME_FAR;
    return true;
}

static bool has_slot_ring(const struct vcs_image *image, int index)
{
    return modules_kernel(&image->show->parts[index].show->scene)->has_slot_ring;
}

/* A part that is short of RAM gets a second chance, with code that is slower and needs less. */
static bool gather_within_ram(struct vcs_image *image, int index, int key, struct diag *diag)
{
    struct linked_part *linked = &image->parts[index];
    if (!linked->code.chunks && !image->is_export && has_slot_ring(image, index)) {
        if (gather(image, index, key, &(struct diag){0}))
            return true;
        vcs_code_free(&linked->code);
        linked->is_ram_tight = true;
    }
    return gather(image, index, key, diag);
}

static bool gather_lasting(struct vcs_image *image, int key, struct diag *diag)
{
    const struct vcs_part *first = image->show->parts;
    linkage_free(&image->lasting);
    return modules_link_lasting(&(const struct module_job){.whole = image->show,
                                                           .part = first,
                                                           .scene = &first->show->scene,
                                                           .is_banked = image->room.banks > 1,
                                                           .is_export = image->is_export,
                                                           .key = key,
                                                           .linkage = &image->lasting,
                                                           .diag = diag});
}

static bool gather_all(struct vcs_image *image, int key, struct diag *diag)
{
    bool ok = gather_lasting(image, key, diag);
    for (int i = 0; ok && i < image->show->part_count; i++) {
        vcs_show_name_part(image->show, i, diag);
        ok = gather_within_ram(image, i, key, diag);
    }
    vcs_show_name_part(image->show, NO_PART, diag);
    return ok;
}

static int scratch_bytes(const struct linked_part *part)
{
    return vcs_code_symbol(&part->code, "pfState") - vcs_code_symbol(&part->code, "pfScratch");
}

/* Parts can share a kernel's code only if their RAM is laid out alike, so pad it where it fits. */
static void match_ram(struct vcs_image *image, int index, int key)
{
    const struct vcs_part *parts = image->show->parts;
    struct linked_part own = image->parts[index], padded = {0};
    for (int i = 0; i < image->show->part_count; i++)
        if (parts[i].show->scene.kernel == parts[index].show->scene.kernel) {
            padded.least_slots = int_max(padded.least_slots, parts[i].slots);
            padded.least_scratch = int_max(padded.least_scratch, scratch_bytes(&image->parts[i]));
        }
    if (padded.least_slots == parts[index].slots && padded.least_scratch == scratch_bytes(&own))
        return;
    image->parts[index] = padded;
    bool fits = gather(image, index, key, &(struct diag){0});
    linked_part_free(fits ? &own : &image->parts[index]);
    if (!fits)
        image->parts[index] = own;
}

static void count_usage(struct vcs_image *image)
{
    struct rom_usage *usage = &image->usage;
    *usage = (struct rom_usage){usage->rom_bytes, .excess_bytes = image->use.excess};
    for (int bank = 0; bank < image->room.banks; bank++)
        usage->used_bytes += image->use.ends[bank] + (image->is_export ? 0 : BANK_BYTES - BANK_END);
    if (usage->excess_bytes > 0)
        usage->used_bytes = usage->rom_bytes + usage->excess_bytes;
    for (int i = 0; i < image->show->part_count; i++)
        usage->motion_bytes += motion_bytes(&image->parts[i].linkage);
}

static bool lay_out(struct vcs_image *image, int key, struct diag *diag)
{
    const struct vcs_show *show = image->show;
    bool is_first = !image->items.all;
    if (!gather_all(image, key, diag))
        return false;
    for (int i = 0; is_first && i < show->part_count; i++)
        match_ram(image, i, key);
    free(image->items.all);
    image->items = rom_items_list(image->parts, show->part_count);
    if (show->has_parts && !find_alike_items(&image->items, image->parts, show->part_count, diag))
        return false;
    image->room.variation = image->is_export ? 0 : key;
    image->use = place_items(&image->items, &image->room, show->has_parts);
    count_usage(image);
    return image->use.excess == 0;
}

static bool overflows(const struct vcs_image *image, int bank)
{
    return image->use.ends[bank] > image->room.end;
}

static bool move_update(struct vcs_image *image, bool is_far, int key, struct diag *diag)
{
    vcs_code_free(&image->parts[0].code);
    image->parts[0].is_update_far = is_far;
    image->parts[0].is_ram_tight = false;
    return lay_out(image, key, diag);
}

/* Sprites must lie beside the code that draws them, so the update makes way if it can. */
static bool lay_out_around_sprites(struct vcs_image *image, int key, struct diag *diag)
{
    const bool may_move = !image->items.all && image->room.banks > 1 && !image->show->has_parts &&
                          has_slot_ring(image, 0);
    const bool fits = lay_out(image, key, diag);
    if (fits || !may_move || !overflows(image, 0))
        return fits;
    return move_update(image, true, key, diag) ||
           (overflows(image, 1) && move_update(image, false, key, diag));
}

static bool nearly_fits(const struct vcs_image *image)
{
    const int optional_code = prefers_hit_events(image) * image->room.banks * HIT_EVENT_CODE_BYTES;
    return image->usage.excess_bytes > 0 &&
           image->usage.excess_bytes <= MOST_SAVED_WHEN_TIGHT + optional_code;
}

/* Lays it out again with less code, and keeps the better of the two images. */
static bool try_tighter(struct vcs_image *image, bool is_rom_tight)
{
    struct vcs_image tight = image->is_export
                                 ? vcs_image_for_export(image->show)
                                 : vcs_image_for_cartridge(image->show, image->usage.rom_bytes);
    tight.is_bank_tight = true;
    tight.is_rom_tight = is_rom_tight;
    const bool fits = lay_out_around_sprites(&tight, 0, &(struct diag){0});
    const int excess = tight.usage.excess_bytes;
    const bool is_better = fits || (excess > 0 && excess < image->usage.excess_bytes);
    vcs_image_free(is_better ? image : &tight);
    if (is_better)
        *image = tight;
    return fits;
}

/*
 * The code for the motion's shortest forms may push sprites out of the kernel's bank, or take more
 * ROM than was to spare. With few hits, short marks save less than their code takes; and where
 * motion fills every gap, small tables of pixels only share fewer rows.
 */
bool vcs_image_lay_out(struct vcs_image *image, int key, struct diag *diag)
{
    if (lay_out_around_sprites(image, key, diag))
        return true;
    if (key != 0 || !nearly_fits(image) || image->is_bank_tight || image->plan)
        return false;
    const bool may_have_too_much_code =
        prefers_hit_events(image) || (image->room.banks > 1 && overflows(image, 0));
    return (may_have_too_much_code && try_tighter(image, false)) || try_tighter(image, true);
}

void vcs_image_free(struct vcs_image *image)
{
    for (int i = 0; image->parts && i < image->show->part_count; i++)
        linked_part_free(&image->parts[i]);
    free(image->parts);
    linkage_free(&image->lasting);
    free(image->items.all);
    buffer_free(&image->bytes);
}
