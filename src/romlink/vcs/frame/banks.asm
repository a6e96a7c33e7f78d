; Bank switching. Stubs stand at the start of every bank. Bank 0 has the kernel, and bank 1 the far
; code. The 6507 ignores an address's top three bits, so a pointer carries its bank there.

        MAC pfEnterBank         ; the one in the high byte of an address, in A
        lsr
        lsr
        lsr
        lsr
        lsr
        tay
        lda pfHotspots,y
        ENDM

        MAC pfCall              ; far code, from a piece on "blank" or "strip"
        jsr {1}
        ENDM

        MAC pfEndStub           ; the kernel's stub is the last one, and runs on into pfReturn
        ENDM

        MAC pfRunBlank
        IF pfBanked
        IFHOOKED blank
        jsr pfFarBlank
        ENDIF
        ELSE
        HOOK blank
        ENDIF
        ENDM

        MAC pfRunStrip
        IF pfBanked
        jsr pfFarStrip
        ELSE
        HOOK strip
        ENDIF
        ENDM

        ON stubs
        IF pfBanked
        CHUNK stub
pfReset bit pfHotspots          ; the console may start in any bank
        jmp pfStart

        IFHOOKED strip
pfFarStrip
        bit pfHotspots + 1
        HOOK strip
        jmp pfReturn
        ENDIF

        IFHOOKED blank
pfFarBlank
        bit pfHotspots + 1
        HOOK blank
        jmp pfReturn
        ENDIF

        HOOK stub
pfReturn
        bit pfHotspots
        rts
        ELSE
pfReset = pfStart
        ENDIF
