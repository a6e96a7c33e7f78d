; A whole cartridge's code. The build sets pfBanked, MUSIC, SOUND and TEXT to 0 or 1.
;
; With banks, the code up to pfCode stands at the start of each one. Bank 0 then has the kernel,
; and bank 1 the music, sounds and text. An address's top three bits name its bank.

pfExported      = 0
pfHasHits       = SOUND
pfHasText       = TEXT
pfHasExtras     = MUSIC || SOUND || TEXT
pfRam           = $80
pfMostSlots     = 5
pfStackBytes    = 6

        INCLUDE "tia.asm"
        INCLUDE "ram.asm"
        INCLUDE "macros.asm"
        INCLUDE "read.asm"

        MAC pfEnterBank         ; the one in the high byte of an address, in A
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda pfHotspots,y
        ENDM

        MAC pfAwaitTimer        ; it runs out on the last line of its stretch
        lda INTIM
        bne . - 3
        ENDM

        MAC pfPlayExtras
        IF SOUND
        jsr pfSound
        ENDIF
        IF MUSIC
        jsr pfMusic
        ENDIF
        IF TEXT
        jsr pfTextUpdate
        ENDIF
        ENDM

        SEG code
        ORG $1000
        RORG $F000
        IF pfBanked
pfReset bit pfHotspots          ; the console may start in any bank
        jmp pfStart

        IF TEXT
pfFarText
        bit pfHotspots + 1
        jsr pfTextDraw
        jmp pfReturn
        ENDIF
        IF pfHasExtras
pfFarExtras
        bit pfHotspots + 1
        pfPlayExtras
        jmp pfReturn
        ENDIF

pfFarEntry
        lda pfScript + 1
        pfEnterBank
        pfReadEntry
        jmp pfReturn
pfFarEvent
        pfReadEvent
pfReturn
        bit pfHotspots
        rts
        ELSE
pfReset = pfStart
        ENDIF

pfCode
        IF TEXT && !pfBanked
        INCLUDE "text.asm"      ; first, so that its timed loop stays within a page
        ENDIF
        INCLUDE "update.asm"
        INCLUDE "draw.asm"

pfStart cld
        ldx #0
        txa
pfClear dex                     ; RAM and the TIA, through the stack's mirror of them
        txs
        pha
        bne pfClear
        pfStartScript

; The linker works out the timer's values from the cycles of each stretch that it does not count:
; those before it is set, and those from its running out to the end of the next WSYNC.
        IF TEXT
pfOverscanUntimed = 17 + 17
        ELSE
pfOverscanUntimed = 35 + 17
        ENDIF
pfBlankUntimed  = 13 + 26

pfFrameLoop
        lda #2
        sta VBLANK
        lda #pfOverscanTime
        sta TIM64T
        jsr pfUpdate
        pfAwaitTimer
        lda #%1110              ; VSYNC is on for three lines
pfSync  sta WSYNC
        sta VSYNC
        lsr
        bne pfSync
        lda #pfBlankTime
        sta TIM64T
        IF pfHasExtras && pfBanked
        jsr pfFarExtras
        ELSE
        pfPlayExtras
        ENDIF
        pfAwaitTimer
        sta VBLANK              ; all is black until the field
        jsr pfDraw
        IF TEXT
        IF pfBanked
        jsr pfFarText
        ELSE
        jsr pfTextDraw
        ENDIF
        sta WSYNC
        lda #0
        sta WSYNC               ; ---------- below the strip
        sta COLUBK
        ENDIF
        jmp pfFrameLoop

        IF pfBanked
pfCodeEnd
        ORG $2000 + pfCode - $F000
        RORG pfCode
        IF TEXT
        INCLUDE "text.asm"
        ENDIF
        ENDIF
        IF SOUND
        INCLUDE "sound.asm"
        ENDIF
        IF MUSIC
        INCLUDE "music.asm"
        ENDIF
        IF pfBanked
pfExtrasEnd
        ELSE
pfCodeEnd
        ENDIF

        SEG.U extras
        ORG pfSlots + pfMostSlots * pfSlotSize
        IF SOUND
        SOUND_RAM
        ENDIF
        IF MUSIC
        MUSIC_RAM
        ENDIF
        IF TEXT
        TEXT_RAM
        ENDIF
pfRamEnd
        IF pfRamEnd + pfStackBytes > $100
        ECHO "the variables run into the stack"
        ERR
        ENDIF
