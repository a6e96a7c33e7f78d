; A test card for verify that owes nothing to romlink: a block of four pegs, repeated, on a plain
; field. It needs LINES, TOP, ROWS and FAULT, which makes it go wrong from FAULT_FRAME on.
        PROCESSOR 6502

VSYNC   = $00
VBLANK  = $01
WSYNC   = $02
COLUPF  = $08
COLUBK  = $09
PF1     = $0E

NONE    = 0
HANG    = 1             ; a loop without VSYNC
JAM     = 2             ; an opcode that stops the processor
LONG    = 3             ; one scanline too many
LEAK    = 4             ; a lit line below the field
DIRTY   = 5             ; its background is whatever RAM held at power-on

FAULT_FRAME = 5
frame   = $80
unset   = $F0

        MAC SKIP_LINES
        ldx #{1}
.line   sta WSYNC
        dex
        bne .line
        ENDM

        ORG $F000
Start   sei
        cld
        lda #0
        ldx #$3F
Clear   sta 0,x
        dex
        bpl Clear
        sta frame
        lda #$0E
        sta COLUPF

Frame   lda #2
        sta WSYNC
        sta VSYNC
        sta VBLANK
        SKIP_LINES 3
        stx VSYNC               ; line 0
        lda #$42
        IF FAULT == DIRTY
        ora unset
        ENDIF
        sta COLUBK
        SKIP_LINES TOP
        stx VBLANK
        SKIP_LINES 16
        lda #$C0
        sta PF1
        SKIP_LINES 16
        stx PF1
        SKIP_LINES [ROWS * 2 - 32]
        lda #2
        sta VBLANK
        ldy frame
        cpy #FAULT_FRAME
        bcs Fault
        inc frame
        sta WSYNC
Rest    lda #2
        sta VBLANK
        SKIP_LINES [LINES - TOP - ROWS * 2 - 5]
        jmp Frame

Fault   IF FAULT == HANG
        jmp Fault
        ENDIF
        IF FAULT == JAM
        .byte $02
        ENDIF
        IF FAULT == LONG
        sta WSYNC
        ENDIF
        IF FAULT == LEAK
        stx VBLANK
        ENDIF
        sta WSYNC
        jmp Rest

        ORG $FFFC
        .word Start, Start
