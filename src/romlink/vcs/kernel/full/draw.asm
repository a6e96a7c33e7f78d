; Starts the field. Above it lies one more cell, all black, in which the first body's gap may begin.
; Columns: cost, then the cycle reached.

pfLeadLines     = 9 + pfSlotCount
pfDrawReturn    = 21

        ON draw
; Out:      on the line below the field, with playfield and players blank
; Clobbers: A, X, Y, pfScratch
pfDraw  lda #0
        sta WSYNC               ; ----------
        sta COLUBK
        sta COLUPF
        sta GRP0
        sta GRP1
        sta CTRLPF
        pfClearHostObjects 1
        ldx #$FF
        stx VDELP0
        stx pfSaved
        IF pfHasShading && !pfDims
        lda #>pfShades
        sta pfShade + 1
        ENDIF
        IF pfExported && pfDims
        lda pfBodyColors + 1
        sta pfShade + 1
        ENDIF
        ldx #pfLastSlot
        stx pfSlot

; The first body is the one on screen whose last row is highest. pfSaved becomes that row, counted
; from the top, and stays negative if there is none.
pfFindFirst
        sta WSYNC               ; ---------- a line for each slot
        HOOK dimSlot
        ldy pfTurn,x
        lda pfY,x
        clc
        adc pfFrameTops,y
        bpl pfNotFirst          ; below the field, or far above it
        sta pfTop
        lda pfFrameSizes,y
        lsr
        adc pfTop
        clc
        adc #pfRows - 1
        cmp pfSaved
        bcs pfNotFirst
        sta pfSaved
        stx pfSlot
pfNotFirst
        txa
        sec
        sbc #pfSlotSize
        tax
        bcs pfFindFirst

        sta WSYNC               ; ---------- row 0 of the black cell
        ldx #pfRows / 4         ; 2    2
        pfFindTop               ; 25  27
        pfSleep 12              ; 12  39
        clc                     ; 2   41
        adc #pfRows             ; 2   43
        sta pfPixels            ; 3   46
        lda pfSaved             ; 3   49
        eor #$FF                ; 2   51
        and.w pfPixels          ; 4   55
        bmi pfCutAtTop          ; 2/3 57
        pfSamePage pfCutAtTop
        jmp pfWaitRow0          ; 3   60

; The body starts above the field, so it is taken up here, with fewer rows.
pfCutAtTop                      ;     58
        lda pfSaved             ; 3   61
        asl                     ; 2   63
        adc #2                  ; 2   65
        sta pfTop               ; 3   68  the bytes to be drawn
        pfSleep 6               ; 6   74
        jsr pfPosition          ;     69  ---------- row 1, second line
        nop                     ; 2   71
        sta HMOVE               ; 3   74
        pfTakeFrame             ; 10   8  ---------- row 2
        pfTakeSlot              ; 9   17
        pfTakeColor             ; 16  33
        pfTakeLow               ; 7   40
        pfTakeHigh              ; 7   47
        lda pfTop               ; 3   50
        sta pfSaved             ; 3   53
        pfFetchColors           ; 25   2  ---------- second line
        pfFindTop               ; 25  27  too few rows may be left for the body's loop to do it
        sta WSYNC               ; ---------- row 3
        ldy pfSaved             ; 3    3
        pfSleep 5               ; 5    8
        jmp pfBodyRow3          ; 3   11
