/* Text about a linked image, for a person or for Stella. */
#ifndef ROMLINK_VCS_DESCRIBE_H
#define ROMLINK_VCS_DESCRIBE_H

#include "romlink/vcs/image/vcs_image.h"

void describe_map(const struct vcs_image *image, struct buffer *text);

/* In the form of dasm's symbol file. Stella knows no banks, so it has the first one's labels. */
void describe_symbols(const struct vcs_image *image, struct buffer *text);

void describe_properties(const struct vcs_image *image, const struct tv *tv, struct buffer *text);

#endif
