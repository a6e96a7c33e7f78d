; Moves the show on by one frame: reads the script, and flies each body along its arc.
;
; A script entry is four bytes: the frames until the next one is due, a colour, and the address of
; a segment to launch. With an odd colour it launches nothing: the script goes on at that address.

        MAC pfFly               ; one axis; leaves its new place + 4 in A
        lda pfVelocity + {1},x
        and #$F8
        clc
        adc pfFraction + {1},x
        sta pfFraction + {1},x
        lda pfVelocity + {1},x
        and #7
        adc pfX + {1},x
        ENDM

        ON scratch
        pfVar pfEntryWait, 1
        pfVar pfEntryColor, 1
        pfVar pfEntryAddress, 2
pfEntry = pfEntryWait

        ON start
        lda #<pfEntries
        sta pfScript
        lda #>pfEntries
        sta pfScript + 1
        inc pfWait

        ON update
        IF pfHasHits
        lda #0
        sta pfHit
        ENDIF
        dec pfWait
        bne pfMoveBodies
pfNextEntry
        IF pfBanked
        jsr pfFarEntry
        ELSE
        pfReadEntry
        ENDIF
        lda pfEntryColor
        lsr
        bcs pfGoElsewhere
        asl
        ldx pfNewest
        sta pfNextColor,x
        txa
        adc #pfSlotSize
        cpx #pfLastSlot
        bne pfLaunch
        lda #0
pfLaunch
        sta pfNewest
        tax
        lda pfEntryAddress
        sta pfCursor,x
        lda pfEntryAddress + 1
        sta pfCursor + 1,x
        lda #pfLaunchY
        sta pfY,x
        lda #1
        sta pfTimer,x
        lda pfScript
        clc
        adc #4
        ldx pfScript + 1
        bcc pfSetScript
        inx
        bne pfSetScript
pfGoElsewhere
        lda pfEntryAddress
        ldx pfEntryAddress + 1
pfSetScript
        sta pfScript
        stx pfScript + 1
        lda pfEntryWait
        sta pfWait
        beq pfNextEntry

pfMoveBodies
        ldx #pfLastSlot
pfMoveBody
        lda pfY,x
        cmp #pfLaunchY
        bcs pfApplyGravity
pfNextBody
        txa
        sec
        sbc #pfSlotSize
        tax
        bcs pfMoveBody
        rts

pfApplyGravity
        lda pfTimer,x
        adc #pfTick             ; counts a frame, and adds gravity's fraction above it
        sta pfTimer,x
        lda #pfGravity
        bcc pfAccelerate
        lda #pfGravity + 7      ; with the carry, one 32nd more
pfAccelerate
        adc pfVelocity + 1,x
        adc #0                  ; the fraction stands above the whole part
        sta pfVelocity + 1,x
        lda pfTimer,x
        and #31
        bne pfFlyOn
        IF pfBanked
        jsr pfFarEvent
        ELSE
        pfReadEvent
        ENDIF

pfFlyOn pfFly 0
        sbc #pfStill - 1        ; the carry is clear
        cmp #pfLeastX
        bcs pfNotPastLeft
        adc #160
pfNotPastLeft
        cmp #pfLeastX + 160
        bcc pfNotPastRight
        sbc #160
pfNotPastRight
        sta pfX,x
        pfFly 1
        sec
        sbc #pfStill
        sta pfY,x
        pfFly 2
        tay
        lda pfTurnWraps,y
        sta pfTurn,x
        jmp pfNextBody
