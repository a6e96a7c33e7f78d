/* What a file's extension promises that it holds. */
#ifndef ROMLINK_FILE_FORMATS_H
#define ROMLINK_FILE_FORMATS_H

#include "lib/base/diag.h"
#include "lib/target/target.h"

bool names_a_disk(const char *path);

/* Warns if a cartridge for `target` is not what the name promises. */
void check_cartridge_extension(const struct target *target, const char *path, struct diag *diag);

#endif
