; The loader's source on a disk: the first SCREEN_COLUMNS bytes of each line of the blocks that the
; BASIC program has filled. Nothing is unpacked there.

SOURCE_WINDOW equ $2000

OpenSource
        ldd     #SOURCE_WINDOW+BLOCK_PAGES*256
        std     <source
        rts

; Out: U and `limit` -> the next line.
Fetch   ldd     <source
        cmpa    #SOURCE_WINDOW/256+BLOCK_PAGES
        bne     line@
        ldx     #FilledBlocks
        lda     <bank
        inc     <bank
        lda     a,x
        sta     MMU+1
        lda     #SOURCE_WINDOW/256
line@   tfr     d,u
        inca
        std     <source
        leax    SCREEN_COLUMNS,u
        stx     <limit
        rts

FilledBlocks
        zmb     MOST_DISK_BLOCKS        ; romlink fills them in
