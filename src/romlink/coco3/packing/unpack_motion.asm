; Rebuilds the motion that bodies.asm reads, from a string of bits that packed_motion.c writes.
;
; Commands say where the motion goes and how its frames are erased. After each comes the number of
; frames until the next. A frame is a move along each of three axes: across, down and round. An axis
; that has come to the end of an arc reads the next: its length, the whole part of its speed, the
; fractions of its speed and phase, and for the axis down, whether gravity acts.
;
; From romlink: GRAVITY, STEPS, HAS_CLEAR, SCREEN_COLUMNS, MOTION_JUMP and MOTION_REPAIR.

; What Number takes in B, for numbers that are mostly below it.
TINY    equ     1
SMALL   equ     2
WAIT    equ     8
LENGTH  equ     16
BYTE    equ     128

UnpackMotion
        ldy     #BOUNCE_END             ; the first jump is from nowhere
NextCommand
        ldb     #SMALL
        jsr     Number
        asla
        ldx     #Commands
        jsr     [a,x]
        ldb     #WAIT
        jsr     Number
        sta     <wait
        beq     NextCommand
Frame   ldd     <repair
        tsta
        beq     across@
        std     ,y++
        ldd     <damage
        std     ,y++
across@ ldx     #Across
        bsr     Advance
        addb    <parity
        clr     <parity
        asrb
        rol     <parity
        sex
        std     <step
        ldx     #Down
        bsr     Advance
        addb    <step
        stb     <step
        ldx     #Round
        bsr     Advance
        tstb
        bpl     on@
        addb    <angle
        bcs     angle@
        addb    <angles
        bra     angle@
on@     addb    <angle
        bcs     wrap@
        cmpb    <angles
        blo     angle@
wrap@   subb    <angles
angle@  stb     <angle
        aslb
        orb     <parity
        ifne    HAS_CLEAR
        aslb
        orb     <isClear
        endc
        aslb
        stb     1,y
        ldx     #STEPS                  ; find the step's code
        pshs    y
        ldy     <step
        lda     #-2
code@   adda    #2
        cmpy    a,x
        bne     code@
        puls    y
        lsra
        sta     ,y++
        dec     <wait
        bne     Frame
        bra     NextCommand

; In: X -> an axis. Out: B = its move.
Advance dec     ARC_LEFT,x
        bmi     NextArc
Move    ldd     SPEED+1,x
        addd    PULL,x
        std     SPEED+1,x
        bcc     phase@
        inc     SPEED,x
phase@  addd    PHASE,x
        std     PHASE,x
        ldb     SPEED,x
        adcb    #0
        rts

NextArc ldb     #LENGTH
        bsr     Number
        sta     ARC_LEFT,x
        bsr     Signed
        sta     SPEED,x
        ldb     ARC_LEFT,x
        aslb
        bsr     Fraction
        std     SPEED+1,x
        ldb     ARC_LEFT,x
        bsr     Fraction
        std     PHASE,x
        cmpx    #Down
        bne     Move
        ldd     #0
        bsr     GetBit
        bcc     pull@
        ldd     #GRAVITY
pull@   std     PULL,x
        bra     Move

; Reads as many bits as B has. Out: D = those, from its top down.
Fraction
        lda     #$80
        pshs    a
        clra
        tstb
        beq     done@
bit@    bsr     GetBit
        bcc     next@
        ora     ,s
next@   lsr     ,s
        lsrb
        bne     bit@
done@   leas    1,s
        rts

; Out: A.
Signed  ldb     #SMALL
        bsr     Number
        lsra
        bcc     done@
        coma
done@   rts

; An Exp-Golomb code: the bits below B's one, then a 1 before each further bit. Out: A.
Number  pshs    b
        lda     #1
first@  lsrb
        beq     more@
        bsr     GetBit
        rola
        bra     first@
extra@  bsr     GetBit
        rola
more@   bsr     GetBit
        bcs     extra@
        suba    ,s+
        rts

; Out: the carry. `bits` has a 1 after those that are left.
GetBit  asl     <bits
        bne     done@
        pshs    a
        jsr     GetByte
        orcc    #1
        rola
        sta     <bits
        puls    a
done@   rts

DoClear lda     #1
        bra     Unharmed
DoMasked
        clra
Unharmed
        sta     <isClear
        clr     <repair
        rts

DoRepair
        clr     <isClear
        lda     #MOTION_REPAIR
        sta     <repair
        ldb     #TINY
        bsr     Number
        ldb     #16
        mul
        stb     <repair+1
        ldb     #TINY
        bsr     Number
        adda    <repair+1
        adda    #$11
        sta     <repair+1
        bsr     Signed
        adda    <damage
        sta     <damage
        bsr     Signed
        adda    <damage+1
        sta     <damage+1
        rts

; The next body has so many angles, modulo 256.
DoAngles
        ldb     #BYTE
        bsr     Number
        sta     <angles
        clr     <angle
        rts

DoNextLine
        tfr     y,d
        inca
        ldb     #SCREEN_COLUMNS&$FF
        std     2,y
        bra     Leap
DoJump  ldb     #BYTE
        bsr     Number
        sta     <block
        ldb     #BYTE
        jsr     Number
        sta     2,y
        ldb     #BYTE
        jsr     Number
        sta     3,y
Leap    lda     #MOTION_JUMP
        ldb     <block
        std     ,y
        ldy     2,y
        stb     DATA_SLOT
        rts

Commands
        fdb     DoMasked,DoClear,DoRepair,DoNextLine,DoAngles,DoJump,PLAYER
