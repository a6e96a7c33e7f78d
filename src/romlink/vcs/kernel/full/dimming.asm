; Effects dim the bodies by choosing a copy of their shades. pfDraw has no time to add where that
; copy starts, so from just before it until the next update, the slots' colour bytes include that.

        MAC pfNextSlotDown      ; {1} is the top of the loop
        txa
        sec
        sbc #pfSlotSize
        tax
        bcs {1}
        ENDM

        ON dimBodies
        ldx #pfLastSlot
pfDimSlot
        lda pfNextColor,x
        asl
        adc pfBodyColors
        sta pfNextColor,x
        pfNextSlotDown pfDimSlot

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
        ora #$80
        sta pfNextColor,x
        pfNextSlotDown pfRestoreSlot
        ENDIF
