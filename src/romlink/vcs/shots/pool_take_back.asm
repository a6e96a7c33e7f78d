; A held shot in the pool of kernel/lanes/slot_pool.asm. It may have two bodies.

        ON ram
        pfVar pfJoined, 2       ; this update's launches, the later first: 0, or $80 + 2 * slot + lane

; In:       X = slot, Y = lane
        ON joinLane
        lda pfJoined
        sta pfJoined + 1
        txa
        cpy #1
        rol
        ora #$80
        sta pfJoined

        ON takeBack
pfTakeBack
        lda pfJoined
        bpl pfTakenBack
        ldx pfJoined + 1
        stx pfJoined
        ldy #0
        sty pfJoined + 1
        ldx pfWasHeld
        beq pfTakeBack
        and #$7F
        lsr
        tax
        sty pfY,x
        pfLoadLink x
        ldx #0
        bcc . + 3
        inx
        sty pfTopSlots,x
        jmp pfTakeBack
pfTakenBack
