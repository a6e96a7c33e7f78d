; Moves the players while the playfield is being written.
;
; RESP0 is strobed on cycle 20, 25 ... 70, as pfX / 15 is 0 to 10, and RESP1 three cycles later.
; The playfield's right half is written around them, in one of six orders. Each subtracts 15s from
; pfX until it is -15 to -1, and that chooses the fine motion.
; Columns: cost, then the cycle reached. "<=N" and ">=N" are deadlines.

        MAC pfWriteByY          ; 7; table, register
        ldy {1},x
        sty {2}
        ENDM

        MAC pfCountFifteens     ; 4, and 5 more for each
        sbc #15
        bcs . - 2
        pfSamePage . - 4
        ENDM

        ON draw
; In:       a row's second line; at pfPositionSlot, Y = the slot
; Out:      two lines later, on cycle 69, with the players blank; HMOVE is to follow. Y = pfSaved
; Clobbers: A
pfPosition                      ;      4
        ldy pfSlot              ; 3    7
pfPositionSlot
        pfLine                  ; 42  49
        lda pfX,y               ; 4   53
        pfWriteByY pfLeft0, PF0 ; 7   60  >=54
        pfWriteByY pfLeft1, PF1 ; 7   67  >=65
        ldy #0                  ; 2   69
        sty GRP0                ; 3   72
        sty.w GRP1              ; 4    0  ---------- the line of the strobes
        pfWriteByY pfLeft2, PF2 ; 7    7
        cmp #15                 ; 2    9
        bcc pfStrobeAt20        ; 2/3 11
        pfSamePage pfStrobeAt20
        cmp #60                 ; 2   13
        bcs pfStrobeFrom40      ; 2/3 15
        pfSamePage pfStrobeFrom40
        sbc #14                 ; 2   17  15, as the carry is clear
        pfCountFifteens         ; 4   21
        sta.w RESP0             ; 4   25  or 30, or 35
        sta RESP1               ; 3   28
pfAfterEarlyStrobe
        pfWriteByY pfRight0, PF0 ; 7  35  to 45
        pfWriteByY pfRight1, PF1 ; 7  42  to 52
pfAfterRight1
        ldy pfRight2,x          ; 4   46
pfWriteRight2
        sty PF2                 ; 3   49  to 61
        jmp pfSetFineMotion

pfStrobeAt20                    ;     12
        sbc #29                 ; 2   14  this strobe has fine motions of its own
        pfSleep 3               ; 3   17
        sta RESP0               ; 3   20
        sta RESP1               ; 3   23
        nop                     ; 2   25
        jmp pfAfterEarlyStrobe  ; 3   28

pfStrobeFrom40                  ;     16
        sbc #59                 ; 2   18  the next subtraction makes it 60
        cmp #31                 ; 2   20
        bcs pfStrobeFrom50      ; 2/3 22
        pfSamePage pfStrobeFrom50
        pfWriteByY pfRight0, PF0 ; 7  29  >=28
        ldy pfRight1,x          ; 4   33
        pfCountFifteens         ; 4   37
        sta RESP0               ; 3   40  or 45
        sta RESP1               ; 3   43
        sty PF1                 ; 3   46  or 51
        jmp pfAfterRight1

pfStrobeAt50                    ;     47
        sta RESP0               ; 3   50
        sta RESP1               ; 3   53
        jmp pfWriteRight2

pfStrobeAt55                    ;     51
        sta.w RESP0             ; 4   55
        sta RESP1               ; 3   58
        jmp pfWriteRight2       ; 3   61  PF2 on 64

pfStrobeFrom50                  ;     23
        pfWriteByY pfRight0, PF0 ; 7  30
        ldy pfRight1,x          ; 4   34
        sty.w PF1               ; 4   38  >=38
        ldy pfRight2,x          ; 4   42
        sbc #46                 ; 2   44
        bcc pfStrobeAt50        ; 2/3 46
        pfSamePage pfStrobeAt50
        sbc #15                 ; 2   48
        bcc pfStrobeAt55        ; 2/3 50
        pfSamePage pfStrobeAt55
        sty PF2                 ; 3   53
        pfCountFifteens         ; 4   57
        sta RESP0               ; 3   60  or 65, or 70
        sta RESP1               ; 3   63

pfSetFineMotion
        sta WSYNC               ; ---------- the line of the HMOVE
        eor #$FF                ; 2    2
        tay                     ; 2    4
        lda pfLeftMotions,y     ; 4    8
        sta HMP0                ; 3   11
        pfLine                  ; 42  53
        lda pfRightMotions,y    ; 4   57
        sta HMP1                ; 3   60
        ldy pfSaved             ; 3   63
        rts                     ; 6   69
