/* Says why a show does not fit, and what to change. */
#ifndef ROMLINK_VCS_OVERFLOW_H
#define ROMLINK_VCS_OVERFLOW_H

#include "romlink/vcs/image/vcs_image.h"

/* Returns false. It reports nothing for an image that failed for another reason than its size. */
bool overflow_report(const struct vcs_image *image, struct diag *diag);

#endif
