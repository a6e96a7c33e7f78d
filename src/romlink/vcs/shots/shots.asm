; Falls on demand: the host chooses what the script launches.
;
; pfAim and pfLaunch only note a wish, which the next update carries out, so a call can come at any
; point of the frame. A held shot is launched anew by every update, which first takes back the
; bodies of the one before. So all that the kernel ever draws is a frame of some valid script.
;
; A count of frames is a low byte and its laps: the times that it must reach zero.

pfStopped       = 255           ; the wait of a shot's last entry, which is never counted down

        ON ram
        pfVar pfReady, 1        ; not 0 when any shot may be aimed or launched
        pfVar pfDone, 1         ; for one frame, 1 + the shot whose last body has just left
        pfVar pfChosen, 1       ; 0, or 1 + a shot: held while pfReady, else about to go
        pfVar pfWasHeld, 1      ; not 0 if the latest update launched a held shot
        pfVar pfDelay, 1        ; frames until any shot may follow the latest
        pfVar pfDelayLaps, 1    ; 0 once it is over
        pfVar pfNextFlight, 1   ; the shots in the air are a ring, as they end in order
        pfVar pfFlightShot, pfFlights ; 0, or 1 + a shot
        pfVar pfFlightTime, pfFlights ; frames until it is done
        pfVar pfFlightLaps, pfFlights * pfLongShots

        ON start
        lda #pfStopped
        sta pfWait
        inc pfReady

        ON code
; In:       A = a shot
; Clobbers: A, X
pfLaunch
        ldx pfChosen
        bne pfLetGo
        ldx pfReady
        beq pfRefuse
        cmp #pfShots
        bcs pfRefuse
        adc #1
        sta pfChosen
pfLetGo ldx #0
        stx pfReady
pfRefuse
        rts

; In:       A = a shot
; Clobbers: A, X
pfAim   ldx pfReady
        beq pfRefuse
        cmp #pfShots
        bcs pfRefuse
        adc #1
        sta pfChosen
        rts

        ON beforeUpdate
        HOOK takeBack           ; if pfWasHeld, frees the slots of the latest update's launches
        ldy pfChosen
        beq pfCountFlights
        IF pfHasGroups
        lda pfShotLows - 1,y
        sta pfScript
        lda pfShotHighs - 1,y
        ELSE
        lda #0                  ; an entry of four bytes for each shot
        sta pfScript + 1
        tya
        asl
        rol pfScript + 1
        asl
        rol pfScript + 1
        adc #<[pfEntries - 4]
        sta pfScript
        lda pfScript + 1
        adc #>[pfEntries - 4]
        ENDIF
        sta pfScript + 1
        lda #1
        sta pfWait
        lda pfReady
        sta pfWasHeld
        bne pfCountFlights

        sta pfChosen
        lda pfDelays - 1,y
        sta pfDelay
        IF pfLongDelays
        lda pfDelaysLaps - 1,y
        sta pfDelayLaps
        ELSE
        inc pfDelayLaps
        ENDIF
        ldx pfNextFlight
        sty pfFlightShot,x
        lda pfLengths - 1,y
        sta pfFlightTime,x
        IF pfLongShots
        lda pfLengthsLaps - 1,y
        sta pfFlightLaps,x
        ENDIF
        dex
        bpl . + 4
        ldx #pfFlights - 1
        stx pfNextFlight

pfCountFlights
        ldy #0
        sty pfDone
        ldx #pfFlights - 1
pfCountFlight
        lda pfFlightShot,x
        beq pfFlightCounted
        dec pfFlightTime,x
        bne pfFlightCounted
        IF pfLongShots
        dec pfFlightLaps,x
        bne pfFlightCounted
        ENDIF
        sta pfDone
        sty pfFlightShot,x
pfFlightCounted
        dex
        bpl pfCountFlight

        lda pfDelayLaps
        beq pfDelayOver
        dec pfDelay
        bne pfReadyKnown
        dec pfDelayLaps
        bne pfReadyKnown
pfDelayOver
        ldx pfNextFlight
        lda pfFlightShot,x
        bne pfReadyKnown
        lda #1
        sta pfReady
pfReadyKnown
        ldx pfWait
        inx                     ; pfStopped becomes 0, which the script turns into pfStopped again
        bne . + 4
        stx pfWait
