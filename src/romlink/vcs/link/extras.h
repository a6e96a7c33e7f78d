/* The tables and constants of music.asm, sound.asm and text.asm. */
#ifndef ROMLINK_VCS_EXTRAS_H
#define ROMLINK_VCS_EXTRAS_H

#include "lib/scene/scene.h"
#include "romlink/vcs/link/linkage.h"

/* Each adds nothing to a scene that does not use its feature. `key` is the kernel's pfKey. */
bool link_audio(const struct scene *scene, int key, struct linkage *linkage, struct diag *diag);
void link_text(const struct scene *scene, int key, struct linkage *linkage);

#endif
