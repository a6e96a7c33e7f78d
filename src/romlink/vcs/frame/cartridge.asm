; A cartridge: the order of its code, and the steps from which one_part.asm or parts.asm makes its
; program. docs/kernel.md says what each hook expects.

        MAC pfSamePage          ; after a timed branch; {1} is its target
.samePageTarget = {1}           ; the linker places the chunk so that these two share a page
.samePageBranch
        ENDM

        MAC pfAwaitTimer        ; it runs out on the last line of its stretch
        lda INTIM
        bne . - 3
        ENDM

; The timer does not count the cycles before it is set, nor those from its running out to the end of
; the next WSYNC.
        MAC pfSetTimer          ; for {1} lines, of which it does not count {2} cycles
        lda #[[{1}] * 76 - [{2}]] / 64 + 1
        sta TIM64T
        ENDM

; The 6507 ignores an address's top three bits, so a pointer carries its bank there.
        MAC pfEnterBank         ; the one in the high byte of an address, in A
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda pfHotspots,y
        ENDM

        MAC pfClearAll
        cld
        ldx #0
        txa
pfClear dex                     ; RAM and the TIA, through the stack's mirror of them
        txs
        pha
        bne pfClear
        ENDM

        MAC pfStartLasting      ; as the song's player has it on the show's first frame
        ldx #pfLastingBytes - 1
.next
        IF pfLateSong
        lda pfLateStart,x       ; the linker fills it in
        ELSE
        lda #0
        ENDIF
        sta pfRam,x
        dex
        bpl .next
        ENDM

        MAC pfStartOverscan     ; {1} cycles after the field or the strip
        lda #2
        sta VBLANK
        IFHOOKED strip
        pfSetTimer pfOverscanLines, 3 + {1} + 11 + 17
        ELSE
        pfSetTimer pfOverscanLines, pfDrawReturn + {1} + 11 + 17
        ENDIF
        ENDM

        MAC pfRunSync           ; {1} is added to the timer for the blank lines
        pfAwaitTimer
        lda #%1110              ; VSYNC is on for three lines
.line   sta WSYNC
        sta VSYNC
        lsr
        bne .line
        pfSetTimer pfBlankLines - pfLeadLines, 13 + 26 - 64 * {1}
        ENDM

; An update that may outlast the overscan runs the VSYNC itself, by pfSyncOnce, and then goes on.
; The timer's top bit tells that this has happened, and falls when the blank lines are over.
        MAC pfRunSyncOnce
        bit INTIM
        bmi .done
        pfRunSync 127
.done
        ENDM

        MAC pfEndOverscan
        IFHOOKED longUpdate
        IF pfFarUpdate          ; pfSyncOnce is then in the other bank
        pfRunSyncOnce
        ELSE
        jsr pfSyncOnce
        ENDIF
        ELSE
        pfRunSync 0
        ENDIF
        ENDM

        MAC pfDrawField
        IFHOOKED longUpdate
        lda #0
        bit INTIM
        bmi . - 3
        ELSE
        pfAwaitTimer
        ENDIF
        sta VBLANK              ; all is black until the field
        IF pfDrawJumpsBack      ; which saves two bytes of stack
        bit pfRam               ; as slow as a call
        jmp pfDraw
pfDrawn
        ELSE
        jsr pfDraw
        ENDIF
        ENDM

        MAC pfEndStrip
        sta WSYNC
        lda #0
        sta WSYNC               ; ---------- below the strip
        sta COLUBK              ; 3    3
        ENDM

        HOOK definitions
        HOOK variables
        HOOK stubs
        HOOK timed, CHUNK far

        CHUNK kernel
pfCode
pfUpdate
        HOOK update
        IFHOOKED longUpdate
        HOOK longUpdate
pfSyncOnce
        pfRunSyncOnce
        rts
        ENDIF
        HOOK code, CHUNK kernel
        HOOK draw, CHUNK kernel
        HOOK program
        HOOK far, CHUNK far
