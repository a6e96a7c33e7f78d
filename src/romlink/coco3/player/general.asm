; Draws and erases the poses that there was no room to compile.
;
; Such a pose is the way into its erase, a call to its draw, the offset of its first byte, and runs
; of bytes. A run is its shape, how far it starts from the end of the one before, and its bytes. In
; the shape, bit 0 is a first byte whose left pixel stays, bit 1 a last byte whose right pixel
; stays, and the rest counts the whole bytes between them. RUNS_END ends the pose; RUNS_JUMP is
; followed by a byte and an address.

WIPE    equ     0
PAINT   equ     1
SAVE    equ     2                       ; paints, and stacks each run's old bytes, end and shape

HALF    macro                           ; what it does; the pixel that stays
        ldb     ,x
        ifeq    \1-SAVE
        pshs    b
        endc
        andb    #\2
        ifeq    \1-WIPE
        leau    1,u
        else
        orb     ,u+
        endc
        stb     ,x+
        endm

RUNS    macro                           ; name; what it does; where it goes on
\1Runs  leax    ,y
        puls    u
        ifeq    \2-WIPE
        leau    3,u
        endc
        ldd     ,u++
        leax    d,x
        ifeq    \2-SAVE
        lda     #RUNS_END
        pshs    a,x
        endc
\1Run   ldd     ,u++
        bmi     \1Escape
\1Shape abx
        ifeq    \2-SAVE
        sta     <scratch
        endc
        lsra
        bcc     \1Count
\1First HALF    \2,$F0
\1Count lsra                            ; the carry lasts through the whole bytes
        beq     \1Rest
\1Bytes
        ifeq    \2-WIPE
        leau    a,u
        ldb     #0
        endc
\1Byte
        ifeq    \2-SAVE
        ldb     ,x
        pshs    b
        endc
        ifne    \2-WIPE
        ldb     ,u+
        endc
        stb     ,x+
        deca
        bne     \1Byte
\1Rest  bcc     \1Close
\1Last  HALF    \2,$0F
\1Close
        ifeq    \2-SAVE
        lda     <scratch
        pshs    a,x
        endc
        bra     \1Run
\1Escape
        cmpa    #RUNS_END
        beq     \1Exit
\1Jump  ldu     ,u
        bra     \1Run
\1Exit  jmp     \3
\1End
        endm

        RUNS    Paint,PAINT,NextBody
        RUNS    Wipe,WIPE,NextErase

        ifne    SAVES
        RUNS    Save,SAVE,NextBody

RestoreRuns
        puls    a,x
        tsta
        bmi     RestoreExit
RestoreShape
        clrb
        lsra
        rolb
        lsra
        stb     <scratch
        adca    <scratch
        beq     RestoreRuns
RestoreByte
        puls    b
        stb     ,-x
        deca
        bne     RestoreByte
RestoreNext
        bra     RestoreRuns
RestoreExit
        jmp     NextErase
RestoreEnd
        endc
