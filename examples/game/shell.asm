; What both games share: the frame, the controls, the score and the sounds. Every bank has it at
; the same address, and that bank's game follows it.

TOP_LINES       = 40            ; from the end of VSYNC to the field
FIELD_LINES     = 224
OVERSCAN_LINES  = 29            ; after 16 of status; the rules run in these
GOLD            = $2C
WHITE           = $0E

PowerOn SUBROUTINE
        cld
        ldx #0
        txa
.clear  dex
        txs
        pha
        bne .clear
        lda #7                  ; in the middle
        sta place
        lda #30                 ; the first frame's overscan
        sta TIM64T
        ldx #PLINKO_BANK

; These two take a bank in X, and do not return.
NewGame lda #0
        sta score
        lda #TURNS
        sta turns
        sta unscored
        ldy #START_TUNE
        jsr StartTune
EnterBank
        stx bank
        lda HOTSPOTS,x
        ldx #$FF
        txs
        jmp Play

; Sets `pressed`, and starts a new game if that is asked for.
ReadControls SUBROUTINE
        lda SWCHB
        and #SELECT | RESET
        bit INPT4
        bpl .fire
        ora #FIRE
.fire   sta pressed
        lda SWCHA
        and #RIGHT | LEFT | DOWN | UP
        ora pressed
        eor #RIGHT | LEFT | DOWN | UP | FIRE | SELECT | RESET ; a closed contact reads 0
        tay
        ldx #12                 ; frames until a direction repeats
        cpy held
        bne .changed
        dec repeatWait
        bne .compare
        and #FIRE | SELECT | RESET
        sta held
        ldx #5
.changed
        stx repeatWait
.compare
        lda held
        eor #$FF
        sty held
        and held
        sta pressed

        ldx bank                ; X = where this game starts
        beq .switches
        ldx #FIRST_ROUND
.switches
        lsr
        bcs NewGame             ; Reset
        lsr
        bcs .select
        lsr
        bcc .done
        lda unscored
        beq NewGame             ; fire, once the game is over
.done   rts
.select txa
        eor #PLINKO_BANK ^ FIRST_ROUND
        tax
        bpl NewGame

; Steps a setting by the joystick.
; In:       A = its new presses: more in bit 7 and less in bit 6; X = its address; Y = its greatest
Steer SUBROUTINE
        asl
        bcs .more
        bpl .done
        dec 0,x
        bpl .done
.back   inc 0,x
.done   rts
.more   tya
        cmp 0,x
        bne .back
        rts

; In:       A = the points of a shot that is done, Y = its tune
Score SUBROUTINE
        sed
        clc
        adc score
        cld
        sta score
        dec unscored
        bne StartTune
        ldy #END_TUNE
StartTune
        sty note
        lda #1
        sta noteWait
        rts

; In:       A = the show's Hit
PlaySounds SUBROUTINE
        lsr knockVolume
        tay
        beq .knock
        ora #8
        sta knockVolume
        eor #15                 ; the harder, the higher
        sta AUDF0
.knock  lda knockVolume
        sta AUDV0
        lda #12
        sta AUDC0
        sta AUDC1

        dec noteWait
        bne .fade
        ldy note
        lda Tunes,y
        beq .rest
        sta AUDF1
        inc note
        lda #6
        sta noteWait
.fade   lda noteWait
        sta AUDV1
        rts
.rest   sta AUDV1
        inc noteWait
        rts

; Pitch dividers, less one. A tune ends with 0.
Tunes
START_TUNE      = . - Tunes
        .byte 19, 15, 12, 0
LAUNCH_TUNE     = . - Tunes
        .byte 26, 0
POOR_TUNE       = . - Tunes
        .byte 29, 31, 0
FAIR_TUNE       = . - Tunes
        .byte 19, 14, 0
BEST_TUNE       = . - Tunes
        .byte 19, 15, 12, 9, 12, 9, 0
END_TUNE        = . - Tunes
        .byte 9, 12, 15, 12, 15, 19, 15, 19, 26, 19, 19, 19, 0

; Waits for the end of the overscan, and runs the VSYNC.
; In:       X = the time from the VSYNC to the show's first line
StartFrame SUBROUTINE
        lda INTIM
        bne StartFrame
        lda #%1110
.sync   sta WSYNC
        sta VSYNC
        lsr
        bne .sync
        stx TIM64T
        inc clock
        rts

PrepareDigits SUBROUTINE
        ldx #4
.row    lda turns
        jsr DigitPixels
        sta turnRows,x
        lda score
        and #$0F
        jsr DigitPixels
        sta scoreRows,x
        lda score
        lsr
        lsr
        lsr
        lsr
        jsr DigitPixels
        asl
        asl
        asl
        asl
        ora scoreRows,x
        sta scoreRows,x
        dex
        bpl .row
        rts

; In:       A = a digit, X = a row of it, from the bottom
DigitPixels
        clc
        adc FontRows,x
        tay
        lda Font,y
Sleep12 rts                     ; with its JSR

FontRows
        .byte 40, 30, 20, 10, 0
Font    .byte %111, %010, %110, %110, %101, %111, %011, %111, %111, %111
        .byte %101, %110, %001, %001, %101, %100, %100, %001, %101, %101
        .byte %101, %010, %010, %010, %111, %110, %111, %010, %111, %111
        .byte %101, %010, %100, %001, %001, %001, %101, %010, %101, %001
        .byte %111, %111, %111, %110, %001, %110, %111, %010, %111, %110

AwaitPicture
        lda INTIM
        bne AwaitPicture
        sta VBLANK
        rts

; The 16 lines below the field: the marker, then the score on the left and the turns on the right.
DrawStatus SUBROUTINE
        lda #7                  ; four times as wide, which is one bin
        sta NUSIZ0
        lda markerX
        sta WSYNC               ; ---------- move the marker
        sec
.divide sbc #15
        bcs .divide
        IF >. != >.divide
        ECHO "this loop must not cross a page"
        ERR
        ENDIF
        eor #7
        asl
        asl
        asl
        asl
        sta.w HMP0              ; a cycle more puts it at markerX
        sta RESP0
        sta WSYNC               ; ---------- its HMOVE, which blanks the left edge
        sta HMOVE
        lda #GOLD
        sta COLUP0
        lda #0
        sta VDELP0
        sta CTRLPF
        ldx markerShape
        sta WSYNC               ; ---------- two lines of it
        stx GRP0
        ldx #WHITE
        ldy unscored
        bne .color
        ldx clock               ; the final score shimmers
.color  stx COLUPF
        sta WSYNC
        sta WSYNC               ; ---------- a blank line
        sta GRP0

        ldy #9
.digits tya
        lsr
        tax
        sta WSYNC               ; ---------- ten lines of digits
        lda scoreRows,x         ; 4    4
        sta PF1                 ; 3    7  <=27
        jsr Sleep12
        jsr Sleep12
        jsr Sleep12             ; 36  43
        lda turnRows,x          ; 4   47
        sta PF1                 ; 3   50  >=39 <=54
        dey
        bpl .digits

        lda #2
        sta WSYNC               ; ---------- the overscan
        sta VBLANK
        lda #[OVERSCAN_LINES * 76 - 26] / 64 + 1
        sta TIM64T
        lda #0
        sta PF1
        rts

Play
