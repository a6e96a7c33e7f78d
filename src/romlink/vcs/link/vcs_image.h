/* One link of a plan: a cartridge's image, or an export as if it stood at the start of a bank. */
#ifndef ROMLINK_VCS_IMAGE_H
#define ROMLINK_VCS_IMAGE_H

#include "romlink/romlink.h"
#include "romlink/vcs/link/bank_packing.h"
#include "romlink/vcs/link/vcs_part.h"

/* An export leaves this much of a bank to the least host that plays it. */
enum { LARGEST_EXPORT = BANK_BYTES - 96 };

/* Start from {0}, and free it after a failure too. */
struct vcs_image {
    const struct prebuilt *kernel;
    struct room room;
    struct linkage linkage;
    struct layout layout;
    struct buffer bytes;
    struct rom_usage usage;
};

/* If the show does not fit, usage.excess_bytes is above 0 and the error says what to change. */
bool vcs_image_link_cartridge(const struct plan *plan, int rom_bytes, struct vcs_image *image,
                              struct diag *diag);
bool vcs_image_link_export(const struct plan *plan, struct vcs_image *image, struct diag *diag);
void vcs_image_free(struct vcs_image *image);

static inline bool vcs_image_is_export(const struct vcs_image *image)
{
    return image->kernel == &export_kernel;
}

/* The scanlines from the end of VSYNC to the field, and the last of those, which pfDraw spends. */
int vcs_image_blank_lines(const struct tv *tv);
int vcs_image_lead_lines(const struct plan *plan);

#endif
