; Draws the field: two scanlines to a row, and both players side by side for each body in turn.
;
; Rows are numbered upwards from the bottom one. The row above a body is its gap row, which moves
; the players there. Above the field hangs a curtain of black playfield, so the top edge needs no
; code of its own. Columns: cost, then the cycle reached. "<=N" and ">=N" are deadlines.

pfLeadLines     = 5 + pfSlotCount
pfDrawReturn    = 21

        MAC pfRowVars
        pfVar pfRow, 1
        pfVar pfLastByte, 1     ; into pfPixels, of the body's first row on screen
        pfVar pfPlace, 1        ; its pfX
        IF pfHasEffects
        pfVar pfPegColor, 1     ; of the next row
        ENDIF
        ENDM

        ON scratch
        pfVar pfPixels, 2       ; the frame's rows from the bottom up, right half first
        pfVar pfSlot, 1         ; of the next body down
        IF pfExported || !pfTightRam
        pfRowVars
        ENDIF
        IF pfHasEffects
        pfKernelColorVars 0
        ENDIF
        IF pfSharesPegs
        pfVar pfPegBits, 1      ; which of the maps in the tables is this part's
        ENDIF

        ON leafScratch
        IF !pfExported && pfTightRam
        pfRowVars
        ENDIF

        ON draw
; Out:      on the line below the field, with playfield and players blank
; Clobbers: A, X, Y, pfScratch
pfDraw  lda #0
        pfHangCurtain           ;     20
        stx pfLastByte          ; 3   23
        IF pfHasEffects
        ldx pfFlatBackground
        ELSE
        ldx #pfBackground
        ENDIF
        stx COLUBK
        ldx #pfMirrored
        stx CTRLPF
        ldx #1
        stx VDELP0
        ldx #pfRows
        stx pfRow               ;     43  or 44
        pfClearHostObjects 1
        ldx #pfLastSlot
        stx pfSlot              ;     48  to 73

; The first body is the one on screen whose last row is highest.
pfFindFirst
        sta WSYNC               ; ---------- a line for each slot
        ldy pfTurn,x
        lda pfY,x
        clc
        adc pfFrameTops,y
        bpl pfNotFirst          ; below the field, or far above it
        sta pfPlace
        lda pfFrameEnds,y
        lsr
        adc pfPlace
        clc
        adc #pfRows - 1         ; that row, counted from the top
        cmp pfLastByte
        bcs pfNotFirst
        sta pfLastByte
        stx pfSlot
pfNotFirst
        txa
        sec
        sbc #pfSlotSize
        tax
        bcs pfFindFirst

        sta WSYNC               ; ---------- three lines before the last one of the curtain
        ldx pfSlot
        ldy pfTurn,x
        lda pfLastByte
        bmi pfNoBodyYet
        asl
        cmp pfFrameEnds,y
        bcs pfNoBodyYet         ; its gap row is inside the field
        ora #1
        sec
        bcs pfGapRow

        IF pfHasEffects
        HOOK effectRows
        ELSE
pfNoBodyYet = pfBlankRow
pfBottom
        pfLeaveField

pfBlankRow
        ldy #0
; In:       Y = bytes of the body that are still to be drawn
pfNextRow
        sta WSYNC               ; ---------- a row's second line: get the next row ready
        lda pfRow
        and #$FC                ; four rows to a peg, four bytes to a row of pegs
        tax
        pfFetchPixels
        sta WSYNC               ; ---------- a row's first line
pfShowRow                       ;      1  after a gap row, or 0
        sta GRP1                ; 3    4  <=22
        lda pfPegs + pfColumnColor,x ; 4    8
        sta COLUPF              ; 3   11  <=22
        pfShowPegs              ; 21  32
        pfEndRow                ; 40  72

; The gap row's first line has time for one playfield register only, so the other two are written
; on the line before, once the beam has passed them. Which they are depends on the mirroring.
; In:       X = slot, Y = its frame, A = pfLastByte, carry set
pfGapRow
        sta WSYNC               ; ---------- the line before
        sta pfLastByte          ; 3    3
        lda pfFrameLows,y       ; 4    7
        sta pfPixels            ; 3   10
        lda pfFrameHighs,y      ; 4   14
        sta pfPixels + 1        ; 3   17
        lda pfX,x               ; 4   21
        sta pfPlace             ; 3   24
        txa                     ; 2   26
        sbc #pfSlotSize         ; 2   28
        pfEvenSkip
        lda #pfLastSlot         ; 6   34
        sta pfSlot              ; 3   37
        lda pfRow               ; 3   40
        and #$FC                ; 2   42
        tax                     ; 2   44
        dec pfRow               ; 5   49
        ldy pfPegs + pfLateColumn,x  ; 4   53
        lda pfPegs + pfEarlyColumn,x ; 4   57
        sta.z pfEarlyRegister   ; 3   60  >=60
        lda pfPegs + pfColumnPF1,x ; 4   64
        sec                     ; 2   66
        nop                     ; 2   68
        sta PF1                 ; 3   71  >=71
        lda pfPegs + pfColumnColor,x ; 4   75
        sty.z pfLateRegister    ; 3    2  ---------- the gap row's first line
        sta COLUPF              ; 3    5
        lda #0                  ; 2    7
        sta GRP1                ; 3   10
        lda pfPlace             ; 3   13
pfPositionLoop
        sbc #15                 ; 2   15
        bcs pfPositionLoop      ; 2/3 17
        pfSamePage pfPositionLoop
        sta RESP0               ; 3   20, 25 ... 70
        sta RESP1               ; 3   23, 28 ... 73
        sta WSYNC               ; ---------- its second line
        pfMoveRightPlayer       ; 15  15
        ldy pfPlace             ; 3   18
        cpy #15                 ; 2   20
        pfEvenSkip
        adc #$60                ; 6   26  a strobe during blanking lands six too far right
        adc #$F0                ; 2   28
        sta HMP0                ; 3   31
        ldx pfSlot              ; 3   34
        lda pfNextColor,x       ; 4   38
        sta COLUP0              ; 3   41
        sta COLUP1              ; 3   44
        lda pfRow               ; 3   47
        and #$FC                ; 2   49
        tax                     ; 2   51
        ldy pfLastByte          ; 3   54
        lda (pfPixels),y        ; 5   59
        eor #pfKey              ; 2   61
        sta GRP0                ; 3   64
        dey                     ; 2   66
        lda (pfPixels),y        ; 5   71
        sta HMOVE               ; 3   74  this late, it leaves no bar
        jmp pfShowRow           ; 3    1
        ENDIF
