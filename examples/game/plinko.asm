; Plinko. Left and right move the ball, which sways, and fire drops it. The bin with the gold bar
; pays 9, those beside it 3, and the others 1. The bar moves each time that a ball lands.
;
; plinko.jq bakes three shots for each place, and the sway chooses among them.

PLACES  = plinkoShots / 3
BINS    = 5

Plinko SUBROUTINE
        jsr plinkoInit
        lda #$FF
        sta markerShape
.frame  lda goldBin
        REPEAT 5
        asl                     ; 32 pixels to a bin
        REPEND
        sta markerX
        SHOW_FRAME plinko
        jsr ScoreBall
        jsr AimBall
        jmp .frame

AimBall SUBROUTINE
        lda pressed
        ldx #place
        ldy #PLACES - 1
        jsr Steer
        lda turns
        beq .done
        lda clock
        lsr
        lsr
        and #3
        tay
        lda place
        asl
        adc place
        adc Sway,y
        jsr plinkoAim           ; it does nothing until the last ball is far enough down

        lda pressed
        and #FIRE
        beq .done
        lda plinkoReady         ; a launch that is too early must not cost a turn
        beq .done
        jsr plinkoLaunch
        dec turns
        ldy #LAUNCH_TUNE
        jmp StartTune
.done   rts

ScoreBall SUBROUTINE
        ldx plinkoDone
        beq .done
        lda plinkoExits - 1,x
        REPEAT 5
        lsr
        REPEND
        clc
        adc #BINS - 1
        sec
        sbc goldBin
        tax
        lda BinPoints,x
        ldy BinTunes,x
        jsr Score

        lda clock               ; on by one to four bins
        and #3
        sec
        adc goldBin
        cmp #BINS
        bcc .moved
        sbc #BINS
.moved  sta goldBin
.done   rts

Sway    .byte 0, 1, 2, 1

; By a bin's distance from the gold one, from -4 to 4.
BinPoints
        .byte 1, 1, 1, 3, 9, 3, 1, 1, 1
BinTunes
        ds 3, POOR_TUNE
        .byte FAIR_TUNE, BEST_TUNE, FAIR_TUNE
        ds 3, POOR_TUNE
