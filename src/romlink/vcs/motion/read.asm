; The code that reads the script and the segments. A bank-switched cartridge has it in every bank.
;
; A segment is a list of events, each of which starts with one byte:
;
;     DDDDDayx  fly for D frames; a velocity follows for each set bit, x first
;     00000LLL  a hit of loudness L on this frame; another event follows. If hits flash, a byte
;               for pfHitRow comes first
;     11110LLL  with pfShortMarks: such a hit, and fly on for one frame, in place of D = 30
;     00000000  jump for one frame to the pfX, pfY and pfTurn that follow
;     DDDDD000  with pfHitEventAxes, if D < 30 and no mark comes before it: see pfReadHitEvent
;     DDDDD110  likewise, with pfKeepsX
;
; Where no body turns (pfTurns), nothing of the third axis is stored.
;
; It starts with a jump, whose first byte is left out unless pfMarksLaunches, and ends when the
; body is below the field. With pfShortLaunches that jump is two bytes: pfX, and then pfTurn above
; three bits that add to pfLeastLaunchY.
;
; Most bytes are stored XOR pfKey: the linker picks a key with which no emulator mistakes them for
; the signature of another cartridge type.

pfMarkDuration  = 30

        MAC pfReadEntry
        ldy #3
pfCopyEntry
        lda (pfScript),y
        sta pfEntry,y
        dey
        bpl pfCopyEntry
        ENDM

        MAC pfTakeVelocity      ; of one axis
        lda (pfStream),y
        iny
        eor #pfKey
        sta pfVelocity + {1} * pfFieldStep,x
        ENDM

        MAC pfReadVelocity      ; of one axis, if the event has it
        lsr pfAxes
        bcc . + 9
        pfTakeVelocity {1}
        ENDM

        MAC pfSetAxes           ; field {1} of each axis to A; x's keeps the bits {2}
        IF {2} == 0
        sta {1},x
        ENDIF
        sta {1} + pfFieldStep,x
        IF pfTurns
        sta {1} + 2 * pfFieldStep,x
        ENDIF
        IF {2}
        eor {1},x
        and #$FF - {2}
        eor {1},x
        sta {1},x
        ENDIF
        ENDM

        MAC pfReadHitRow
        lda (pfStream),y
        iny
        cmp pfHitRow
        bcc . + 4
        sta pfHitRow
        ENDM

; In:       X = slot, Y = 0, carry set
        MAC pfReadShortLaunch
        lda (pfStream),y
        iny
        eor #pfKey
        sta pfX,x
        lda (pfStream),y
        and #7
        adc #[pfLeastLaunchY - 1] & $FF
        sta pfY,x
        lda (pfStream),y
        lsr
        lsr
        lsr
        jmp pfSetTurn
        ENDM

; A hit event has velocities for x and y that are so small that their bytes have room for a hit. A
; velocity for the turn follows if pfHitEventAxes has its bit. Under the header 110, x keeps its
; velocity and the turn takes its place. A loudness of 0 is no hit.
;
;     yyyyyLXY  y's fraction, whether it is late, and the lowest bits of x's and y's whole parts
;     xxxxxLLL  x's fraction, and the loudness; without pfKey
;
; A late one is read twice: for its hit, and a frame later for its velocities. A bit below y's
; fraction tells which time it is. In a coarser y, its whole part has more bits.
pfLateBit       = pfUnitY / 2
pfWholeXBit     = pfUnitY / 4
pfLeastWhole    = 3             ; of a hit event's x velocity

; In:       X = slot, Y = 1, pfAxes = the header over two
        MAC pfReadHitEvent
        lda (pfStream),y
        iny
        eor #pfKey
        sta pfSmallY
        and #pfLateBit
        beq pfHearNow
        eor pfFraction + pfFieldStep,x
        sta pfFraction + pfFieldStep,x
        and #pfLateBit
        beq pfTakeHitEvent
        lda pfTimer,x
        and #256 - 32           ; takes back the header's frames
        sta pfTimer,x
        lda (pfStream),y
        ldy #0
        beq pfHearAndFly
pfHearNow
        lda (pfStream),y
        and #7
        cmp pfHit
        bcc pfTakeHitEvent
        sta pfHit
pfTakeHitEvent
        lda pfSmallY
        and #pfWholeXBit
        cmp #1
        lda (pfStream),y
        iny
        and #256 - pfUnit
        adc #pfLeastWhole
        IF pfKeepsX
        lsr pfAxes
        bcs pfSetSpin
        sta pfVelocity,x
        lda (pfStream),y
        iny
        eor #pfKey
pfSetSpin
        sta pfVelocity + 2 * pfFieldStep,x
        clc
        ELSE
        sta pfVelocity,x
        ENDIF
        lda pfSmallY
        and #255 - pfLateBit - pfWholeXBit
        adc #pfLeastWhole * pfUnitY / pfUnit
        sta pfVelocity + pfFieldStep,x
        IF [pfHitEventAxes & 4] && !pfKeepsX
        pfTakeVelocity 2
        ENDIF
        ENDM

; In:       X = slot
; Clobbers: A, Y, pfScratch
        MAC pfReadEvent
        lda pfCursor,x
        sta pfStream
        lda pfCursor + pfFieldStep,x
        sta pfStream + 1
        IF pfBanked
        pfEnterBank
        ENDIF
        ldy #0
        IF pfMarksLaunches
        beq pfReadHeader
        ELSE
        lda pfY,x
        cmp #pfLaunchY
        IF pfHasHits || pfShortLaunches
        bne pfReadHeader
        ENDIF
        IF pfShortLaunches
        pfReadShortLaunch
        ELSE
        beq pfJump
        ENDIF
        ENDIF

        IF pfHasHits
pfMark  lda pfAxes
        beq pfJump
        IF pfFlashesHits
        pfReadHitRow
        lda pfAxes
        ENDIF
        cmp pfHit
        bcc pfReadHeader
        sta pfHit
        ENDIF

pfReadHeader
        lda (pfStream),y
        iny
        eor #pfKey
        sta pfAxes
        lsr
        lsr
        lsr
        IF pfHasHits
        beq pfMark
        ELSE
        beq pfJump
        ENDIF
        IF pfShortMarks
        cmp #pfMarkDuration
        beq pfMarkAndFly
        ENDIF
        ora pfTimer,x
        sta pfTimer,x
        IF pfHitEventAxes
        lsr pfAxes
        bcc pfNoX               ; hit events are told apart there, off the longest path
        pfTakeVelocity 0
pfReadY
        ELSE
        pfReadVelocity 0
        ENDIF
        pfReadVelocity 1
        IF pfTurns
        pfReadVelocity 2
        ENDIF
        jmp pfEventRead

        IF pfShortMarks
pfMarkAndFly
        IF pfFlashesHits
        pfReadHitRow
        ENDIF
        lda pfAxes
pfHearAndFly
        and #7
        cmp pfHit
        bcc pfOneFrame
        sta pfHit
        bcs pfOneFrame
        ENDIF

pfJump  lda (pfStream),y
        iny
        sta pfX,x
        lda (pfStream),y
        iny
        eor #pfKey
        sta pfY,x
        IF pfTurns
        lda (pfStream),y
pfSetTurn
        iny
        sta pfTurn,x
        ENDIF
        lda #$80
        IF pfTightRam
        sta pfFraction + 1,x
        lda #$84
        sta pfFraction,x
        ELSE
        pfSetAxes pfFraction, pfFractionKept
        ENDIF
        lda #pfStill
        pfSetAxes pfVelocity, 0
pfOneFrame
        inc pfTimer,x

        IF pfHitEventAxes
        bne pfEventRead
pfNoX   cpy #1
        bne pfReadY             ; after a mark
        lda pfAxes
        adc #3 + pfKeepsX       ; D = 31 turns negative
        bmi pfReadY
        and #3 - pfKeepsX       ; 0 after the header 000, and with pfKeepsX after 110 too
        bne pfReadY
        pfReadHitEvent
        ENDIF

pfEventRead
        tya
        clc
        adc pfStream
        sta pfCursor,x
        bcc . + 4
        inc pfCursor + pfFieldStep,x
        ENDM

        IF pfBanked
        pfNeedStack 4
        ENDIF

        ON scratch
        pfVar pfStream, 2
        pfVar pfAxes, 1
        pfVar pfSmallY, 1       ; the first byte of a hit event

        ON stub
pfFarEntry
        lda pfScript + 1
        pfEnterBank
        pfReadEntry
        jmp pfReturn
pfFarEvent
        pfReadEvent
        pfEndStub
