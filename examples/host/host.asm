; A PAL demo on an F8 cartridge: the title and one show in bank 0, another show in bank 1.

        PROCESSOR 6502

VSYNC   = $00
VBLANK  = $01
WSYNC   = $02
COLUPF  = $08
CTRLPF  = $0A
PF0     = $0D
PF1     = $0E
PF2     = $0F
AUDC0   = $15
AUDF0   = $17
AUDV0   = $19
INTIM   = $284
TIM64T  = $296
BANK0   = $FFF8
BANK1   = $FFF9

TOP_LINES       = 48            ; from the end of VSYNC to the picture
PICTURE_LINES   = 224
BOTTOM_LINES    = 37

; The host's own RAM lasts through every part.
clock   = $80                   ; frames since power-on
volume  = $81

; The parts never run together, so they share the rest.
titleFrames = $90
rainRam     = $90
stepsRam    = $A7

; Just below the picture: a part does its work for the next frame in the time that this starts.
        MAC START_BOTTOM
        lda #2
        sta VBLANK
        lda #[BOTTOM_LINES * 76 - 52] / 64 + 1
        sta TIM64T
        ENDM

; Waits for the line before the one on which a drawing of {1} lines must start.
        MAC AWAIT_DRAWING
        ldx #[[TOP_LINES + PICTURE_LINES - {1}] * 76 - 45] / 64 + 1
        jsr Synchronise
        ENDM

; Both banks start with this.
        MAC SHARED_CODE
        bit BANK0               ; the console may start in either bank
        jmp Start
        bit BANK0               ; ToTitle
        jmp Title
        bit BANK1               ; ToSteps
        jmp Steps

.bottom lda INTIM               ; Synchronise: X = the time from VSYNC to the drawing
        bne .bottom
        lda #%1110
.sync   sta WSYNC
        sta VSYNC
        lsr
        bne .sync
        stx TIM64T
        inc clock
        lda volume              ; the "music": a knock that fades
        sta AUDV0
        lsr volume
.top    lda INTIM
        bne .top
        sta VBLANK
        rts
        ENDM

ToTitle     = $F006
ToSteps     = $F00C
Synchronise = $F012

; A hit of loudness A, if there is one.
        MAC KNOCK
        beq .quiet
        asl
        sta volume
.quiet
        ENDM

        SEG bank0
        ORG $1000
        RORG $F000
        SHARED_CODE

Start   cld
        ldx #0
        txa
Clear   dex
        txs
        pha
        bne Clear
        lda #12
        sta AUDC0
        sta AUDF0
        START_BOTTOM

        INCLUDE "title.asm"

Rain    jsr rainInit
RainFrame
        jsr rainUpdate
        lda rainEnded
        beq RainGoesOn
        jmp ToSteps
RainGoesOn
        lda rainHit
        KNOCK
        AWAIT_DRAWING rainDrawLines
        jsr rainDraw
        START_BOTTOM
        jmp RainFrame

        ALIGN 256
        INCLUDE "rain-show.asm"

        ORG $1FFC
        RORG $FFFC
        .word $F000, $F000

        SEG bank1
        ORG $2000
        RORG $F000
        SHARED_CODE

Steps   jsr stepsInit
StepsFrame
        jsr stepsUpdate
        lda stepsEnded
        beq StepsGoOn
        jmp ToTitle
StepsGoOn
        lda stepsHit
        KNOCK
        AWAIT_DRAWING stepsDrawLines
        jsr stepsDraw
        START_BOTTOM
        jmp StepsFrame

        ORG $2800               ; as if the first half of this bank were spoken for
        RORG $F800
        INCLUDE "steps-show.asm"

        ORG $2FFC
        RORG $FFFC
        .word $F000, $F000
