/* Writes the bytes of an image that has been laid out. */
#ifndef ROMLINK_VCS_IMAGE_BYTES_H
#define ROMLINK_VCS_IMAGE_BYTES_H

#include "romlink/vcs/image/vcs_image.h"

bool image_write_bytes(struct vcs_image *image, struct diag *diag);

#endif
