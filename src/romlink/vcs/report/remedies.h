/* What a user can change to make a show fit. Each remedy is enough by itself. */
#ifndef ROMLINK_VCS_REMEDIES_H
#define ROMLINK_VCS_REMEDIES_H

#include "romlink/vcs/image/vcs_image.h"

/* Appends one to a hint, after "; or " if it has one already. */
void remedy_add(struct buffer *hint, const char *format, ...) DIAG_FORMAT(2);

/* Each adds nothing if cutting that from the part cannot save `excess` bytes. */
void remedy_fewer_angles(const struct vcs_image *image, int part, int excess, struct buffer *hint);
void remedy_no_effects(const struct vcs_image *image, int part, int excess, struct buffer *hint);
void remedy_less_motion(const struct vcs_image *image, int part, int excess, struct buffer *hint);

#endif
