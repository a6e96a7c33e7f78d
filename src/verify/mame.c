#include "verify/mame.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/memory.h"

bool mame_launch(struct sandbox *sandbox, const char *machine, const char *settings,
                 const char *script, struct diag *diag)
{
    char *lua = memory_format("%s\n%s\nguarded(function()\n%s\nend)()\n", settings,
                              embedded_text("verify/mame.lua"), script);
    char *arguments = memory_format("%s -noreadconfig -noplugins -video none -sound none "
                                    "-nothrottle -skip_gameinfo -autoboot_delay 0 "
                                    "-autoboot_script record.lua",
                                    machine);
    bool ok = sandbox_write(sandbox, "record.lua", lua, strlen(lua), diag) &&
              sandbox_launch(sandbox, arguments, diag);
    free(lua);
    free(arguments);
    return ok;
}
