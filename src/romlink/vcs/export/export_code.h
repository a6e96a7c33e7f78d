/* An export's constants and code, as source that can stand in any host. */
#ifndef ROMLINK_VCS_EXPORT_CODE_H
#define ROMLINK_VCS_EXPORT_CODE_H

#include "romlink/vcs/image/vcs_image.h"

/* The registers get the prefix pf, so that they cannot clash with a host's vcs.h. */
struct buffer export_code_text(const struct vcs_image *export);

/* An object with the address of each register in tia.asm. The caller owns it. */
json_t *registers_named(void);

#endif
