; A strip of tiles where most are blank.

; Runs the routines at X on one line of the plane at Y, and keeps Y. In: A = its row or column.
STRIP   macro                           ; name; what A is; what runs; from; how far; the map's stride
\1      stx     <routines
        sta     <\2
        lda     \4,y
        sta     <\3
        adda    #\5
        sta     <lineEnd
        jsr     FindCell
        ldd     #\5*256+\6
\1Look  tst     ,x
        bne     \1Tile
\1Next  abx
        deca
        bne     \1Look
\1Done  ldy     <plane
        rts
\1Tile  pshs    d,x
        nega
        adda    <lineEnd
        sta     <\3
        ldb     ,x
        jsr     CallTile
        puls    d,x
        bra     \1Next
\1End
        endm
