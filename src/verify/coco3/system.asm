; Stands in for the CoCo 3's system ROM, which MAME needs and Tandy owns. It has no BASIC: it only
; starts a cartridge, at $C000 with interrupts masked, the slow clock, ROM mode and the MMU on.
        org $8000
reset:  orcc #$50
        lds #$7f00
        ldx #$ffa0
        lda #$38
mmu:    sta 8,x
        sta ,x+
        inca
        cmpa #$40
        bne mmu
        lda #$cc        ; legacy video, MMU, constant $FExx, 16K in + 16K out
        sta $ff90
        clra
        sta $ff91
        sta $ffde       ; ROM mode
        sta $ffd8       ; 0.89 MHz
        sta $00f0
        lda #$7e        ; FIRQ trampoline
        sta $fef4
        ldx #cart
        stx $fef5
        lda #$37        ; let the CART line raise FIRQ
        sta $ff23
        andcc #$bf
idle:   tst $00f0       ; no cartridge: wait for a script to post an address
        beq idle
        jmp [$00f1]
cart:   lda #$34
        sta $ff23
        lda $ff22
        jmp $c000
        org $fff0
        fdb $0000,$feee,$fef1,$fef4,$fef7,$fefa,$fefd,reset
