; The kernel as an export holds it. The exporter inlines the includes and adds the show's tables.

pfExported      = 1
pfBanked        = 0
pfHasHits       = 1
pfHasText       = 0

        INCLUDE "tia.asm"
        INCLUDE "ram.asm"
        INCLUDE "macros.asm"
        INCLUDE "read.asm"
        INCLUDE "guest.asm"
pfCode
        INCLUDE "draw.asm"
        INCLUDE "update.asm"
        pfInitialise
pfCodeEnd
