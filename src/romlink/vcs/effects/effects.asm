; Effects: before each frame, points the kernel at ROM tables that hold that frame's colours.
;
; The show is a list of steps (steps.h). What a step has is in columns: tables by step, or constants
; where all steps agree. A level is a brightness: 0 is black, 8 is full, and a pulse goes above that.

EFFECT_FULL     = 8
EFFECT_PULSE    = 6             ; frames

        MAC pfByStep            ; instruction, column; X = pfStep
        IF {2}Varies
        {1} {2},x
        ELSE
        {1} #{2}
        ENDIF
        ENDM

; What the kernel reads.
        MAC pfColorVars
        pfVar pfRowPegs, 2
        IF pfHasRowBackgrounds
        pfVar pfRowBackgrounds, 2
        ELSE
        pfVar pfFlatBackground, 1
        ENDIF
        ENDM

; Ends a kernel's scratch. An export must keep these until pfDraw, so it has them elsewhere.
        MAC pfKernelColorVars   ; a pointer of the kernel's that is free until then, or 0
        IF !pfExported
        IF pfDims
        IF {1}
pfBodyColors = {1}
        ELSE
        pfVar pfBodyColors, 2
        ENDIF
        ENDIF
        pfColorVars
        ENDIF
        ENDM

        MAC pfLoadLevel         ; column
        pfByStep lda, {1}
        IF pfExported
        cmp pfBrightness
        bcc . + 4
        lda pfBrightness
        ENDIF
        ENDM

; In:       A = the low byte, Y = its place in the list
        MAC pfSetPointer        ; pointer, list
        sta {1}
        IF {2}IsPaged
        lda {2}Highs,y
        ELSE
        lda #>{2}0
        ENDIF
        sta {1} + 1
        ENDM

; In:       A = the flat level
        MAC pfAimBodies
        lsr
        tay
        lda pfBodyLows,y
        pfSetPointer pfBodyColors, pfBody
        ENDM

; A kernel that adds pfBodyColors to its slots for pfDraw takes it off again before the next update.
; Out:      pfBodyColors as it was; clobbers A, X, Y
        MAC pfRecallBodyColors
        IF !pfExported
        ldx pfStep
        pfByStep lda, pfStepFlatLevel
        pfAimBodies
        ENDIF
        ENDM

; In:       A = a level
; Out:      Y = the place of the layer's colours at that level
        MAC pfFindColors        ; layer
        IF {1}ListVaries
        clc
        adc {1}List,x
        ELSE
        IF {1}List
        clc
        adc #{1}List
        ENDIF
        ENDIF
        tay
        ENDM

; Out:      pfShift = the rows by which the layer's colours have moved
        MAC pfFindShift         ; layer
        IF {1}Moves
        lda pfStepAge
        clc
        pfByStep adc, {1}Time
        sec
.wrap   pfByStep sbc, {1}Period
        bcs .wrap
        pfByStep adc, {1}Period
        pfByStep ldy, {1}Base   ; less one
.count  iny
        pfByStep sbc, {1}Every
        bcs .count
        sty pfShift
        ENDIF
        ENDM

; In:       A = a level
        MAC pfAimRows           ; pointer, layer
        pfFindColors {2}
        lda {2}Lows,y
        IF {2}Moves
        clc
        adc pfShift
        ENDIF
        pfSetPointer {1}, {2}
        ENDM

        MAC pfLoadRowLevel
        IF pfWipes
        pfLoadLevel pfStepLevel
        ELSE
        lda pfFlatLevel
        ENDIF
        ENDM

; Out:      A = the full level, with this frame's pulse
        MAC pfLoadPulse
        lda pfBeatLows,x
        sta pfBeat
        lda pfBeatHighs,x
        sta pfBeat + 1
        lda pfStepAge
        clc
        pfByStep adc, pfBeatAge
        ldy #$FF
        sec
.next   iny
        sbc (pfBeat),y
        bcs .next
        adc (pfBeat),y          ; frames since the latest beat
        ldy #EFFECT_FULL
        cmp #EFFECT_PULSE
        bcs .found
        iny
        cmp #EFFECT_PULSE / 2
        bcs .found
        iny
.found  tya
        ENDM

; Out:      pfFlatLevel, and what the kernel reads of the background and the pegs
        MAC pfAimLayers         ; the column of flat levels
        ldx pfStep
        pfLoadLevel {1}
        sta pfFlatLevel

        pfFindShift pfGround
        IF pfPulses
        lda pfFlatLevel
        cmp #EFFECT_FULL
        bcc .dimmed
        pfLoadPulse
        bne .ground
        ENDIF
.dimmed
        IF pfHasRowBackgrounds
        pfLoadRowLevel
.ground pfAimRows pfRowBackgrounds, pfGround
        ELSE
        lda pfFlatLevel
.ground pfFindColors pfGround
        lda pfGroundColors,y
        sta pfFlatBackground
        ENDIF

        pfFindShift pfPeg
        pfLoadRowLevel
        pfAimRows pfRowPegs, pfPeg
        ENDM

        IF pfExported || pfFarLayers
        pfNeedStack 4
        ENDIF

        ON ram
        pfVar pfStep, 1
        pfVar pfStepAge, 1
        IF pfExported
        pfVar pfBrightness, 1   ; the host's limit on every level
        pfVar pfBodyColors, 2
        pfColorVars
        ENDIF

        ON scratch              ; the first of the kernel's, which it has not begun to use
        pfVar pfFlatLevel, 1
        pfVar pfShift, 1
        pfVar pfBeat, 2

        ON start
        dec pfStepAge
        IF pfExported
        lda #EFFECT_FULL
        sta pfBrightness
        ENDIF

        ON overscan
        jsr pfCountStep
        IF pfExported
        pfTakeHitRow
        jsr pfAimColors
        ENDIF

        ON afterSync
        pfTakeHitRow

        ON blank                ; the last piece there, since what it leaves in scratch must last
        IF pfFarLayers
        pfCall pfAimFarLayers
        ENDIF

        ON far
        IF pfFarLayers
pfAimFarLayers
        pfAimLayers pfFarFlatLevel
        rts
        ENDIF

        ON beforeDraw
        jsr pfAimColors

        ON code
; Clobbers: A, X
pfCountStep SUBROUTINE
        ldx pfStep
        inc pfStepAge
        lda pfStepAge
        pfByStep eor, pfStepFrames
        bne .done
        sta pfStepAge
        cpx #pfLastStep
        IF pfEnds
        beq .done
        inc pfStep
        ELSE
        beq .set
        inx
        txa
.set    sta pfStep
        ENDIF
.done   rts

        ON code
; Clobbers: A, X, Y, pfScratch
pfAimColors SUBROUTINE
        IF !pfFarLayers
        pfAimLayers pfStepFlatLevel
        ENDIF
        IF pfFlashesHits
        pfAimFlash
        ENDIF
        IF pfDims
        lda pfFlatLevel
        pfAimBodies
        HOOK dimBodies
        ENDIF
        rts
