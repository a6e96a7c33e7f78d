; What the small kernel's rows do with effects or without. Columns: cost, then the cycle reached.

; In:       Y = bytes of the body that are still to be drawn
; Out:      A = the next row's right half
        MAC pfFetchPixels
        tya
        beq .left
        dey
        lda (pfPixels),y
        eor #pfKey
.left
        sta GRP0                ; delayed until GRP1 is written
        tya
        beq .right
        dey
        lda (pfPixels),y
.right
        ENDM

        MAC pfShowPegs          ; 21 cycles, which must start by cycle 13
        lda pfPegs + pfColumnPF0,x
        sta PF0
        lda pfPegs + pfColumnPF1,x
        sta PF1
        lda pfPegs + pfColumnPF2,x
        sta PF2
        ENDM

; Goes on to the next row, unless that is a gap row. 40 cycles.
; Out:      X = slot, Y = its frame, A = pfLastByte, carry set
        MAC pfEndRow
        dec pfRow
        bmi pfBottom
        cpy #1
        bcs pfNextRow
        ldx pfSlot
        ldy pfTurn,x
        lda pfY,x
        adc pfFrameTops,y
        beq pfBlankRow          ; it starts just below the field
        adc pfRow
        bne pfBlankRow          ; the next row is not its gap row
        sta GRP0
        lda pfFrameEnds,y
        ENDM

        MAC pfMoveRightPlayer   ; by the remainder in A; 15 cycles
        eor #7
        asl
        asl
        asl
        asl                     ; 0 to 14 pixels left
        adc #$0F                ; P1 landed one too far from P0
        sta HMP1
        ENDM

        MAC pfLeaveField
        sta WSYNC               ; ---------- the last line
        pfBlankField            ;     12
        IFHOOKED strip
        sty COLUBK              ; 3   15  <=22
        ELSE
        sta COLUBK              ; 3   15  <=22
        ENDIF
        rts                     ; 6   21
        ENDM
