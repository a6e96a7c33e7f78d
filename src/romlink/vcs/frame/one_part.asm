; The program of a show that has no parts. With banks, bank 0 has the kernel and bank 1 the far code.

        MAC pfCall              ; far code, from a piece on "blank" or "strip"
        jsr {1}
        ENDM

        MAC pfEndStub           ; the kernel's stub is the last one, and runs on into pfReturn
        ENDM

        IF pfFarUpdate
        pfNeedStack 6
        ENDIF

        ON stubs
        CHUNK stub
        IF pfBanked
pfReset bit pfHotspots          ; the console may start in any bank
        jmp pfStart

        IFHOOKED strip
pfFarStrip
        bit pfHotspots + 1
        HOOK strip
        jmp pfLeaveFar
        ENDIF

        IFHOOKED blank
pfFarBlank
        bit pfHotspots + 1
        HOOK blank
        jmp pfLeaveFar
        ENDIF

        IF pfFarUpdate
pfCallUpdate
        bit pfHotspots + 1
        jsr pfUpdate
pfLeaveFar
        bit pfHotspots
        rts
        ELSE
pfLeaveFar = pfReturn
        ENDIF

        HOOK stub
pfReturn                        ; to pfUpdate
        bit pfHotspots + pfFarUpdate
        rts
        ELSE
pfReset = pfStart
        ENDIF

        ON program
        CHUNK kernel
pfStart pfClearAll
        IF pfLateSong
        pfStartLasting
        ENDIF
        HOOK start

pfFrameLoop
        pfStartOverscan 3
        HOOK beforeUpdate
        IF pfFarUpdate
        jsr pfCallUpdate
        ELSE
        jsr pfUpdate
        ENDIF
        HOOK overscan
        pfEndOverscan
        HOOK afterSync
        IFHOOKED blank
        IF pfBanked
        jsr pfFarBlank
        ELSE
        HOOK blank
        ENDIF
        ENDIF
        HOOK beforeDraw
        pfDrawField
        IFHOOKED strip
        IF pfBanked
        jsr pfFarStrip
        ELSE
        HOOK strip
        ENDIF
        pfEndStrip
        ENDIF
        jmp pfFrameLoop

        IF pfLateSong
pfLateStart
        ds pfLastingBytes
        ENDIF
