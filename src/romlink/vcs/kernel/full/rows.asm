; The rows of a body, and those without one. Both loops go once round for each cell.
;
; Each row's first line ends with a test. A body's last row goes on as a waiting one, and a waiting
; row four rows above the next body goes on as a gap.
; Columns: cost, then the cycle reached. "<=N" and ">=N" are deadlines.

        MAC pfLeaveAtLastRow    ; 5, or 7 to {1}
        dey
        bpl . + 5
        pfSamePage . + 3
        jmp {1}
        ENDM

        MAC pfLoadLeftHalf      ; 12; it is shown when GRP1 is written
        lda (pfPixels),y
        eor #pfKey
        sta GRP0
        dey
        ENDM

        MAC pfColorPlayers      ; 12; the first write ends 3 cycles before
        IF pfHasShading
        lda (pfShade),y
        ELSE
        lda pfShade
        nop
        ENDIF
        sta.w COLUP0
        sta COLUP1
        ENDM

        MAC pfNextBodyRow       ; 32, from cycle 55 of a row's second line
        pfLoadLeftHalf
        pfColorPlayers
        lda (pfPixels),y
        sta GRP1
        ENDM

        MAC pfLeaveForGap       ; 12, or 14 to {2}; 2 fewer in row 0. {1} is the row
        lda pfCellTops,x
        eor pfTop
        IF {1}
        eor #{1}
        ENDIF
        bne . + 5
        pfSamePage . + 3
        jmp {2}
        ENDM

        MAC pfWaitingRow        ; from cycle 72 of a row's first line to cycle 3 of the next row
        sta WSYNC
        nop
        jsr pfCallLine
        lda #0
        sta GRP0
        sta WSYNC
        sta GRP1
        ENDM

        ON draw
; In:       Y = bytes of the body that are still to be drawn after this row
pfBodyRow0                      ;     25
        pfLineRest              ; 28  53
        pfLeaveAtLastRow pfWaitRow0 ; 5 58
        sty pfSaved             ; 3   61
        pfFetchColors           ; 25  10  ---------- second line
        ldy pfSaved             ; 3   13
        pfLine                  ; 42  55
        pfNextBodyRow           ; 32  11  ---------- row 1
pfBodyRow1
        pfLine                  ; 42  53
        pfLeaveAtLastRow pfWaitRow1 ; 5 58
        sty pfSaved             ; 3   61
        pfFindTop               ; 25  10  ---------- second line
        ldy pfSaved             ; 3   13
        pfLine                  ; 42  55
        pfNextBodyRow           ; 32  11  ---------- row 2
        pfLine                  ; 42  53
        pfLeaveAtLastRow pfWaitRow2 ; 5 58
pfBodyRow2                      ;     58
        sty pfSaved             ; 3   61
        pfFetchColors           ; 25  10  again, as a gap may have taken row 0
        ldy pfSaved             ; 3   13
        pfLine                  ; 42  55
        pfNextBodyRow           ; 32  11  ---------- row 3
pfBodyRow3
        pfLine                  ; 42  53
        pfLeaveAtLastRow pfWaitRow3 ; 5 58
        pfLoadLeftHalf          ; 12  70
        lda (pfPixels),y        ; 5   75
        sta pfSaved             ; 3    2  ---------- second line
        pfSleep 5               ; 5    7
        pfLine                  ; 42  49
        dex                     ; 2   51
        bmi pfDrawnToBottom     ; 2   53
        pfLineStart             ; 14  67
        pfColorPlayers          ; 12   3  ---------- row 0
        lda pfSaved             ; 3    6
        sta GRP1                ; 3    9
        lda pfNextBackground    ; 3   12
        sta.z pfGroundRegister  ; 3   15
        lda pfNextPegs          ; 3   18
        sta.w pfPegRegister     ; 4   22  <=22
        jmp pfBodyRow0          ; 3   25

pfDrawnToBottom
        jmp pfBottom

        ON draw
pfBottom
        pfBlankField            ;     12
        IFHOOKED strip
        tya
        ENDIF
        sta COLUBK              ; 3   15  <=22, or 17
        pfLeaveDraw             ; 6   21

pfIntoWaitRow3                  ;      6
        jsr pfCallLine          ; 54  60
pfWaitRow3
        pfLeaveForGap 3, pfGap3 ; 12  72
        sta WSYNC               ; ---------- second line
        nop                     ; 2    2
        jsr pfCallLine          ; 54  56
        dex                     ; 2   58
        bmi pfBottom            ; 2   60
        pfSamePage pfBottom
        pfLineStart             ; 14  74
        lda #0                  ; 2    0  ---------- row 0
        sta GRP0                ; 3    3
        sta GRP1                ; 3    6
        pfShowColors            ; 12  18  <=22
        jsr pfCallLineRest      ; 40  58
        nop                     ; 2   60
pfWaitRow0
        pfLeaveForGap 0, pfGap0 ; 10  70
        txa                     ; 2   72
        tay                     ; 2   74
        pfFetchBackground       ; 8    6  ---------- second line
        jsr pfCallLine          ; 54  60
        pfFetchPegs             ; 13  73
        lda #0                  ; 2   75
        sta GRP0                ; 3    2  ---------- row 1
        sta.w GRP1              ; 4    6
        jsr pfCallLine          ; 54  60
pfWaitRow1
        pfLeaveForGap 1, pfGap1 ; 12  72
        pfWaitingRow            ;      3  ---------- row 2
        pfSleep 3               ; 3    6
        jsr pfCallLine          ; 54  60
pfWaitRow2
        pfLeaveForGap 2, pfGap2 ; 12  72
        pfWaitingRow            ;      3  ---------- row 3
        jmp pfIntoWaitRow3      ; 3    6

pfCallLine
        pfLineStart
pfCallLineRest
        pfLineRest
        rts
