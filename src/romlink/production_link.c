#include "romlink/production_link.h"

bool cartridge_link_production(const struct production *production, struct cartridge *cartridge,
                               struct diag *diag)
{
    if (production->has_parts)
        return diag_error(diag, AT_KEY(NULL, "parts"), "the linker takes one part at a time");
    return cartridge_link(production->parts, cartridge, diag);
}
