; The steps that the two-lane kernel's loops are made of. docs/two-lanes.md has its plan.
;
; A band is one row of pegs: four rows, or eight scanlines. Lane 0 can move to its next body on a
; band's row 1, and lane 1 on row 2. A lane's window is the four rows after that one, and the lane's
; pointer is set once for each window. Frames are stored from the bottom up, between blank rows, and
; Y counts a window's rows from 3 down to 0, so no row needs a test.
;
; A body's distance is the rows from its lane's move down to its own end. With H for pfLaneRows:
;
;     H + 1 to H + 4   it starts in this window, so the player moves to it
;     1 to 4           it ends before the next move, so the lane goes on to the next body
;     0                the window is blank; any distance above H + 4 is made 0

pfStayPut       = $FF           ; makes pfFineMotion write pfNoMotion
pfNoMotion      = $80           ; under a late HMOVE

; With pfMirrors, a frame's number is written to REFPx, so its bit 3 says whether it is stored
; reflected. A key that reflects every frame sends those writes where they do nothing.
        IF pfKey & 8
pfMirrorRegister = HMCLR + 2
        ELSE
pfMirrorRegister = REFP0
        ENDIF

        MAC pfSleep             ; for {1} cycles, which must not be 1; from 11 on it clobbers Y
pfCycles SET {1}
        IF pfCycles >= 11
pfLaps  SET [pfCycles - 1] / 5 - [[pfCycles - 1] % 5 == 1]
pfCycles SET pfCycles - 5 * pfLaps - 1
        ldy #pfLaps
        dey
        bne . - 1
        pfSamePage . - 3
        ENDIF
        IF pfCycles & 1
        bit pfBand
pfCycles SET pfCycles - 3
        ENDIF
        REPEAT pfCycles / 2
        nop
        REPEND
        ENDM

; Out:      X = lane {1}'s slot, A = pfDistance = its body's distance; 25 cycles
        MAC pfMeasure
        ldx pfSlot{1}
        lda pfBand
        clc
        adc #pfLaneEnd + 3 - {1}
        pfFinishMeasure
        ENDM

        MAC pfFinishMeasure
        adc pfY,x
        cmp #pfLaneRows + 5
        bcc . + 2               ; so that both ways take six cycles
        bcc . + 4
        pfSamePage . + 2
        lda #0
        sta pfDistance
        ENDM

; Sets lane {1}'s pointers for a window.
; In:       X = slot, A = pfDistance; for lane 1, the carry clear
; Out:      Y = its frame, if bodies turn
pfAimCycles     = 5 + 13 * pfTurns + pfHasShading * [12 + 2 * pfTurns] + 3 * pfMirrors ; of lane 1
        MAC pfAimLane
        IF {1} == 0
        clc
        ENDIF
        IF pfTurns
        ldy pfTurn,x
        ENDIF
        IF pfHasShading
        adc pfColor,x
        IF pfTurns
        adc pfFrameShades,y
        sta pfShade{1}
        ELSE
        IF pfDims
        adc #pfFrameShade
        ELSE
        adc #<[pfShades + pfFrameShade]
        ENDIF
        sta pfShade{1}
        ENDIF
        lda pfDistance
        ENDIF
        IF pfTurns
        adc pfFrameLows,y
        sta pfPixels{1}
        lda pfFrameHighs,y
        sta pfPixels{1} + 1
        ELSE
        adc #<pfFrames0
        sta pfPixels{1}
        ENDIF
        IF pfMirrors && {1} == 1
        sty pfMirrorRegister + 1
        ENDIF
        ENDM

; If lane {1}'s body ends before its next move, takes the one below it.
; In:       X = slot
; Clobbers: A, Y
        MAC pfFollowLink
        ldy pfDistance
        dey
        cpy #4
        bcs .stay
        pfLoadLink x
        lda pfY,y
        sec
        sbc pfY,x
        cmp #pfLaneRows + 4
        bcc .stay               ; a stale link, to a body whose first rows may have passed
        sty pfSlot{1}
.stay
        ENDM

; Strobes {1} on cycle 23, 28 ... 73, if the strobe of three cycles is entered on cycle 16.
; In:       A = a pfX, carry set
; Out:      A for pfFineMotion
        MAC pfPosition
        sbc #15
        bcs . - 2
        pfSamePage . - 4
        sta {1}
        ENDM

        MAC pfFineMotion        ; A = 0 to 14 pixels left; 10 cycles; clears the carry
        eor #$17
        asl
        asl
        asl
        asl
        ENDM

        MAC pfLoadBackground    ; without a gradient; a cycle more with effects
        IF pfHasEffects
        lda pfFlatBackground
        ELSE
        lda #pfBackground
        ENDIF
        ENDM

; In:       X = pfBand
; Out:      A = the band's peg colour, and its background in pfNextBackground
; Clobbers: Y
        IF pfHasEffects
pfFetchCycles   = 14 + 8 * pfHasGradient
        ELSE
pfFetchCycles   = 4 + 15 * pfHasGradient
        ENDIF
        MAC pfFetchColors
        IF pfHasEffects
        ldy pfPegs + pfColumnColor,x
        IF pfHasGradient
        lda (pfRowBackgrounds),y
        sta pfNextBackground
        ENDIF
        pfLoadPegColor
        ELSE
        IF pfHasGradient
        txa
        lsr
        lsr
        tay
        lda pfBackgrounds,y
        sta pfNextBackground
        ENDIF
        lda pfPegs + pfColumnColor,x
        ENDIF
        ENDM

; The two lanes' variables are laid out alike, so that pfDraw can copy one to the other.
        MAC pfLaneVars
        pfVar pfSlot{1}, 1      ; of its body, or of the next one down
        pfVar pfPixels{1}, 2
        IF pfHasShading
        pfVar pfShade{1}, 2
        ENDIF
        ENDM

        ON scratch
        pfLaneVars 0
        IF !pfHasShading
        pfVar pfDistance, 1
        ENDIF
        IF pfHasEffects
        pfKernelColorVars 0
        ENDIF

        ON leafScratch
        pfLaneVars 1
        pfVar pfBand, 1         ; 4 * its number from the bottom, which indexes pfPegs
        IF pfHasShading
        pfVar pfDistance, 1
        pfVar pfNextPixels1, 1
        pfVar pfNextShade0, 1
        pfVar pfNextShade1, 1
        ENDIF
pfNextBackground = pfDistance   ; which is free between two bands
