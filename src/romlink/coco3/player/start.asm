; Where the loader arrives: clears the planes and paints their first tiles.

Start   lda     #DIRECT/256
        tfr     a,dp
        lds     #Bodies                 ; the end of a stack, to clear the screen with
        ldx     #Bodies
chain@  leau    BODY_SIZE,x
        stu     NEXT,x
        leax    ,u
        cmpx    #Bodies+(MOST_BODIES+1)*BODY_SIZE
        bne     chain@

; Only the first SCREEN_COLUMNS bytes of a line: in a still show the rest holds code and data.
        ldx     #0                      ; the line
line@   pshs    x
        ldd     ,s
        lslb
        rola
        lslb
        rola
        lslb
        rola
        adda    #FIRST_BLOCK
        sta     WINDOW_SLOTS
        lda     1,s
        anda    #BLOCK_PAGES-1
        clrb
        addd    #SCREEN_COLUMNS
        tfr     d,u
        ldx     #0
        leay    ,x
        lda     #SCREEN_COLUMNS/8
eight@  pshu    x,y
        pshu    x,y
        deca
        bne     eight@
        puls    x
        leax    1,x
        cmpx    #SCREEN_LINES
        bne     line@

        ldx     #BufferA
buffer@ stx     <buffer
        lds     JOBS,x
        leay    EVEN,x
        jsr     PaintPlane
        ifne    SCROLLS
        leay    ODD-EVEN,y
        jsr     PaintPlane
        endc
        ldx     #LastJob-ERASE
        pshs    d,x,u
        ldx     <buffer
        sts     JOBS,x
        ldx     OTHER,x
        cmpx    #BufferA
        bne     buffer@

        lda     #INIT0_NATIVE+INIT0_INTERRUPTS
        sta     INIT0
        lda     #ON_BORDER
        sta     IRQ_SOURCES
        ifne    SOUNDS
        lda     #PIA_SOUND_ON
        sta     PIA1_CONTROL_B
        endc
        jmp     NextPicture
