/* MAME at full speed without a display, driven by a Lua script. */
#ifndef VERIFY_MAME_H
#define VERIFY_MAME_H

#include "lib/os/sandbox.h"

/*
 * `machine` is the driver with its own arguments. The script is `settings`, then mame.lua, then
 * `script`; mame.lua gives it `stream`, the file that sandbox_read reads.
 */
bool mame_launch(struct sandbox *sandbox, const char *machine, const char *settings,
                 const char *script, struct diag *diag);

#endif
