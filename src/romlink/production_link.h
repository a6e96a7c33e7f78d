/* Links a production, with parts or without. */
#ifndef ROMLINK_PRODUCTION_LINK_H
#define ROMLINK_PRODUCTION_LINK_H

#include "lib/doc/production.h"
#include "romlink/romlink.h"

/* As cartridge_link. */
bool cartridge_link_production(const struct production *production, struct cartridge *cartridge,
                               struct diag *diag);

#endif
