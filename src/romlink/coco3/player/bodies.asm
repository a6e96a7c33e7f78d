; Moves and draws the bodies. romlink lists only those in view, so nothing is culled here, and
; what reaches over an edge of the screen lands in a margin.
;
; A frame of motion is an index into Steps and twice a pose. Before it may stand
;   MOTION_JUMP, block, address       the motion goes on elsewhere
;   MOTION_REPAIR, size, column, row  erasing this frame will damage these tiles
;
; A body is erased with colour 0, which is seldom wrong on a plain background. On a busy one
; (SAVES), the poses that would do damage leave the bytes that they cover on the stack instead.
; Every routine takes its address in Y.

; Reads the next frame of the body at U, unless it has expired; then B is its bank.
; Out: U -> its window, X = its poses, D = the frame.
OPEN    macro
\1Body  pulu    d,x,y
        deca
        beq     \1Expired
\1Alive sta     LIFE-WINDOW,u
        stb     DATA_SLOT
\1Read  ldd     ,y++
        bmi     \1Escape
\1Step  sty     MOTION-WINDOW,u
        endm

; In: A = an index into Steps. Out: D = the body's address.
STEP    macro
        asla
        ldy     #Steps+STEP_CODES
        ldd     a,y
        addd    ADDRESS-WINDOW,u
        cmpa    #BLOCK_PAGES
        bhs     \1Slide
\1At    std     ADDRESS-WINDOW,u
        endm

; Every draw routine comes back here.
NextBody
        ifne    SAVES
        ldu     #job
        pulu    d,x,y
        pshs    d,x,y                   ; the job that erases it, on top of what it has saved
        endc
DrawLink
        ldu     >bodies                 ; patched: the NEXT of the body before
        OPEN    Draw
        abx
        abx
        abx
        STEP    Draw
        pulu    d,y                     ; window and address
        stu     DrawLink+1
        ifne    SCROLLS
Shift   leay    <<0,y                   ; the offset is patched: it is the plane's SHIFT
        endc
Blocks  addd    #0                      ; patched likewise
        std     WINDOW_SLOTS
        ifne    SAVES
        std     <job
        stx     <job+2
        sty     <job+4
        else
        pshs    d,x,y                   ; the job that erases it
        endc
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
        ldx     ,y++
        pshs    x
        ldx     #RepairJob-ERASE
        pshs    d,x                     ; comes off the stack just after the body's own job
        ldx     POSES-WINDOW,u
        bra     DrawRead

DrawExpired
        tstb
        lbmi    Drawn
DrawReplace
        ldx     DrawLink+1
        bsr     Expire
        bra     DrawBody
DrawDone

; The same for a frame that gets no picture.
MoveBodies
        ldu     #bodies
MoveLink
        stu     <body
        ldu     ,u
        OPEN    Move
        STEP    Move
        leau    NEXT-WINDOW,u
        bra     MoveLink

MoveSlide
        bsr     Slide
        bra     MoveAt

MoveEscape
        cmpa    #MOTION_JUMP
        bne     MoveRepair
MoveJump
        bsr     Jump
        bra     MoveRead
MoveRepair
        leay    2,y
        bra     MoveRead

MoveExpired
        tstb
        bmi     MoveDone
MoveReplace
        ldx     <body
        bsr     Expire
        bra     MoveBody
MoveDone
        rts

; Moves the window at U by a block, to where its address has gone. In and out: D = address.
Slide   tsta
        bmi     SlideUp
SlideDown
        inc     ,u
        inc     1,u
        suba    #BLOCK_PAGES
        rts
SlideUp dec     ,u
        dec     1,u
        adda    #BLOCK_PAGES
        rts

; In: U -> a body's window, B = block, Y -> address. Out: Y = motion.
Jump    ldy     ,y
        stb     BANK-WINDOW,u
        stb     DATA_SLOT
        rts

; Moves the body whose window is at U to the spare ones. In: X -> what points at it.
; Out: U = the body that followed it.
Expire  leay    -WINDOW,u
        ldu     NEXT,y
        stu     ,x
        ldd     <spare
        std     NEXT,y
        sty     <spare
        rts
BodiesEnd
