; The program that a disk's BASIC program loads last, and starts.
;
; From romlink: MOST_DISK_BLOCKS, and what loader.asm needs.

        include "hardware.asm"
        include "loader.asm"
