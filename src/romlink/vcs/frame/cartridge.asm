; A cartridge's program: start-up and the frame, with the hooks that modules put their pieces on.
; docs/kernel.md says what each hook expects.

        MAC pfSamePage          ; after a timed branch; {1} is its target
.samePageTarget = {1}           ; the linker places the chunk so that these two share a page
.samePageBranch
        ENDM

        MAC pfAwaitTimer        ; it runs out on the last line of its stretch
        lda INTIM
        bne . - 3
        ENDM

        MAC pfSetTimer          ; for {1} lines, of which it does not count {2} cycles
        lda #[[{1}] * 76 - [{2}]] / 64 + 1
        sta TIM64T
        ENDM

        HOOK definitions
        HOOK variables
        HOOK stubs
        HOOK timed, CHUNK far

        CHUNK kernel
pfCode
pfUpdate
        HOOK update
        HOOK code, CHUNK kernel
        HOOK draw, CHUNK kernel

; The timer does not count the cycles before it is set, nor those from its running out to the end
; of the next WSYNC.
        IFHOOKED strip
pfOverscanUntimed = 3 + 14 + 17
        ELSE
pfOverscanUntimed = pfDrawReturn + 14 + 17
        ENDIF
pfBlankUntimed  = 13 + 26

        CHUNK kernel
pfStart cld
        ldx #0
        txa
pfClear dex                     ; RAM and the TIA, through the stack's mirror of them
        txs
        pha
        bne pfClear
        HOOK start

pfFrameLoop
        lda #2
        sta VBLANK
        pfSetTimer pfOverscanLines, pfOverscanUntimed
        jsr pfUpdate
        HOOK overscan
        pfAwaitTimer
        lda #%1110              ; VSYNC is on for three lines
pfSync  sta WSYNC
        sta VSYNC
        lsr
        bne pfSync
        pfSetTimer pfBlankLines - pfLeadLines, pfBlankUntimed
        pfRunBlank
        HOOK beforeDraw
        pfAwaitTimer
        sta VBLANK              ; all is black until the field
        jsr pfDraw
        IFHOOKED strip
        pfRunStrip
        sta WSYNC
        lda #0
        sta WSYNC               ; ---------- below the strip
        sta COLUBK              ; 3    3
        ENDIF
        jmp pfFrameLoop

        HOOK far, CHUNK far
