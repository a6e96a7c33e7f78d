; Plays one frame's events. An event is a byte and what follows it:
;
;   EVENT_LAUNCH  life, bank, motion, poses, address, window: a body comes into view
;   EVENT_PAN     x, y: the camera's speed from now on, in 64ths of a tile
;   EVENT_SOUND   timer period, volume
;   EVENT_SKIP    this frame gets no picture
;   EVENT_JUMP    block, address: the script goes on elsewhere
;   -1 to -127    that was all; the next events are so many frames on

RunScript
        lda     <scriptBank
        sta     DATA_SLOT
        ldu     <script
NextEvent
        lda     ,u+
        bmi     Rest
Dispatch
        ldx     #Events
        jmp     [a,x]
Rest    nega
        sta     <idle
        stu     <script
        rts

Launch  ldy     <bodiesEnd
        pulu    d,x
        std     LIFE,y
        stx     MOTION,y
        pulu    d,x
        std     POSES,y
        stx     ADDRESS,y
        lda     ,u+
        sta     WINDOW,y
        inca
        sta     WINDOW+1,y
        leay    BODY_SIZE,y
        sty     <bodiesEnd
        ldd     #END_OF_BODIES
        std     LIFE,y
        bra     NextEvent

Pan     ldd     ,u++
        sta     <scratch
        sex
        aslb
        rola
        aslb
        rola
        std     <speedY
        ldb     <scratch
        sex
        aslb
        rola
        aslb
        rola
        std     <speedX
        bra     NextEvent

Sound   pulu    x
        stx     <nextPeriod
        lda     ,u+
        sta     <nextVolume
        bra     NextEvent

Skip    inc     <skip
        bra     NextEvent

Goto    pulu    a,x
        sta     <scriptBank
        sta     DATA_SLOT
        leau    ,x
        bra     NextEvent

Events  fdb     Launch,Pan,Sound,Skip,Goto
