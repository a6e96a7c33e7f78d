; The steps of an update: reading the script, and flying a body along its arc. The file that lays
; out the slots puts them together, and gives them pfLaunchBody.
;
; A script entry is four bytes: the frames until the next one is due, a colour, and the address of
; a segment to launch. With an odd colour it launches nothing: the script goes on at that address.

pfLeastX        = 5
pfLaunchY       = 33            ; a lower pfY is a free slot: its body has left the field

; A velocity byte is a fraction above a whole part, to which half of its range has been added.
pfUnit          = 8             ; the fraction's lowest bit; y has pfUnitY, which gravity chooses
pfStill         = pfUnit / 2    ; a velocity of zero

        MAC pfFly               ; axis {1}, with unit {2}; leaves its new place + {2} / 2 in A
        lda pfVelocity + {1} * pfFieldStep,x
        and #256 - {2}
        clc
        adc pfFraction + {1} * pfFieldStep,x
        sta pfFraction + {1} * pfFieldStep,x
        lda pfVelocity + {1} * pfFieldStep,x
        and #{2} - 1
        adc pfX + {1} * pfFieldStep,x
        ENDM

; Where RAM is tight, the turn's fraction has no byte: three bits lie below x's, and two below y's.
        MAC pfFlyPackedTurn
        lda pfFraction,x
        asl
        asl
        eor pfFraction + 1,x
        and #$FC
        eor pfFraction + 1,x
        asl
        asl
        asl
        clc
        adc pfVelocity + 2,x
        ror                     ; the carry, above the new fraction
        lsr
        lsr
        tay
        eor pfFraction + 1,x
        and #3
        eor pfFraction + 1,x
        sta pfFraction + 1,x
        tya
        lsr
        lsr
        eor pfFraction,x
        and #7
        eor pfFraction,x
        sta pfFraction,x
        cpy #$20
        lda pfVelocity + 2,x
        and #7
        adc pfTurn,x
        ENDM

        MAC pfForgetHit
        IF pfHasHits
        lda #0
        sta pfHit
        ENDIF
        IF pfFlashesHits
        sta pfHitRow
        ENDIF
        ENDM

; In:       X = slot
        MAC pfStartSegment
        lda pfEntryAddress
        sta pfCursor,x
        lda pfEntryAddress + 1
        sta pfCursor + pfFieldStep,x
        lda #pfLaunchY
        sta pfY,x
        lda #1
        sta pfTimer,x
        ENDM

; Clobbers: A, X, Y, pfScratch
        MAC pfRunScript
        dec pfWait
        bne pfScriptWaits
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
        pfLaunchBody            ; of the colour in A; the carry is clear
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
pfScriptWaits
        ENDM

; Parts with different gravities can share the update if each one's loop leaves its own in scratch.
        MAC pfUseGravity        ; instruction, constant
        IF pfGravityVaries
        {1} {2}Now
        ELSE
        {1} #{2}
        ENDIF
        ENDM

; In:       X = slot, carry set
; Clobbers: A, Y, pfScratch
        MAC pfMoveBody
        lda pfTimer,x
        pfUseGravity adc, pfTick ; counts a frame, and adds gravity's fraction above it
        sta pfTimer,x
        pfUseGravity lda, pfGravity
        bcc pfAccelerate
        IF pfGravityVaries
        ora #pfUnitY - 1
        ELSE
        lda #pfGravity + pfUnitY - 1 ; with the carry, one unit more
        ENDIF
pfAccelerate
        adc pfVelocity + pfFieldStep,x
        adc #0                  ; the fraction stands above the whole part
        sta pfVelocity + pfFieldStep,x
        lda pfTimer,x
        and #31
        IF !pfBanked && (pfShortMarks || pfShortLaunches || (pfHasHits && pfHasEffects))
        beq . + 5               ; too far for a branch
        jmp pfFlyOn
        ELSE
        bne pfFlyOn
        ENDIF
        HOOK beforeEvent
        IF pfBanked
        jsr pfFarEvent
        ELSE
        pfReadEvent
        ENDIF

pfFlyOn
        HOOK beforeFlight
        pfFly 0, pfUnit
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
        pfFly 1, pfUnitY
        sec
        sbc #pfUnitY / 2
        sta pfY,x
        IF pfTurns
        IF pfTightRam
        pfFlyPackedTurn
        ELSE
        pfFly 2, pfUnit
        ENDIF
        tay
        lda pfTurnWraps,y
        sta pfTurn,x
        ENDIF
        ENDM

        ON scratch
        pfVar pfEntryWait, 1
        pfVar pfEntryColor, 1
        pfVar pfEntryAddress, 2
pfEntry = pfEntryWait
        IF pfGravityVaries
        pfVar pfSpareForFeatures, 1
        pfVar pfTickNow, 1
        pfVar pfGravityNow, 1
        ENDIF

        ON beforeUpdate
        IF pfGravityVaries
        lda #pfTick
        sta pfTickNow
        lda #pfGravity
        sta pfGravityNow
        ENDIF

        ON start
        lda #<pfEntries
        sta pfScript
        lda #>pfEntries
        sta pfScript + 1
        inc pfWait
