; The state of the script and the bodies, for two lanes. All zeros is an empty field.
;
; Bodies overtake each other, so a launch takes any free slot. Each body names the one that was
; launched before it in its lane, which makes a lane a list from the top down. A link outlives the
; body that it names. It may then lead into the other lane, which does no harm: that lane's bodies
; are drawn twice, in the same places.
;
; A script entry is for lane 1 if its address lacks bit 12, which all of the ROM has.

pfFieldStep     = pfSlotCount   ; each field is an array, and X is a slot's number
pfPackedTurn    = 0
pfAxisCount     = 2 + pfTurns
pfRomBit        = $10           ; of an address's high byte

; Three bits can name eight slots, and a fraction has three to spare.
        IF pfSlotCount <= 8
pfFractionKept  = 7
        ELSE
pfFractionKept  = 0
        ENDIF

; The overscan is too short for the busiest frames. So between two steps of an update, the VSYNC is
; run if it would be due before the next one ends. An export does so only if its host asks.
pfStepCycles    = 400 + 64 * pfTurns
        IFNCONST pfHostSyncs
pfSyncs = !pfExported
        ELSE
pfSyncs = 1
        ENDIF

        MAC pfKeepTime          ; the same size either way, as the linker has placed the code
        IF pfSyncs
        lda INTIM
        cmp #pfStepCycles / 64 + 2
        bcs . + 5
        jsr pfSyncOnce
        ELSE
        jmp . + 10
        ds 7, $EA
        ENDIF
        ENDM

        MAC pfLoadLink          ; Y = the link of the slot in register {1}
        lda pfLink,{1}
        IF pfFractionKept
        and #pfFractionKept
        ENDIF
        tay
        ENDM

        MAC pfLaunchBody
        jmp pfFillSlot          ; in line, it would put the script's branches out of reach
pfLaunched
        ENDM

        pfNeedStack 6 - 2 * pfExported

        ON ram
        pfVar pfScript, 2       ; the next entry
        pfVar pfWait, 1         ; frames until then
        pfVar pfTopSlots, 2     ; of each lane's latest launch
        pfVar pfHit, 1          ; 0, or 1 to 7 for this frame's hardest hit
        pfVar pfX, pfSlotCount  ; (x + 3) % 160 + 5, which suits pfPosition
        pfVar pfY, pfSlotCount  ; the fields from here on are those of motion/slots.asm
        IF pfTurns
        pfVar pfTurn, pfSlotCount
        ENDIF
        pfVar pfFraction, pfAxisCount * pfSlotCount
        pfVar pfVelocity, pfAxisCount * pfSlotCount
        pfVar pfTimer, pfSlotCount
        pfVar pfCursor, 2 * pfSlotCount
        pfVar pfColor, pfSlotCount
        IF pfFractionKept
pfLink  = pfFraction
        ELSE
        pfVar pfLink, pfSlotCount
        ENDIF

        ON update
        pfForgetHit
        ldx #pfSlotCount - 1
pfNextSlot
        jsr pfMoveSlot
        dex
        bpl pfNextSlot
        pfKeepTime
        pfRunScript             ; last, so that it can take the slots of bodies that have just left
        rts

; In:       A = the colour
pfFillSlot
        tay
        pfKeepTime
        tya
        ldx #pfSlotCount
pfFindSlot
        dex
        ldy pfY,x
        cpy #pfLaunchY
        bcs pfFindSlot
        sta pfColor,x
        ldy #0
        lda pfEntryAddress + 1
        ora #pfRomBit
        cmp pfEntryAddress + 1
        beq pfJoinLane
        sta pfEntryAddress + 1
        iny
pfJoinLane
        HOOK joinLane
        lda pfTopSlots,y
        sta pfLink,x
        stx pfTopSlots,y
        pfStartSegment
        lda pfEntryWait         ; the first move needs the scratch bytes
        sta pfWait
        IF pfBanked             ; which is the slower way to read, so do no more than the first jump
        pfKeepTime
        lda #[pfTick + 2] & $FF
        sta pfTimer,x
        jsr pfFarEvent
        IF pfUnitY > pfUnit     ; the jump allows for the rise of the flight that is left out here
        lda pfY,x
        sec
        sbc #pfUnitY / 2 - pfStill
        sta pfY,x
        ENDIF
        ELSE
        jsr pfMoveSlot
        ENDIF
        pfKeepTime
        lda pfWait
        sta pfEntryWait
        jmp pfLaunched

; In:       X = slot
; Clobbers: A, Y, pfScratch
pfMoveSlot
        pfKeepTime
        lda pfY,x
        cmp #pfLaunchY
        bcs pfSlotInUse
        rts
pfSlotInUse
        pfMoveBody
        rts

        ON longUpdate
