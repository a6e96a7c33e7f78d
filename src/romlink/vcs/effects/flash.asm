; The flash of a row of pegs. The kernel adds (pfRowFlash),y to each row's colour.
;
; That pointer is all the state there is. Its low byte gives the row, as a place within one of the
; stretches of pfFlashes. The 6507 ignores its top three bits, so they count the frames that are left.

FLASH_TICK      = $20

; Out:      A = the colour of the row of pegs whose index is Y; 10 cycles, and the carry is lost
        MAC pfLoadPegColor
        lda (pfRowPegs),y
        IF pfFlashesHits
        adc (pfRowFlash),y      ; the TIA ignores bit 0, where a carry goes
        ELSE
        bit pfStep
        nop
        ENDIF
        ENDM

; In:       pfHitRow
; Clobbers: A, X, Y
        MAC pfTakeHitRow
        IF pfFlashesHits
        ldx pfStep
        pfByStep ldy, pfStepFlashes
        beq .done
        lda pfHitRow
        beq .done
        clc
        adc #<[pfFlashes - 1]
        sta pfRowFlash
        lda #7 * FLASH_TICK
        sta pfRowFlash + 1
.done
        ENDIF
        ENDM

; In:       pfRowPegs, pfFlatLevel
; Clobbers: A, Y, pfShift
        MAC pfAimFlash
        lda pfRowFlash
        sec
        sbc #<pfFlashes
        sec
.stretch
        sbc #pfFlashStretch
        bcs .stretch
        adc #pfFlashStretch
        sta pfRowFlash          ; the row, for now
        lda #pfTopRowIndex
        sbc pfRowFlash
        tay
        lda (pfRowPegs),y
        lsr
        and #7
        eor #7
        sta pfShift             ; the luminances above the row's own

        lda pfRowFlash + 1
        and #7 * FLASH_TICK
        tay
        beq .over
        sec
        sbc #FLASH_TICK
.over   ora #[>pfFlashes] & [FLASH_TICK - 1]
        sta pfRowFlash + 1
        tya
        ldy pfFlatLevel
        cpy #EFFECT_FULL
        bcs .lit
        lda #0
.lit    asl
        rol
        rol
        and #3                  ; 3 on the hit's frame, and one less every other
        cmp pfShift
        bcc .fits
        lda pfShift
.fits   tay
        lda pfRowFlash
        clc
        adc #<[pfFlashes - pfFlashStretch]
.on     clc
        adc #pfFlashStretch
        dey
        bpl .on
        sta pfRowFlash
        ENDM

        ON scratch
        IF pfFlashesHits
        pfVar pfUpdateScratch, 4
        pfVar pfHitRow, 1       ; after an update: 1 + the lowest row that was hit, or 0
        ENDIF

        ON ram
        IF pfFlashesHits
        pfVar pfRowFlash, 2
        ENDIF
