; Two games for a PAL console, on an F6 cartridge. Select changes the game, and Reset starts anew.
; Each bank holds one pegfall export, a copy of shell.asm, and the game that plays that export.

        PROCESSOR 6502
        INCLUDE "registers.asm"

TURNS           = 9
PLINKO_BANK     = 0
FIRST_ROUND     = 1             ; two birds has a bank for each round
BANKS           = 4
SHELL           = $FD00         ; an export must end before this

; The bits of `held` and `pressed`.
RIGHT   = $80
LEFT    = $40
DOWN    = $20
UP      = $10
FIRE    = $04
SELECT  = $02
RESET   = $01

        SEG.U variables
        ORG $80
bank        ds 1
clock       ds 1                ; counts frames
held        ds 1
pressed     ds 1                ; on this frame; a direction that is held repeats
repeatWait  ds 1
score       ds 1                ; two decimal digits
turns       ds 1                ; shots left to launch
unscored    ds 1                ; those, and the ones in the air; 0 when the game is over
markerX     ds 1                ; of a bar below the field
markerShape ds 1
knockVolume ds 1
note        ds 1                ; into Tunes
noteWait    ds 1
scoreRows   ds 5                ; the digits' pixels, from the bottom up
turnRows    ds 5
place       ds 1                ; Plinko: of the ball, from the left
goldBin     ds 1
angle       ds 1                ; two birds: of the sling
power       ds 1
showRam                         ; only one show runs at a time

plinkoRam = showRam
birds0Ram = showRam
birds1Ram = showRam
birds2Ram = showRam

; Ends a frame's rules. It lets the show with the prefix {1} move its bodies and draw them, and
; comes back below the score, with the next frame's controls read.
        MAC SHOW_FRAME
        jsr PrepareDigits
        ldx #[[TOP_LINES + FIELD_LINES - {1}DrawLines] * 76 - 45] / 64 + 1
        jsr StartFrame
        jsr {1}Update
        lda {1}Hit
        jsr PlaySounds
        jsr AwaitPicture
        jsr {1}Draw
        jsr DrawStatus
        jsr ReadControls
        ENDM

        MAC START_BANK          ; its number
        SEG code
        ORG $1000 * {1}
        RORG $F000
        ENDM

        MAC START_SHELL         ; the bank's number
        ORG $1000 * {1} + SHELL - $F000
        RORG SHELL
        ENDM

        MAC END_BANK            ; its number
        ORG $1000 * {1} + HOTSPOTS - $F000
        RORG HOTSPOTS
        ds $FFFC - HOTSPOTS
        .word PowerOn, PowerOn
        ENDM

        INCLUDE "birds.asm"

        START_BANK 0
        INCLUDE "plinko-show.asm"
        START_SHELL 0
        INCLUDE "shell.asm"
        INCLUDE "plinko.asm"
        END_BANK 0

        START_BANK 1
        INCLUDE "birds0-show.asm"
        START_SHELL 1
        INCLUDE "shell.asm"
        TWO_BIRDS birds0
        END_BANK 1

        START_BANK 2
        INCLUDE "birds1-show.asm"
        START_SHELL 2
        INCLUDE "shell.asm"
        TWO_BIRDS birds1
        END_BANK 2

        START_BANK 3
        INCLUDE "birds2-show.asm"
        START_SHELL 3
        INCLUDE "shell.asm"
        TWO_BIRDS birds2
        END_BANK 3
