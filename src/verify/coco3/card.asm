; verify's test card. Palette entry N is colour 4N+3, and each byte of the screen is the sum of
; its address's two halves.
        org $c000
        orcc #$50
        sta $ffd9       ; 1.79 MHz
        lda #$4c        ; native video, MMU, no interrupts
        sta $ff90
        ldx #$ffb0
        lda #3
colors: sta ,x+
        adda #4
        cmpx #$ffc0
        bne colors
        ldx #0
fill:   tfr x,d
        stb $7e00
        adda $7e00
        sta ,x+
        cmpx #160*200
        bne fill
        ldd #$803e      ; graphics; 200 lines of 160 bytes, 16 colours
        std $ff98
        clr $ff9c
        clr $ff9f
        lda #$08        ; the border interrupt, by which a player is known to have started
        sta $ff92
wait:   bita $ff92
        beq wait
        ldd #$e000      ; address 0 of the usual 64K
        std $ff9d
idle:   bra idle
