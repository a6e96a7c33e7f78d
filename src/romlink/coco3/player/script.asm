; Plays one frame's events. An event is a byte and what follows it:
;
;   EVENT_LAUNCH  life, bank, motion, poses, address, window: a body comes into view
;   EVENT_STOCK   the number of a launch in Stock, which has those bytes
;   EVENT_ABOVE   a count: the next launch is drawn after so many more bodies
;   EVENT_PAN     x, y: the camera's speed from now on, in 64ths of a tile
;   EVENT_SOUND   a volume's high four bits, and a note
;   EVENT_SKIP    this frame gets no picture
;   EVENT_JUMP    block, address: the script goes on elsewhere
;   EVENT_COLORS  the number of the pair of sets in Colors that pictures have from now on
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

Launch  bsr     AddBody
        bra     NextEvent

Stocked lda     ,u+
        pshs    u
        ldb     #LAUNCH_BYTES
        mul
        ldu     #Stock
        leau    d,u
        bsr     AddBody
        puls    u
        bra     NextEvent

AddBody ldy     <spare
        ldx     NEXT,y
        stx     <spare
        ldx     <beneath
        ldd     ,x
        std     NEXT,y
        sty     ,x
        ldx     #bodies
        stx     <beneath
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
        rts

Above   ldb     ,u+
        ldx     <beneath
        leax    -NEXT,x
PassBody
        ldx     NEXT,x
        decb
        bne     PassBody
Passed  leax    NEXT,x
        stx     <beneath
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
        jmp     NextEvent

Sound   lda     ,u+
        tfr     a,b
        anda    #-MOST_NOTES
        ora     #VOLUME_LOW_BITS
        sta     <nextVolume
        andb    #MOST_NOTES-1
        aslb
        ldx     #Notes
        ldx     b,x
        stx     <nextPeriod
        jmp     NextEvent

Skip    inc     <skip
        jmp     NextEvent

Goto    pulu    a,x
        sta     <scriptBank
        sta     DATA_SLOT
        leau    ,x
        jmp     NextEvent

Events  fdb     Launch,Stocked,Above,Pan,Sound,Skip,Goto
        ifne    COLOR_PAIRS-1
        fdb     Recolor

Recolor lda     ,u+
        ldb     #2*COLOR_SET_BYTES
        mul
        addd    #Colors
        std     <colors
        jmp     NextEvent
Recolored
        endc
