; The rows of draw.asm for a show with effects, where a peg's colour comes through pointers.
;
; pfPegs then holds an index in place of each colour. A gap has time to look up only one, and needs
; no more: of its own row and the body's first one, at most one starts a cell.
; Columns: cost, then the cycle reached. "<=N" and ">=N" are deadlines.

        MAC pfCountDown         ; for 5 * {1} + 1 cycles; clobbers Y
        ldy #{1}
        dey
        bne . - 1
        pfSamePage . - 3
        ENDM

        IF pfSharesPegs         ; a table for each register: see peg_sharers.h
pfPegs          = 0
pfColumnPF0     = pfSharedPF0
pfColumnPF1     = pfSharedPF1
pfColumnPF2     = pfSharedPF2
pfColumnColor   = pfSharedColor
        IF pfMirrored
pfEarlyColumn   = pfSharedPF2
pfLateColumn    = pfSharedPF0
        ELSE
pfEarlyColumn   = pfSharedPF0
pfLateColumn    = pfSharedPF2
        ENDIF
        ENDIF

; Together these two take 12 cycles.
        MAC pfIndexPegs         ; X, from four times the cell in A
        IF pfSharesPegs
        ora pfPegBits
        ENDIF
        tax
        ENDM

        MAC pfLookUpPegColor
        IF pfSharesPegs
        lda (pfRowPegs),y
        nop
        ELSE
        pfLoadPegColor
        ENDIF
        ENDM

        ON beforeDraw
        IF pfSharesPegs
        lda #pfOwnPegBits
        sta pfPegBits
        ENDIF

        ON effectRows
pfNoBodyYet
        jmp pfBlankRow

; The gap row ends a cell, so it keeps the playfield, and the colour to look up is the next cell's.
pfGapEndsCell
        txa
        sbc #4
        tax
        ldy pfPegs + pfColumnColor,x
        pfLookUpPegColor
        sta pfPegColor
        clc
        sta WSYNC               ; ---------- the gap row's first line
        bit pfRow               ; 3    3
        jmp pfGapShown          ; 3    6

; It is too late for two strobes in the blanking, so P0's waits for the right edge.
pfLeftEdge                      ;     19
        sta.w RESP1             ; 4   23
        pfMoveRightPlayer       ; 15  38
        adc #$10                ; 2   40  it lands two too far right
        sta HMP0                ; 3   43
        pfCountDown 5           ; 26  69
        nop                     ; 2   71
        sta RESP0               ; 3   74
        pfCountDown 3           ; 16  14  ---------- the gap row's second line
        bit pfRow               ; 3   17
        jmp pfPlayersMoved      ; 3   20

; In:       X = slot, Y = its frame, A = pfLastByte
pfGapRow
        sta WSYNC               ; ---------- the line before the gap row
pfBeforeGap
        sta pfLastByte          ; 3    3
        lda pfFrameLows,y       ; 4    7
        sta pfPixels            ; 3   10
        lda pfFrameHighs,y      ; 4   14
        sta pfPixels + 1        ; 3   17
        lda pfX,x               ; 4   21
        sta pfPlace             ; 3   24
        lda pfRow               ; 3   27
        and #$FC                ; 2   29
        cmp pfRow               ; 3   32
        pfIndexPegs
        dec pfRow
        bcs pfGapEndsCell
        ldy pfPegs + pfColumnColor,x
        pfLookUpPegColor        ; 23  55
        sta pfPegColor          ; 3   58
        ldy pfPegs + pfEarlyColumn,x ; 4   62
        sty.z pfEarlyRegister   ; 3   65  >=60
        ldy pfPegs + pfColumnPF1,x ; 4   69
        sty PF1                 ; 3   72  >=71
        ldy pfPegs + pfLateColumn,x ; 4    0
        sty.z pfLateRegister    ; 3    3  ---------- the gap row's first line
        sta COLUPF              ; 3    6
pfGapShown
        lda #0                  ; 2    8
        sta GRP1                ; 3   11
        lda pfPlace             ; 3   14
        sbc #15 - 1             ; 2   16  the carry is clear
        bcc pfLeftEdge          ; 2   18
        pfSamePage pfLeftEdge
pfPositionLoop
        sbc #15                 ; 2   20
        bcs pfPositionLoop      ; 2/3 22
        pfSamePage pfPositionLoop
        sta RESP0               ; 3   25, 30 ... 70
        sta RESP1               ; 3   28, 33 ... 73
        sta WSYNC               ; ---------- its second line
        pfMoveRightPlayer       ; 15  15
        adc #$F0                ; 2   17
        sta HMP0                ; 3   20
pfPlayersMoved
        lda pfSlot              ; 3   23
        sec                     ; 2   25
        sbc #pfSlotSize         ; 2   27
        pfEvenSkip
        lda #pfLastSlot         ; 6   33
        sta pfSlot              ; 3   36
        tay                     ; 2   38
        lda pfNextColor,y       ; 4   42
        IF pfDims
        tay
        lda (pfBodyColors),y
        ELSE
        inc pfPlace
        nop
        ENDIF                   ; 7   49
        sta COLUP0              ; 3   52
        sta COLUP1              ; 3   55
        ldy pfLastByte          ; 3   58
        lda (pfPixels),y        ; 5   63
        eor #pfKey              ; 2   65
        sta.w GRP0              ; 4   69
        dey                     ; 2   71
        sta HMOVE               ; 3   74  this late, it leaves no bar
        lda (pfPixels),y        ; 5    3  ---------- a row's first line
pfShowRow
        sta GRP1                ; 3    6  <=22
        lda pfPegColor          ; 3    9
        sta COLUPF              ; 3   12  <=22
        pfShowPegs              ; 21  33
        pfEndRow                ; 40  73
        jmp pfBeforeGap         ; 3    0

pfBlankRow
        ldy #0
; In:       Y = bytes of the body that are still to be drawn
pfNextRow
        sta WSYNC               ; ---------- a row's second line: get the next row ready
        sty pfLastByte
        lda pfRow
        and #$FC
        pfIndexPegs
        lda #0
        ldy pfPegs + pfColumnColor,x
        bmi pfColorFound        ; the curtain
        pfLookUpPegColor
pfColorFound
        sta pfPegColor
        ldy pfLastByte
        pfFetchPixels
        sta WSYNC               ; ---------- a row's first line
        jmp pfShowRow           ; 3    3

pfBottom
        pfLeaveField
