; Once a field, below the picture: counts it, and shows a picture that is ready and due.
OnBorder
        lda     IRQ_SOURCES
        inc     <field
        ifne    SOUNDS
        lda     <volume
        beq     Faded
Fade    ldb     #SOUND_FADE
        mul
        cmpa    #SOUND_FLOOR
        bhs     fade@
        clra
        sta     FIRQ_SOURCES            ; the timer costs nothing while all is silent
        sta     DAC
fade@   sta     <volume
        endc
Faded   lda     <ready
        beq     BorderDone
        lda     <field
        suba    <frame
        bmi     BorderDone
Flip    cmpa    #MOST_STEPS
        blo     flip@
        lda     <frame                  ; too late to catch up: the show lags instead
        sta     <field
flip@   ldd     <videoStart
        std     VIDEO_START
        lda     <videoColumn
        sta     VIDEO_COLUMN
        clr     <ready
        ifne    SOUNDS
        lda     <nextVolume
        beq     BorderDone
Strike  sta     <volume
        clr     <nextVolume
        ldd     <nextPeriod
        stb     TIMER+1
        sta     TIMER                   ; this one starts the count
        lda     #ON_TIMER
        sta     FIRQ_SOURCES
        endc
BorderDone
        rti

; Twice in each period of a sound: the next half of a square wave.
OnTimer sta     <savedA
        lda     FIRQ_SOURCES
        lda     <phase
        coma
        sta     <phase
        anda    <volume
        sta     DAC
        lda     <savedA
        rti
TimerEnd
