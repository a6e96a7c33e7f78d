; The two-lane kernel above and below the field. Columns: cost, then the cycle reached.
;
; Above the field hangs a curtain of black playfield. Behind it each player is put on the highest
; body of its lane, which may already be partly in view.

pfLeadLines     = 11 + 2 * pfMostHidden
pfDrawReturn    = 27
pfHighestY      = 257 - pfRows - pfLaneEnd ; the pfY of a body with one row in view

        MAC pfLoadShadePage
        IF pfDims
        lda pfBodyColors + 1
        ELSE
        lda #>pfShades
        ENDIF
        ENDM

        ON draw
; Out:      on the line below the field, with playfield and players blank
; Clobbers: A, X, Y, pfScratch
pfDraw  lda #0
        pfHangCurtain           ;     20
        pfClearHostObjects 0
        lda #pfKey              ; if it reflects the players, the frames are stored reflected
        sta REFP0
        sta REFP1
        lda #pfMirrored
        sta CTRLPF
        ldx #1
        stx VDELP0
        stx pfBand              ; the lane, for now

pfStartLane
        ldy pfTopSlots,x
        IF pfMostHidden
        lda #pfMostHidden
        sta pfDistance
pfSkipHidden
        sta WSYNC               ; ---------- a line for each body that may be above the field
        lda pfY,y
        cmp #pfHighestY
        bcs pfInView
        pfLoadLink y
pfInView
        dec pfDistance
        bne pfSkipHidden
        ENDIF
        sta WSYNC               ; ---------- position the player
        sty pfSlot0             ; 3    3
        lda pfX,y               ; 4    7
        sec                     ; 2    9
        pfSleep 6               ; 6   15  this strobe takes four
pfStartPosition
        sbc #15                 ; 2   17
        bcs pfStartPosition           ; 2/3 19
        pfSamePage pfStartPosition
        sta RESP0,x             ; 4   23, 28 ... 73
        sta WSYNC               ; ---------- aim at its body, in lane 0's variables
        pfFineMotion
        sta HMP0,x
        IF !pfHasShading
        lda pfColor,y
        IF pfDims
        tay
        lda (pfBodyColors),y
        ENDIF
        sta COLUP0,x
        ENDIF
        txa
        eor #1
        adc #pfRows + pfLaneEnd + 2 ; what pfMeasure adds in the band above
        ldx pfSlot0
        pfFinishMeasure
        pfAimLane 0
        sta WSYNC               ; ---------- finish them
        IF pfMirrors
        ldx pfBand
        sty pfMirrorRegister,x
        ldx pfSlot0
        ENDIF
        IF !pfTurns
        lda #>pfFrames0
        sta pfPixels0 + 1
        ENDIF
        IF pfHasShading
        pfLoadShadePage
        sta pfShade0 + 1
        ENDIF
        pfFollowLink 0
        dec pfBand
        bmi pfLanesStarted
        sta WSYNC               ; ---------- they were lane 1's
pfByte  SET 0
        REPEAT pfBand - pfSlot1
        lda pfSlot0 + pfByte
        sta pfSlot1 + pfByte
pfByte  SET pfByte + 1
        REPEND
        ldx #0
        jmp pfStartLane

pfLanesStarted
        sta WSYNC               ; ---------- move both players
        lda #pfRows             ; 2    2
        sta pfBand              ; 3    5
        IF pfHasGradient
        pfSleep 66              ; 66  71
        ELSE
        pfLoadBackground
        sta COLUBK
        pfSleep 61 - pfHasEffects ; 66  71
        ENDIF
        sta HMOVE               ; 3   74
        jmp pfNextBand

pfBottom
        sta WSYNC               ; ---------- the last line
        pfBlankField            ;     12
        IFHOOKED strip
        sty COLUBK
        ELSE
        sta COLUBK
        ENDIF
        sta REFP0
        sta REFP1
        rts

        IF pfHasShading
        HOOK shadedBands
        ELSE
        HOOK flatBands
        ENDIF
