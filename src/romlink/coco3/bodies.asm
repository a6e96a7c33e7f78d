; Moves and draws the bodies. romlink lists only those in view, so nothing is culled here, and
; what reaches over an edge of the screen lands in a margin.
;
; A frame of motion is an index into Steps and twice a pose. Before it may stand
;   MOTION_JUMP, block, address       the motion goes on elsewhere
;   MOTION_REPAIR, size, column, row  erasing this frame will damage these tiles
;
; A body is erased with colour 0, which is seldom wrong on a plain background. On a busy one
; (SAVES), the poses that would do damage leave the bytes that they cover on the stack instead.

; Every draw routine comes back here.
NextBody
        ifne    SAVES
        ldu     #job
        pulu    d,x,y
        pshs    d,x,y                   ; the job that erases it, on top of what it has saved
        endc
        ldy     <body
DrawBody
        dec     LIFE,y
        beq     DrawExpired
DrawAlive
        lda     BANK,y
        sta     DATA_SLOT
        ldu     MOTION,y
DrawRead
        ldd     ,u++
        bmi     DrawEscape
DrawStep
        stu     MOTION,y
        ldx     POSES,y
        abx
        abx
        abx
        asla
        ldu     #Steps+STEP_CODES
        ldd     a,u
        addd    ADDRESS,y
        cmpa    #BLOCK_PAGES
        bhs     DrawSlide
DrawAt  std     ADDRESS,y
        ifne    SCROLLS
        addd    <shift
        endc
        tfr     d,u
        ldd     WINDOW,y
        addd    <blocks
        std     WINDOW_SLOTS
        ifne    SAVES
        std     <job
        stx     <job+2
        stu     <job+4
        else
        pshs    d,x,u                   ; the job that erases it
        endc
        leay    BODY_SIZE,y
        sty     <body
        lda     DRAW,x
        sta     CODE_SLOT
        jmp     [DRAW+1,x]

DrawSlide
        bsr     Slide
        bra     DrawAt

DrawEscape
        cmpa    #MOTION_JUMP
        bne     DrawRepair
DrawJump
        bsr     Jump
        bra     DrawRead
DrawRepair
        pulu    x
        pshs    x
        ldx     #RepairJob-ERASE
        pshs    d,x                     ; comes off the stack just after the body's own job
        bra     DrawRead

DrawExpired
        bsr     Expire
        bne     DrawBody
DrawDone
        jmp     Drawn

; The same for a frame that gets no picture.
MoveBodies
        ldy     #Bodies
MoveBody
        dec     LIFE,y
        beq     MoveExpired
MoveAlive
        lda     BANK,y
        sta     DATA_SLOT
        ldu     MOTION,y
MoveRead
        lda     ,u++
        bmi     MoveEscape
MoveStep
        stu     MOTION,y
        asla
        ldu     #Steps+STEP_CODES
        ldd     a,u
        addd    ADDRESS,y
        cmpa    #BLOCK_PAGES
        bhs     MoveSlide
MoveTo  std     ADDRESS,y
        leay    BODY_SIZE,y
        bra     MoveBody

MoveSlide
        bsr     Slide
        bra     MoveTo

MoveEscape
        ldb     -1,u
        cmpa    #MOTION_JUMP
        bne     MoveRepair
MoveJump
        bsr     Jump
        bra     MoveRead
MoveRepair
        leau    2,u
        bra     MoveRead

MoveExpired
        bsr     Expire
        bne     MoveBody
MoveDone
        rts

; Moves a body's window by a block, to where its address has gone.
; In: Y = body, D = address. Out: D = address.
Slide   tsta
        bmi     SlideUp
SlideDown
        inc     WINDOW,y
        inc     WINDOW+1,y
        suba    #BLOCK_PAGES
        rts
SlideUp dec     WINDOW,y
        dec     WINDOW+1,y
        adda    #BLOCK_PAGES
        rts

; In: Y = body, B = block, U -> address. Out: U = motion.
Jump    ldu     ,u
        stb     BANK,y
        stb     DATA_SLOT
        rts

; Puts the last body in the place of the one at Y. Out: Z set if Y is the end of the list.
Expire  ldu     <bodiesEnd
        cmpy    <bodiesEnd
        beq     EndList
Replace leau    -BODY_SIZE,u
        stu     <bodiesEnd
        pulu    d,x
        std     ,y
        stx     2,y
        pulu    d,x
        std     4,y
        stx     6,y
        ldd     ,u
        std     8,y
        lda     #1
        sta     LIFE-8,u
        rts
EndList inc     LIFE,y
        clra
        rts
BodiesEnd
