; Draws and erases the poses that there was no room to compile.
;
; Such a pose is a call to WipeRuns, a call to PaintRuns, and runs of bytes. A run is its shape,
; how far it starts from the end of the one before, and its bytes. In the shape, bit 0 is a first
; byte whose left pixel stays, bit 1 a last byte whose right pixel stays, and the rest counts the
; whole bytes between them. RUNS_END ends the pose; RUNS_JUMP is followed by a byte and an address.

RUNS    macro                           ; name; whether it draws; where it goes on
\1Runs  leax    ,u
        puls    u
        ifeq    \2
        leau    3,u
        endc
\1Run   ldd     ,u++
        bmi     \1Escape
\1Shape abx
        lsra
        bcc     \1Count
\1First ldb     ,x
        andb    #$F0
        ifne    \2
        orb     ,u+
        else
        leau    1,u
        endc
        stb     ,x+
\1Count lsra                            ; the carry lasts through the whole bytes
        beq     \1Rest
\1Bytes
        ifne    \2
\1Byte  ldb     ,u+
        else
        leau    a,u
        ldb     #0
\1Byte
        endc
        stb     ,x+
        deca
        bne     \1Byte
\1Rest  bcc     \1Run
\1Last  ldb     ,x
        andb    #$0F
        ifne    \2
        orb     ,u+
        else
        leau    1,u
        endc
        stb     ,x+
        bra     \1Run
\1Escape
        cmpa    #RUNS_END
        beq     \1Exit
\1Jump  ldu     ,u
        bra     \1Run
\1Exit  jmp     \3
\1End
        endm

        RUNS    Paint,1,NextBody
        RUNS    Wipe,0,NextErase
