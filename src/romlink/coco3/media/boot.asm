; The start of a cartridge: copies the loader into RAM, from where it can switch banks.
;
; From romlink: BANK_HEADER, BANK_NUMBER, BANK_READABLE, and what loader.asm needs.

        include "hardware.asm"

CARTRIDGE equ   $C000
HOP     equ     $0100

; Every bank begins with this header, since a reset leaves any of them selected.
        org     CARTRIDGE
Boot    orcc    #MASK_INTERRUPTS
        sta     SLOW_CLOCK
        ldu     #HopImage
        pulu    d,x,y
        ldu     #HOP+6
        pshu    d,x,y
        clra
        jmp     ,u
HopImage
        sta     ROM_BANK
        jmp     FirstBank
        zmb     CARTRIDGE+BANK_NUMBER-*
        fcb     0,$FF                   ; the bank's number, and its complement

FirstBank
        lda     #FIRST_BLOCK
        sta     MMU+2
        clr     INIT1
        lda     #INIT0_NATIVE
        sta     INIT0
        ldu     #LoaderImage
        ldx     #LOADER
copy@   ldd     ,u++
        std     ,x++
        cmpx    #LoaderEnd
        blo     copy@
        jmp     Loader

LoaderImage
        include "loader.asm"

; The show follows, from a whole number of fetches before the bank's end.
Packed  equ     (LoaderImage+LoaderEnd-Loader+BOUNCE_BYTES-1)/BOUNCE_BYTES*BOUNCE_BYTES
