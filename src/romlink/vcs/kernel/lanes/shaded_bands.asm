; The two-lane kernel's loop for bodies with a colour for each row: one band, from its last row but
; one on. Columns: cost, then the cycle reached. "<=N" and ">=N" are deadlines.
;
; A band's first line has time for five writes before the picture starts, if their values wait in
; RAM. So two playfield registers are written on the line before, once the beam has passed them.
; A mirrored playfield shows PF0 last, so there PF0 has to be the fifth write, in place of COLUBK.

        IF pfMirrored
pfFifthRegister = PF0
        ELSE
pfFifthRegister = COLUBK
        ENDIF

        ON shadedBands
pfFrame0 = pfNextPixels1        ; lane 0's, from row 0 to row 1
pfNextBand
        ldy #2
        lda (pfPixels1),y
        sta pfNextPixels1
        lda (pfShade1),y
        sta pfNextShade1
        dey
        lda (pfPixels0),y
        sta GRP0                ; delayed until GRP1 is written
        lda (pfShade0),y
        sta pfNextShade0
        lda pfBand
        sec
        sbc #4
        bcc pfBottom
        sta pfBand
        sta WSYNC               ; ---------- row 3's second line
        tax                     ; 2    2
        lda #pfNoMotion         ; 2    4
        sta HMP1                ; 3    7
        pfFetchColors
        tax
        pfSleep 36 - pfFetchCycles ; 38  45
        ldy pfBand              ; 3   48
        IF pfMirrored
        lda pfPegs + pfColumnPF0,y ; 4   52
        sta pfNextBackground    ; 3   55
        ELSE
        IF pfHasGradient
        pfSleep 7               ; 7   55
        ELSE
        pfLoadBackground
        IF pfHasEffects
        sta.w pfNextBackground
        ELSE
        sta pfNextBackground
        nop
        ENDIF                   ; 7   55
        ENDIF
        ENDIF
        lda pfPegs + pfEarlyColumn,y ; 4   59
        sta.z pfEarlyRegister   ; 3   62  >=60
        lda pfPegs + pfColumnPF1,y ; 4   66
        ldy pfNextShade0        ; 3   69
        sta PF1                 ; 3   72  >=71
        lda pfNextPixels1       ; 3   75
        sta GRP1                ; 3    2  ---------- row 0: the pegs; lane 0 gets a new window
        stx COLUPF              ; 3    5
        sty COLUP0              ; 3    8
        lda pfNextShade1        ; 3   11
        sta COLUP1              ; 3   14
        lda pfNextBackground    ; 3   17
        sta pfFifthRegister     ; 3   20  <=22
        IF !pfMirrored
        ldy pfBand              ; 3   23
        lda pfPegs + pfColumnPF2,y ; 4   27
        sta PF2                 ; 3   30  <=38
        ENDIF
        ldy #0
        lda (pfPixels0),y
        sta GRP0
        lda (pfShade0),y
        sta pfNextShade0
        pfMeasure 0
        pfAimLane 0
        IF pfMirrors
        sty pfFrame0
        ENDIF
        ldy pfDistance          ; by now it is the row's second line
        cpy #pfLaneRows + 1
        ldy #1
        lda (pfShade1),y
        sta pfNextShade1
        lda (pfPixels1),y
        ldy pfNextShade1
        sta WSYNC               ; ---------- row 1: lane 0 may move
        sta GRP1                ; 3    3  <=22
        sty COLUP1              ; 3    6  <=22
        bcs pfMoveLane0         ; 2/3  8
        pfSamePage pfMoveLane0
        lda pfNextShade0        ; 3   11
        sta COLUP0              ; 3   14  <=22
        pfFollowLink 0
        IF pfMirrors
        ldy pfFrame0
        ENDIF
        lda #pfStayPut
        jmp pfLane0Placed
pfMoveLane0
        lda pfX,x               ; 4   13
        ldy pfFrame0            ; 3   16
        pfPosition RESP0
pfLane0Placed
        sta WSYNC               ; ---------- its second line
        pfFineMotion            ; 10  10
        sta HMP0                ; 3   13
        IF pfMirrors
        sty pfMirrorRegister
        ELSE
        pfSleep 3
        ENDIF                   ; 3   16
        ldy #3                  ; 2   18
        lda (pfPixels0),y       ; 5   23
        sta GRP0                ; 3   26
        lda (pfShade0),y        ; 5   31
        sta pfNextShade0        ; 3   34
        pfMeasure 1             ; 25  59
        cmp #pfLaneRows + 1     ; 2   61
        ldy #0                  ; 2   63
        lda (pfPixels1),y       ; 5   68
        ldy pfNextShade0        ; 3   71
        sta HMOVE               ; 3   74  this late, it leaves no bar
        nop                     ; 2    0  ---------- row 2: lane 1 may move
        sta GRP1                ; 3    3  <=22
        sty COLUP0              ; 3    6  <=22
        bcs pfMoveLane1         ; 2/3  8
        pfSamePage pfMoveLane1
        ldy #0                  ; 2   10
        lda (pfShade1),y        ; 5   15
        sta COLUP1              ; 3   18  <=22
        pfFollowLink 1
        lda #pfStayPut
        jmp pfLane1Placed
pfMoveLane1
        lda pfX,x               ; 4   13
        pfSleep 3               ; 3   16
        pfPosition RESP1
pfLane1Placed
        sta WSYNC               ; ---------- its second line: lane 1 gets a new window
        pfFineMotion            ; 10  10
        sta HMP1                ; 3   13
        lda #pfNoMotion         ; 2   15
        sta HMP0                ; 3   18
        lda pfDistance          ; 3   21
        pfAimLane 1
        pfSleep 35 - pfAimCycles ; 35  56
        ldy #2                  ; 2   58
        lda (pfPixels0),y       ; 5   63
        sta GRP0                ; 3   66
        lda (pfShade0),y        ; 5   71
        sta HMOVE               ; 3   74
        iny                     ; 2    0  ---------- row 3
        sta COLUP0              ; 3    3  <=22
        lda (pfPixels1),y       ; 5    8
        sta GRP1                ; 3   11  <=22
        lda (pfShade1),y        ; 5   16
        sta COLUP1              ; 3   19  <=22
        jmp pfNextBand          ; 3   22
