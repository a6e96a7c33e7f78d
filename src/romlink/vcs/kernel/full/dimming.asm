; Effects dim the bodies by choosing a copy of their shades. A gap has no time to add where that
; copy starts, so from pfDraw's first lines until the next update, the colour bytes include that.

        ON dimSlot              ; 13 cycles; X = the slot
        IF pfDims
        lda pfNextColor,x
        asl
        adc pfBodyColors
        sta pfNextColor,x
        ENDIF

        ON beforeUpdate
        IF pfDims
        pfRecallBodyColors
        ldx #pfLastSlot
        sec
pfRestoreSlot
        lda pfNextColor,x
        sbc pfBodyColors
        lsr
        bcc . + 4
        adc #$80 - 1
        sta pfNextColor,x
        txa
        sbc #pfSlotSize - 1     ; the carry is clear
        tax
        bcs pfRestoreSlot
        ENDIF
