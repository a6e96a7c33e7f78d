/* One link of a show: a cartridge's image, or an export as if it stood at the start of a bank. */
#ifndef ROMLINK_VCS_IMAGE_H
#define ROMLINK_VCS_IMAGE_H

#include "romlink/romlink.h"
#include "romlink/vcs/image/bank_choice.h"

/* An export leaves this much of a bank to the least host that plays it. */
enum { LARGEST_EXPORT = BANK_BYTES - 96 };

struct vcs_image {
    const struct vcs_show *show;
    bool is_export;
    bool is_bank_tight, is_rom_tight; /* see struct module_job */
    const struct shot_plan *plan;     /* NULL, unless it is an export on demand */
    struct bank_room room;
    struct linkage lasting; /* what the features that play on across the parts add to each */
    struct linked_part *parts;
    struct rom_items items;
    struct bank_use use;
    struct buffer bytes;
    struct rom_usage usage;
};

struct vcs_image vcs_image_for_cartridge(const struct vcs_show *show, int rom_bytes);
struct vcs_image vcs_image_for_export(const struct vcs_show *show);

/* Turns a cartridge into a larger one, keeping what was learnt about its code where that holds. */
void vcs_image_grow(struct vcs_image *image, int rom_bytes);

/*
 * Gives everything its place, with one key; it may be called again with another. If the show does
 * not fit, it is false with no error, and usage.excess_bytes is above 0.
 */
bool vcs_image_lay_out(struct vcs_image *image, int key, struct diag *diag);

void vcs_image_free(struct vcs_image *image);

#endif
