; Starts the machine and copies the cartridge into RAM. Every 16K bank begins with this code,
; since a reset leaves any of them selected.
;
; From romlink: FIRST_BLOCK, PLAYER, NEXT_BANK and LAST_CHUNK.

        include "hardware.asm"

CARTRIDGE       equ     $C000
LOADER          equ     $0000           ; both lie in screen memory, which no chunk is for
BOUNCE          equ     $0100

        org     CARTRIDGE
Boot    orcc    #MASK_INTERRUPTS
        sta     SLOW_CLOCK              ; an EPROM may not keep up with 1.79 MHz
        clra
        tfr     a,dp
        ldx     #MMU
        lda     #TOP_BLOCKS
slot@   sta     ,x+
        inca
        cmpx    #MMU+8
        bne     slot@
        ldu     #Registers
set@    pulu    a,b
        ldx     #$FF00
        abx
        sta     ,x
        cmpu    #RegistersEnd
        bne     set@
        lda     PIA1_DATA_B             ; forget the interrupt that started the cartridge,
        lda     IRQ_SOURCES             ; and any that the GIME still holds
        lda     FIRQ_SOURCES
        ldx     #PALETTE
dark@   clr     ,x+
        cmpx    #PALETTE+16
        bne     dark@

        lda     #FIRST_BLOCK
        sta     MMU
        ifeq    FIRST_BLOCK
        lda     #$30                    ; with 128K, block 0 is this one again
        sta     MMU+1
        sta     $2000
        clr     >$0000
        cmpa    $2000
        bne     TooSmall
        endc
        ldu     #LoaderImage
        ldx     #LOADER
copy@   lda     ,u+
        sta     ,x+
        cmpx    #LoaderEnd
        bne     copy@
        jmp     >Loader

        ifeq    FIRST_BLOCK
TEXT_COLUMNS    equ     40
TooSmall
        ldx     #$2000
        lda     #$20                    ; a space
blank@  sta     ,x+
        cmpx    #$2000+26*TEXT_COLUMNS
        bne     blank@
        ldu     #Notice
        ldx     #$2000+11*TEXT_COLUMNS+(TEXT_COLUMNS-(NoticeEnd-Notice))/2
write@  lda     ,u+
        sta     ,x+
        cmpu    #NoticeEnd
        bne     write@
        ldd     #$0304                  ; text, 8 lines to a row; 40 columns, no attributes
        std     VIDEO_MODE
        ldd     #$30*1024
        std     VIDEO_START
        clr     VIDEO_COLUMN
        lda     #$3F                    ; white on either kind of monitor
        sta     PALETTE+1
halt@   bra     halt@

Notice  fcc     "This show needs 512K of memory."
NoticeEnd
        endc

STORE   macro
        fcb     \2,\1-$FF00
        endm

Registers
        STORE   INIT1,INIT1_FAST_TIMER
        STORE   INIT0,INIT0_NATIVE
        STORE   IRQ_SOURCES,0
        STORE   FIRQ_SOURCES,0
        STORE   PIA0_CONTROL_A,PIA_QUIET ; these two lines choose the DAC as the sound's source
        STORE   PIA0_CONTROL_B,PIA_QUIET
        STORE   PIA1_CONTROL_A,PIA_DIRECTION
        STORE   DAC,$FC
        STORE   PIA1_CONTROL_A,PIA_QUIET
        STORE   DAC,0
        STORE   PIA1_CONTROL_B,PIA_QUIET
        STORE   VIDEO_MODE,$80          ; graphics, 60 Hz
        STORE   VIDEO_SIZE,$3E          ; 200 lines of 160 bytes, 16 colours
        STORE   BORDER,0
        STORE   VIDEO_BANK,0
        STORE   VIDEO_ROW,0
        STORE   VIDEO_COLUMN,WIDE_SCREEN
RegistersEnd

; Runs in RAM, so that it can switch banks. A chunk is a size, a block, an address in slot 1 and
; the bytes. They pass through BOUNCE because the ROM hides the top four blocks.
LoaderImage
        org     LOADER
Loader  clrb
bank@   stb     ROM_BANK                ; a plain 16K cartridge ignores this
        stb     <romBank
        ldu     #Chunks
chunk@  lda     ,u+
        cmpa    #LAST_CHUNK
        beq     done@
        ldb     <romBank
        incb
        cmpa    #NEXT_BANK
        beq     bank@
        pulu    b,y
        stb     MMU+1
        tfr     a,b
        ldx     #BOUNCE
read@   lds     ,u++
        sts     ,x++
        subb    #2
        bhi     read@
        leau    b,u                     ; B is -1 if that was a byte too many
        sta     RAM_MODE
        sta     FAST_CLOCK
        ldx     #BOUNCE
write@  ldb     ,x+
        stb     ,y+
        deca
        bne     write@
        sta     SLOW_CLOCK
        sta     ROM_MODE
        bra     chunk@
done@   sta     RAM_MODE
        sta     FAST_CLOCK
        jmp     PLAYER
romBank fcb     0
LoaderEnd

Chunks  equ     LoaderImage+LoaderEnd-Loader
