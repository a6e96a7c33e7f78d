; A held shot in the ring of motion/slots.asm. It has one body, whose slot the next launch reuses.

        ON takeBack
        lda pfWasHeld
        beq pfTakenBack
        lda pfNewest
        sec
        sbc #pfSlotSize
        bcs . + 4
        lda #pfLastSlot
        sta pfNewest
pfTakenBack
