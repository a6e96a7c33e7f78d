; The two-lane kernel's loop for bodies of one colour each: one band, from its last row but one on.
; Columns: cost, then the cycle reached. "<=N" is a deadline.

; In:       X = slot
        MAC pfColorPlayer       ; {1} is its register
        IF pfDims
        ldy pfColor,x
        lda (pfBodyColors),y
        ELSE
        lda pfColor,x
        ENDIF
        sta {1}
        ENDM
pfColorCycles   = 7 + 5 * pfDims

; The line on which lane {1} may move, by strobing {2}.
; A player that moves is blank on this row.
; In:       X = slot, A = lane 1's pixels, carry set to move, Y = lane 0's frame; from cycle 0
        MAC pfMoveOrStay
        sta GRP1                ; 3    3  <=22
        bcs pfMoveLane{1}       ; 2/3  5
        pfSamePage pfMoveLane{1}
        pfFollowLink {1}
        lda #pfStayPut
        bne .done
pfMoveLane{1}
        lda pfX,x               ; 4   10
        IF pfMirrors && {1} == 0
        sty pfMirrorRegister
        pfSleep 3
        ELSE
        pfSleep 6
        ENDIF                   ; 6   16
        pfPosition {2}
.done
        ENDM

        ON flatBands
pfNextBand
        lda pfBand
        sec
        sbc #4
        bcc pfBottom
        sta pfBand
        tax
        ldy #1
        lda (pfPixels0),y
        sta GRP0                ; delayed until GRP1 is written
        sta WSYNC               ; ---------- row 3's second line
        lda #pfNoMotion
        sta HMP1
        pfFetchColors
        tax
        ldy #2
        lda (pfPixels1),y
        ldy pfBand
        sta WSYNC               ; ---------- row 0: the pegs; lane 0 gets a new window
        sta GRP1                ; 3    3  <=22
        stx COLUPF              ; 3    6  <=22
        lda pfPegs + pfColumnPF0,y ; 4   10
        sta PF0                 ; 3   13  <=22
        IF pfHasGradient
        lda pfNextBackground
        sta COLUBK              ; 6   19  <=22
        ENDIF
        lda pfPegs + pfColumnPF1,y
        sta PF1                 ;         <=27
        lda pfPegs + pfColumnPF2,y
        sta PF2                 ;         <=38
        ldy #0
        lda (pfPixels0),y
        sta GRP0
        pfMeasure 0
        pfAimLane 0
        ldy pfDistance          ; by now it is the row's second line
        cpy #pfLaneRows + 1
        ldy #1
        lda (pfPixels1),y
        IF pfMirrors
        ldy pfTurn,x
        ENDIF
        sta WSYNC               ; ---------- row 1: lane 0 may move
        pfMoveOrStay 0, RESP0
        sta WSYNC               ; ---------- its second line
        pfFineMotion            ; 10  10
        sta HMP0                ; 3   13
        pfColorPlayer COLUP0
        pfSleep 14 - pfColorCycles ; 14  27
        ldy #3                  ; 2   29
        lda (pfPixels0),y       ; 5   34
        sta GRP0                ; 3   37
        pfMeasure 1             ; 25  62
        cmp #pfLaneRows + 1     ; 2   64
        ldy #0                  ; 2   66
        lda (pfPixels1),y       ; 5   71
        sta HMOVE               ; 3   74  this late, it leaves no bar
        nop                     ; 2    0  ---------- row 2: lane 1 may move
        pfMoveOrStay 1, RESP1
        sta WSYNC               ; ---------- its second line: lane 1 gets a new window
        pfFineMotion            ; 10  10
        sta HMP1                ; 3   13
        lda #pfNoMotion         ; 2   15
        sta HMP0                ; 3   18
        pfColorPlayer COLUP1
        lda pfDistance
        pfAimLane 1
        pfSleep 40 - pfColorCycles - pfAimCycles ; 43  61
        ldy #2                  ; 2   63
        lda (pfPixels0),y       ; 5   68
        sta GRP0                ; 3   71
        sta HMOVE               ; 3   74
        iny                     ; 2    0  ---------- row 3
        lda (pfPixels1),y       ; 5    5
        sta GRP1                ; 3    8  <=22
        jmp pfNextBand          ; 3   11
