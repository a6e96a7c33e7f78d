; The full kernel's variables, and the steps that its timed code is made of.
;
; Every scanline writes the playfield six times, which leaves 34 cycles for all else. So the code
; is unrolled over the four rows of a cell, numbered 0 to 3 from the top, and each step has its own
; place. X is the cell, counted upwards from the bottom one.
;
;     rows.asm      the rows of a body, and those of the wait for the next one
;     gaps.asm      from the last row of either to a body's first one, with three rows between
;     position.asm  the part of a gap that moves the players
;     draw.asm      the lines above the field

        ON scratch
        pfVar pfShade, 2        ; the rows' colours, at the right halves' offsets; if flat, the colour
        pfVar pfSlot, 1         ; of the next body down
        IF pfTightRam
pfSaved = pfHit                 ; which has been heard by now
        ELSE
        pfVar pfSaved, 1
        pfVar pfTop, 1          ; the next body's first row, from the field's bottom edge
        pfVar pfPixels, 2       ; the frame's rows from the bottom up, right half first
        ENDIF
        IF pfExported
        pfVar pfNextBackground, 1 ; of the next cell down
        pfVar pfNextPegs, 1
        ENDIF
        IF pfHasEffects
        pfKernelColorVars pfShade
        ENDIF

; A cartridge keeps those two just below the return addresses. If RAM is tight, pfDraw has none of
; its own, and those of its calls overwrite the high byte of pfPixels while no body is drawn.
        ON leafScratch
        IF !pfExported
        pfVar pfNextBackground, 1
        pfVar pfNextPegs, 1
        IF pfTightRam
        pfVar pfTop, 1
        pfVar pfPixels, 1
        ELSE
        pfVar pfCallReturn, 2
        ENDIF
        ENDIF

        ON definitions
; There is no time to undo a key on the pegs. Instead it may invert them and swap the two colours.
pfGroundRegister = COLUBK - pfInvertsPegs
pfPegRegister   = COLUPF + pfInvertsPegs

        MAC pfLeaveDraw         ; 6
        IF pfDrawJumpsBack
        pfSleep 3
        jmp pfDrawn
        ELSE
        rts
        ENDIF
        ENDM

        MAC pfSleep             ; cycles, 2 or more; keeps the carry
        IF [{1}] & 1
        bit pfSlot
        ENDIF
        REPEAT [{1}] / 2 - [[{1}] & 1]
        nop
        REPEND
        ENDM

; The playfield, at 7 cycles a register. Each write must end within these cycles:
;     left half   PF0 54 of the line before to 22, PF1 65 of the line before to 27, PF2 0 to 38
;     right half  PF0 28 to 48, PF1 38 to 54, PF2 49 to 64
; So a whole pfLine ends on cycle 49 to 55.

        MAC pfWrite             ; table, register
        lda {1},x
        sta {2}
        ENDM

        MAC pfLineStart         ; 14
        pfWrite pfLeft0, PF0
        pfWrite pfLeft1, PF1
        ENDM

        MAC pfLineMiddle        ; 21
        pfWrite pfLeft2, PF2
        pfWrite pfRight0, PF0
        pfWrite pfRight1, PF1
        ENDM

        MAC pfLineRest          ; 28
        pfLineMiddle
        pfWrite pfRight2, PF2
        ENDM

        MAC pfLine              ; 42
        pfLineStart
        pfLineRest
        ENDM

; A cell's colours wait in RAM, as there is no time to look them up on its first line. The tables
; are one entry ahead: Y is the cell above. The spare cycles are those that pointers take.

        MAC pfFetchPegs         ; 13
        IF pfHasEffects
        pfLoadPegColor
        ELSE
        lda pfPegColors,y
        pfSleep 6
        ENDIF
        sta pfNextPegs
        ENDM

        MAC pfFetchBackground   ; 8
        IF pfHasEffects
        lda (pfRowBackgrounds),y
        sta pfNextBackground
        ELSE
        lda pfBackgrounds,y
        sta.w pfNextBackground
        ENDIF
        ENDM

        MAC pfFetchColors       ; 25; clobbers Y
        txa
        tay
        pfFetchPegs
        pfFetchBackground
        ENDM

        MAC pfShowColors        ; 12
        lda pfNextBackground
        sta.z pfGroundRegister
        lda pfNextPegs
        sta.z pfPegRegister
        ENDM

; Taking up the next body, in this order.

        MAC pfTakeFrame         ; 10; out: Y = its slot, pfSaved = its frame
        ldy pfSlot
        lda pfTurn,y
        sta pfSaved
        ENDM

        MAC pfTakeSlot          ; 9; out: Y = the next slot, which has this body's colour
        lda pfSlotsBelow,y
        sta pfSlot
        tay
        ENDM

; A colour byte is even, so its top bit stands for the low bit of a shade's offset.
        MAC pfTakeColor         ; 16; out: Y = the frame
        lda pfNextColor,y
        ldy pfSaved
        IF pfHasShading
        IF pfDims
        clc                     ; dimming.asm has shifted it
        ELSE
        asl
        ENDIF
        adc pfFrameShades,y
        ELSE
        pfSleep 6
        ENDIF
        sta pfShade
        ENDM

        MAC pfTakeLow           ; 7
        lda pfFrameLows,y
        sta pfPixels
        ENDM

        MAC pfTakeHigh          ; 7
        lda pfFrameHighs,y
        sta pfPixels + 1
        ENDM

        MAC pfTakeSize          ; 6; out: Y = the bytes to be drawn
        lda pfFrameSizes,y
        tay
        ENDM

        MAC pfFindTop           ; 25; clobbers Y
        ldy pfSlot
        lda pfTurn,y
        tay
        lda pfFrameTops,y
        ldy pfSlot
        clc
        adc pfY,y
        sta pfTop
        ENDM
