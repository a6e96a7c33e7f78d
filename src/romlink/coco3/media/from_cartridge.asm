; The loader's source on a cartridge, and the notices of what the machine lacks.

TEXT_COLUMNS    equ     40
TEXT    equ     $2000

OpenSource
        ldd     #Packed
        std     <source
        ifeq    FIRST_BLOCK
        lda     #$30                    ; with 128K, this is the loader's block again
        sta     MMU+1
        ldu     #NeedsMemory
        sta     BOUNCE-LOADER+$2000
        clr     BOUNCE
        cmpa    BOUNCE-LOADER+$2000
        bne     Notice
        endc
        rts

; Out: U and `limit` -> the next bytes. They pass through BOUNCE because the ROM hides the top four
; blocks, and at 0.89 MHz because an EPROM may not keep up with 1.79.
Fetch   sta     SLOW_CLOCK
        sta     ROM_MODE
        ldu     <source
        lda     <source
        anda    #$3F
        cmpa    #BANK_READABLE/256
        bne     copy@
        bsr     NextBank
copy@   ldx     #BOUNCE
four@   pulu    d,y
        std     ,x++
        sty     ,x++
        cmpx    #BOUNCE_END
        bne     four@
        stu     <source
        stx     <limit
        ldu     #BOUNCE
        sta     RAM_MODE
        sta     FAST_CLOCK
        rts

; A board with a latch shows the next bank. A flat 32K one has its second half at $8000.
; Out: U -> the bank's share of the show.
NextBank
        inc     <bank
        lda     <bank
        sta     ROM_BANK
        tfr     a,b
        comb
        ldu     #CARTRIDGE+BANK_HEADER
        cmpd    BANK_NUMBER-BANK_HEADER,u
        beq     found@
        ldx     #INIT0_FLAT*256+INIT1_FAST_TIMER
        stx     INIT0
        ldu     #$8000+BANK_HEADER
        cmpd    BANK_NUMBER-BANK_HEADER,u
        bne     NoLatch
found@  rts

NoLatch ldu     #NeedsLatch
; Shows the text at U, and stops.
Notice  lda     #NOTICE_BLOCK
        sta     MMU+1
        ldx     #TEXT
        lda     #$20                    ; a space
blank@  sta     ,x+
        cmpx    #TEXT+26*TEXT_COLUMNS
        bne     blank@
        ldx     #TEXT+11*TEXT_COLUMNS+3
write@  sta     ,x+
        lda     ,u+
        bne     write@
        ldd     #$0304                  ; text, 8 lines to a row; 40 columns, no attributes
        std     VIDEO_MODE
        clr     VIDEO_COLUMN
        lda     #$3F                    ; white on either kind of monitor
        sta     PALETTE+1
halt@   bra     halt@

NeedsLatch
        fcn     "This show needs a bank latch at         $FF40, which this board lacks."
        ifeq    FIRST_BLOCK
NeedsMemory
        fcn     "This show needs 512K of memory."
        endc
