; The kernel as an export holds it: three calls for a host's own frame.

; Crossing a page costs a cycle, which timed code cannot spare. In a host, pfEnd is unknown on
; dasm's first pass, and so holds the check back until addresses are final.
        MAC pfSamePage          ; after a timed branch; {1} is its target
        IF pfInHost
        IF [. >> 8] != [[{1}] >> 8] + pfEnd - pfEnd
        ECHO "pegfall: a timed branch crosses a page at", ., "- move the origin to a page boundary"
        ERR
        ENDIF
        ELSE
.samePageTarget = {1}           ; for pegfall's linker, which chose the padding
.samePageBranch
        ENDIF
        ENDM

        MAC pfCall
        jsr {1}
        ENDM

        HOOK definitions
        HOOK variables
        CHUNK kernel
pfCode
        HOOK draw, CHUNK kernel
        HOOK timed, CHUNK kernel
        CHUNK kernel

; Clobbers: A, X, Y, pfScratch
pfUpdate
        IF !pfOnDemand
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
        ENDIF
        HOOK beforeUpdate
        IFHOOKED overscan
        jsr pfUpdateBodies
        HOOK overscan
        rts
pfUpdateBodies
        ENDIF
        HOOK update
        HOOK code, CHUNK kernel
        HOOK far, CHUNK kernel
        CHUNK kernel

; Clobbers: A, X
pfInit  cld
        lda #0
        ldx #pfRamEnd - pfState - 1
pfClear sta pfState,x
        dex
        bpl pfClear
        IF !pfOnDemand
        stx pfFrame             ; the first update makes it 0
        stx pfFrame + 1
        ENDIF
        HOOK start
        rts
pfCodeEnd

        ON ram
        IF !pfOnDemand
        pfVar pfFrame, 2        ; low byte first
        pfVar pfEnded, 1
        ENDIF
