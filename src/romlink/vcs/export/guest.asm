; What only an export has: a way to start, and the frame number.

        MAC pfCountFrame
        inc pfFrame
        bne pfCounted
        inc pfFrame + 1
pfCounted
        lda pfFrame
        cmp #<pfLength
        bne pfWithinShow
        lda pfFrame + 1
        cmp #>pfLength
        bne pfWithinShow
        lda #<pfFrameAfterEnd   ; the first frame of a loop; else the last one again
        sta pfFrame
        lda #>pfFrameAfterEnd
        sta pfFrame + 1
        lda #pfEnds
        sta pfEnded
pfWithinShow
        ENDM

; Clobbers: A, X
        MAC pfInitialise
pfInit  cld
        lda #0
        ldx #pfLastSlot + pfSlots + pfSlotSize - pfScript - 1
pfClear sta pfScript,x
        dex
        bpl pfClear
        stx pfFrame             ; the first update makes it 0
        stx pfFrame + 1
        pfStartScript
        rts
        ENDM
