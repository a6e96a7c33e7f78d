; Two birds. Up and down set the sling's angle, right and left its power, and fire lets go as the
; birds are tossed. One bird pays 1. Both pay 9, and the next round tosses them differently.
;
; birds.jq bakes a shot for each angle and power. This is a macro, since each round is an export
; with a prefix of its own, {1}.

ANGLES  = 5
POWERS  = 4

        MAC TWO_BIRDS
        jsr {1}Init
        lda #18                 ; below the sling
        sta markerX
.frame  ldx power
        lda .powerBars,x
        sta markerShape
        SHOW_FRAME {1}

        ldx {1}Done
        beq .aim
        lda {1}BodyHits - 1,x
        pha
        tax
        lda .points,x
        ldy .tunes,x
        jsr Score
        pla
        cmp #2
        bne .aim
        ldx bank
        inx
        cpx #BANKS
        bne .enter
        ldx #FIRST_ROUND
.enter  jmp EnterBank

.aim    lda pressed
        ldx #power
        ldy #POWERS - 1
        jsr Steer
        lda pressed
        and #UP | DOWN
        lsr
        lsr
        lsr
        lsr
        tax
        lda .upIsMore,x
        ldx #angle
        ldy #ANGLES - 1
        jsr Steer

        lda turns
        beq .next
        cmp unscored            ; one stone at a time
        bne .next
        lda angle
        asl
        asl
        adc power
        jsr {1}Aim
        lda pressed
        and #FIRE
        beq .next
        jsr {1}Launch
        dec turns
        ldy #LAUNCH_TUNE
        jsr StartTune
.next   jmp .frame

.powerBars
        .byte %11000000, %11110000, %11111100, %11111111
.upIsMore
        .byte 0, $80, $40, 0
.points .byte 0, 1, 9           ; by the birds that were hit
.tunes  .byte POOR_TUNE, FAIR_TUNE, BEST_TUNE
        ENDM
