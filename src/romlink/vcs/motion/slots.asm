; The state of the script and the bodies. All zeros is an empty field.

pfSlotSize      = 13 - pfTightRam
pfLastSlot      = [pfSlotCount - 1] * pfSlotSize
pfFieldStep     = 1             ; from one axis of a field to the next
pfFractionKept  = 0             ; the bits of x's fraction that hold something else
pfTurns         = 1

        MAC pfLaunchBody
        ldx pfNewest
        sta pfNextColor,x
        txa
        adc #pfSlotSize
        cpx #pfLastSlot
        bne pfSetNewest
        lda #0
pfSetNewest
        sta pfNewest
        tax
        pfStartSegment
        ENDM

        ON ram
        pfVar pfScript, 2       ; the next entry
        pfVar pfWait, 1         ; frames until then
        pfVar pfNewest, 1       ; the slot of the latest launch
        pfVar pfHit, 1          ; 0, or 1 to 7 for this frame's hardest hit
        pfVar pfSlots, pfSlotCount * pfSlotSize

; The slots are a ring, which launches go round upwards. X is a slot's offset.
pfX             = pfSlots       ; (x + 12) % 160 + 5, which suits pfPositionLoop
pfY             = pfSlots + 1   ; rows from the field's bottom edge: negative inside it
pfTurn          = pfSlots + 2   ; the sprite frame
pfFraction      = pfSlots + 3   ; of those three, in the top five bits; see pfFlyPackedTurn too
pfVelocity      = pfSlots + 6 - pfTightRam ; 3 bytes; see pfUnit
pfTimer         = pfVelocity + 3 ; three bits of gravity's fraction, then frames to the next event
pfNextColor     = pfVelocity + 4 ; of the body launched after this one
pfCursor        = pfVelocity + 5 ; 2 bytes: the next event

        ON update
        pfForgetHit
        pfRunScript
        ldx #pfLastSlot
pfTrySlot
        lda pfY,x
        cmp #pfLaunchY
        bcs pfMoveSlot
pfNextSlot
        txa
        sec
        sbc #pfSlotSize
        tax
        bcs pfTrySlot
        rts
pfMoveSlot
        pfMoveBody
        jmp pfNextSlot
