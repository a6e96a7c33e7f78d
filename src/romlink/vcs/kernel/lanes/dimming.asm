; Effects dim shaded bodies by choosing a copy of their shades. pfDraw has no time to add where that
; copy starts, so from just before it until the next update, the slots' colour bytes include that.

        MAC pfOffsetColors      ; how to prepare the carry, and adc or sbc
        ldx #pfSlotCount - 1
.next   lda pfColor,x
        {1}
        {2} pfBodyColors
        sta pfColor,x
        dex
        bpl .next
        ENDM

        ON dimBodies
        IF pfHasShading
        pfOffsetColors clc, adc
        ENDIF

        ON beforeUpdate
        IF pfHasShading && pfDims
        pfRecallBodyColors
        pfOffsetColors sec, sbc
        ENDIF
