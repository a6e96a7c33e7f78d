/* Links an image with the first key that leaves no other cartridge type's signature in it. */
#ifndef ROMLINK_VCS_KEY_SEARCH_H
#define ROMLINK_VCS_KEY_SEARCH_H

#include "romlink/vcs/image/vcs_image.h"

/* If the show does not fit, it is false with no error, and usage.excess_bytes is above 0. */
bool link_with_best_key(struct vcs_image *image, struct diag *diag);

#endif
