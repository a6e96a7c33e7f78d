; The colours of the strip under the field, which the pages and the scroller share.

TEXT_ROWS       = 5

        MAC pfLoadStripColor    ; into Y, for a kernel's last line; clobbers X
        IF pfDims
        ldx pfStep
        pfByStep ldy, pfStripColor
        ELSE
        ldy #pfStripColor
        ENDIF
        ENDM

        MAC pfTextColorRam      ; scratch: pfTextColors is a table in ROM unless it fades
        IF pfDims
        pfVar pfTextColors, TEXT_ROWS
        ENDIF
        ENDM

        MAC pfFetchTextColors   ; clobbers A, X and Y
        IF pfDims
        ldx pfStep
        pfByStep ldy, pfTextFadeAt
pfTextRow SET 0
        REPEAT TEXT_ROWS
        lda pfTextFade + pfTextRow,y
        sta pfTextColors + pfTextRow
pfTextRow SET pfTextRow + 1
        REPEND
        ENDIF
        ENDM
