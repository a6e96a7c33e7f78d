/* Stella takes a cartridge's TV standard from its file's name. */
#ifndef ROMLINK_VCS_FILE_NAME_H
#define ROMLINK_VCS_FILE_NAME_H

#include "lib/base/diag.h"
#include "lib/scene/scene.h"

/* Warns if the name would make it play the show by another standard than the scene's. */
void check_file_name(const struct scene *scene, const char *path, struct diag *diag);

#endif
