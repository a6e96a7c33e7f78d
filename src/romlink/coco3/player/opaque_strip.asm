; A strip of tiles where few are blank.

; As in sparse_strip.asm, but for Paints alone, and from one tile to the next without aiming again.
STRIP   macro
\1      sta     <\2
        lda     \4,y
        sta     <\3
        jsr     FindCell
        stx     <cell
        AIM
        std     <target
        lda     #\5
        sta     <lineEnd
\1Look  ldx     <cell
        ldb     ,x
        leax    \6,x
        stx     <cell
        ldx     #Paints
        abx
        abx
        abx
        lda     ,x
        sta     CODE_SLOT
        ldy     <target
        jsr     [1,x]
        ifeq    \6-1
        ldd     <target
        addd    #4
\1Next  std     <target
        else
        lda     <target
        adda    #8
        cmpa    #BLOCK_PAGES
        bhs     \1Slide
\1Next  sta     <target
        endc
        dec     <lineEnd
        bne     \1Look
\1Done  ldy     <plane
        rts
\1Slide
        ifne    \6-1
        inc     <block
        ldb     <block
        stb     WINDOW_SLOTS
        incb
        stb     WINDOW_SLOTS+1
        suba    #BLOCK_PAGES
        bra     \1Next
        endc
\1End
        endm
