; The gaps, one for each row of a cell that can be the last of a body or a wait. Each enters on that
; row's first line. Three blank rows follow, the last of them in the body's loop, which loads the
; body's first row. None reaches the field's bottom: pfCellTops matches no body in the last cell.
;
; pfPosition needs a row that is not a cell's first, and the line before it. An HMOVE that ends on
; cycle 74 leaves no bar. Columns: cost, then the cycle reached.

        ON draw
pfGap0                          ;     72
        nop                     ; 2   74
        jsr pfPosition          ;     69  ---------- row 1, second line
        txa                     ; 2   71
        sta HMOVE               ; 3   74
        tay                     ; 2    0  ---------- row 2
        pfFetchPegs             ; 13  13
        pfLine                  ; 42  55
        pfFetchBackground       ; 8   63
        pfTakeFrame             ; 10  73
        pfTakeSlot              ; 9    6  ---------- second line
        pfLineStart             ; 14  20
        pfLineMiddle            ; 21  41
        pfTakeColor             ; 16  57
        pfWrite pfRight2, PF2   ; 7   64  <=64
        pfTakeLow               ; 7   71
        pfTakeHigh              ; 7    2  ---------- row 3
        pfTakeSize              ; 6    8
        jmp pfBodyRow3          ; 3   11

        ON draw
pfGap1                          ;     74
        jsr pfPosition          ;     69  ---------- row 2, second line
        nop                     ; 2   71
        sta HMOVE               ; 3   74
        pfTakeFrame             ; 10   8  ---------- row 3
        pfLine                  ; 42  50
        pfTakeSlot              ; 9   59
        pfTakeColor             ; 16  75
        pfTakeLow               ; 7    6  ---------- second line
        pfTakeHigh              ; 7   13
        pfLine                  ; 42  55
        pfTakeSize              ; 6   61
        dex                     ; 2   63
        pfLineStart             ; 14   1  ---------- row 0
        pfShowColors            ; 12  13  <=22
        pfSleep 9               ; 9   22
        jmp pfBodyRow0          ; 3   25

        ON draw
pfGap2                          ;     74
        jsr pfPosition          ;     69  ---------- row 3, second line
        dex                     ; 2   71
        sta HMOVE               ; 3   74
        pfShowColors            ; 12  10  ---------- row 0
        pfLine                  ; 42  52
        pfTakeFrame             ; 10  62
        pfTakeSlot              ; 9   71
        pfTakeColor             ; 16  11  ---------- second line
        pfLine                  ; 42  53
        pfTakeLow               ; 7   60
        pfTakeHigh              ; 7   67
        pfTakeSize              ; 6   73
        pfSleep 11              ; 11   8  ---------- row 1
        jmp pfBodyRow1          ; 3   11

; Row 0 comes before the players can be moved, so most of the body is taken up first.
        ON draw
pfGap3                          ;     74
        pfTakeFrame             ; 10   8  ---------- second line
        sty pfTop               ; 3   11  the slot, for pfPositionSlot
        pfLine                  ; 42  53
        dex                     ; 2   55
        pfLineStart             ; 14  69
        lda #0                  ; 2   71
        sta GRP0                ; 3   74
        sta GRP1                ; 3    1  ---------- row 0
        pfShowColors            ; 12  13  <=22
        pfTakeSlot              ; 9   22
        pfLineRest              ; 28  50
        pfTakeColor             ; 16  66
        pfTakeLow               ; 7   73
        ldy.w pfTop             ; 4    1  ---------- second line
        jsr pfPositionSlot      ;     69  ---------- row 1, second line
        nop                     ; 2   71
        sta HMOVE               ; 3   74
        pfTakeHigh              ; 7    5  ---------- row 2
        pfTakeSize              ; 6   11
        pfLine                  ; 42  53
        dey                     ; 2   55
        jmp pfBodyRow2          ; 3   58
