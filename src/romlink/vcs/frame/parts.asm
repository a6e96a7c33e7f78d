; The program of one part among several. Each part has a loop of its own, in its kernel's bank, and
; the linker stores only once whatever comes out alike. All code is at addresses that name its bank.

        MAC pfAimAt             ; some code, for pfFarJump or pfJoin
        lda #>[{1} - 1]
        ldx #<[{1} - 1]
        IF pfBanked
        ldy #[{1}] >> 13
        ENDIF
        ENDM

        MAC pfCall              ; far code, from a piece on "blank" or "strip"
        IF pfBanked
        pfAimAt {1}
        jsr pfFarCall
        ELSE
        jsr {1}
        ENDIF
        ENDM

        MAC pfEndStub
pfReturn
        ldy pfOwnBank
        lda pfHotspots,y
        rts
        ENDM

        IF pfBanked
        pfNeedStack 6
        ENDIF

        ON scratch              ; the first byte that an update leaves alone
        pfVar pfUpdateBytes, 4 + 3 * pfFlashesHits
        pfVar pfOwnBank, pfBanked

        ON beforeUpdate
        IF pfBanked
        lda #. >> 13
        sta pfOwnBank
        ENDIF

        ON stubs
        CHUNK stub
pfReset pfClearAll
        pfSetTimer pfOverscanLines, 0
pfRestart                       ; the song starts again with the first part
        IF pfLastingBytes
        pfStartLasting
        ENDIF
        pfAimAt pfFirstPart

; Goes on to a part, with its RAM and the picture's registers cleared.
pfJoin  pha
        txa
        pha
        lda #0
        ldx #$FD - pfScratch    ; all but those two bytes of stack
pfClearPart
        sta pfScratch,x
        dex
        bpl pfClearPart
        ldx #HMOVE - GRP0 - 1
pfClearPicture
        sta NUSIZ0,x
        sta GRP0,x
        dex
        bpl pfClearPicture
        IF pfBanked
        lda pfHotspots,y
        rts

pfFarJump
        pha
        txa
        pha
        lda pfHotspots,y
        rts

pfFarCall
        jsr pfFarJump
        lda $FF                 ; the stack's first return address leads back to the part's loop
        pfEnterBank
        ENDIF
        rts

        IF pfLateSong
pfLateStart
        ds pfLastingBytes
        ENDIF

        CHUNK reader
        IF pfBanked
        HOOK stub
        ENDIF

        ON program
        CHUNK kernel
pfVerticalSync
        pfEndOverscan
        rts

; Out:      the zero flag, if this was the part's last frame
pfEndFrame
        pfStartOverscan 6
        lda pfScript + 1
        rts

        CHUNK kernel
pfStart
        HOOK start
pfFrameLoop
        HOOK beforeUpdate
        jsr pfUpdate
        HOOK overscan
        jsr pfVerticalSync
        HOOK afterSync
        HOOK blank
        HOOK beforeDraw
        pfDrawField
        IFHOOKED strip
        HOOK strip
        pfEndStrip
        ENDIF
        jsr pfEndFrame
        IF . - pfFrameLoop < 126
        bne pfFrameLoop
        ELSE
        beq . + 5
        jmp pfFrameLoop
        ENDIF
        IF pfIsLastPart
        jmp pfRestart
        ELSE
        pfAimAt pfNextPart
        jmp pfJoin
        ENDIF
