; Plays a TIATracker song. music_pack.h describes the tables, and music_feature.c names the
; pfSongHas... flags, by which the player leaves out what the song does not use.

SONG_ONE_ROW    = $40           ; in pfSongAt and in an event: a hold row to come
SONG_LOW_BITS   = $3F           ; the rest of those bytes, and the pitch in pfSongPitch
SONG_SPELLED    = $3F           ; an event whose kind and value follow it
SONG_SLIDE      = $40           ; a kind: the voices are below it, and a release is $80
SONG_EARLY      = $40           ; in pfSongPitch: an overlay has started the next row's note
SONG_LOW_OCTAVE = $20           ; in pfSongPitch: waveform 16 is AUDC 12

; A = a field of the event that pfSongPeek found, from table {1} or from its copy in {2}.
        MAC pfSongLoad
        IF pfSongHasSpelled
        lda {2}
        ELSE
        lda {1} - 1,y           ; codes count from 1
        ENDIF
        ENDM

        MAC pfSongNextByte      ; of channel X's envelope
        dec pfSongStep,x
        ldy pfSongStep,x
        lda (pfSongBytes),y
        eor #pfKey
        ENDM

        pfNeedStack 6

        ON lasting
        pfVar pfSongTimer, 1    ; frames left in this row; with swing, * 2, + 1 before an odd row
        pfVar pfSongEntry, 2    ; each channel's place in its sequence
        pfVar pfSongAt, 2       ; hold rows to come * 64 + the next event's place in the phrase
        pfVar pfSongVoice, 2
        pfVar pfSongPitch, 2    ; bit 7: the voice is an instrument, not a drum
        pfVar pfSongStep, 2     ; bytes of the envelope that are left; 0 is silence

        ON scratch
        pfVar pfSongBytes, 2    ; a phrase or an envelope
        pfVar pfSongEvent, 1
        pfVar pfSongKind, 1
        pfVar pfSongValue, 1
pfSongVolume    = pfSongEvent   ; once the row is taken
pfSongWaveform  = pfSongKind

        ON blank
        pfCall pfMusic

        ON far
; Plays one frame. The TIA ignores the high bits of its audio registers.
; Clobbers: A, X, Y, pfScratch
pfMusic SUBROUTINE
        IF pfSongHasSwing
        lda pfSongTimer
        sec
        sbc #2
        bcs .setTimer
        ELSE
        dec pfSongTimer
        bpl .play
        ENDIF

        ldx #1
.takeRow
        jsr pfSongPeek
        sta pfSongAt,x
        bcs .rowTaken
        pfSongLoad pfSongKinds, pfSongKind
        cmp #SONG_SLIDE
        IF pfSongHasSlides || pfSongHasReleases
        bcc .start
        ELSE
        bcs .rowTaken
        ENDIF
        IF pfSongHasSlides
        bne .release
        pfSongLoad pfSongValues, pfSongValue
        clc
        adc pfSongPitch,x
        eor pfSongPitch,x
        and #SONG_LOW_BITS      ; the flags stay
        eor pfSongPitch,x
        sta pfSongPitch,x
        jmp .rowTaken
        ENDIF
.release
        IF pfSongHasReleases
        and pfSongPitch,x
        bpl .rowTaken           ; a hold, or the release of a drum, which has none
        ldy pfSongVoice,x
        lda pfInstrumentReleases,y
        bcs .setStep
        ENDIF

.start  sta pfSongVoice,x
        IF pfSongHasOverlays
        lda pfSongPitch,x
        asl
        asl                     ; carry = SONG_EARLY
        ENDIF
        pfSongLoad pfSongValues, pfSongValue
        sta pfSongPitch,x
        IF pfSongHasOverlays
        bcs .rowTaken
        ENDIF
        ldy pfSongVoice,x
        lda pfVoiceStarts,y
.setStep
        sta pfSongStep,x
.rowTaken
        dex
        bpl .takeRow

        IF pfSongHasSpeeds
        ldx pfSongEntry
        ldy pfSongSequence0,x
        lsr pfSongTimer
        lda pfSongEvenTimers,y
        bcc .setTimer
        lda pfSongOddTimers,y
        ELSE
        lda #pfSongEvenTimer
        IF pfSongHasSwing
        lsr pfSongTimer
        bcc .setTimer
        lda #pfSongOddTimer
        ENDIF
        ENDIF
.setTimer
        sta pfSongTimer

.play   ldx #1
.playStep
        lda pfSongStep,x
        sta pfSongVolume
        tay
        beq .write
        ldy pfSongVoice,x
        lda pfVoicesLow,y
        sta pfSongBytes
        lda pfVoicesHigh,y
        sta pfSongBytes + 1
        pfSongNextByte
        sta pfSongVolume
        lsr
        lsr
        lsr
        lsr
        IF pfSongHasDrums
        ldy pfSongPitch,x
        bmi .instrumentStep
        sta pfSongWaveform
        pfSongNextByte
        ldy pfSongWaveform
        bpl .write
        ENDIF

.instrumentStep
        clc
        IF pfSongHasSlides
        adc #32 - 8             ; takes off the offset's bias; else the note has done that
        ENDIF
        adc pfSongPitch,x
        IF pfSongHasOverlays
        and #31
        ENDIF
        pha
        ldy pfSongVoice,x
        lda pfSongStep,x
        cmp pfInstrumentReleases,y
        bne .stepped
        lda pfInstrumentSustains,y
        sta pfSongStep,x
.stepped
        IF pfSongHasOctaves
        lda pfSongPitch,x
        IF pfSongHasSlides
        and pfInstrumentWaveforms,y
        ENDIF
        and #SONG_LOW_OCTAVE
        lsr
        lsr
        ora pfInstrumentWaveforms,y
        ELSE
        lda pfInstrumentWaveforms,y
        ENDIF
        tay
        pla

.write                          ; A = the pitch, Y = the waveform
        IF pfHasSound
        cpx #pfSoundChannel
        bne .ours
        sty pfSongWaveform
        ldy pfSoundVolume
        bne .written            ; a hit has the channel; the song runs on unheard
        ldy pfSongWaveform
.ours
        ENDIF
        sta AUDF0,x
        sty AUDC0,x
        ldy pfSongVolume
        sty AUDV0,x
.written
        IF pfSongHasOverlays
        asl
        bcc .played
        jsr pfSongPeek          ; an overlay drum ends: does a note come next?
        bcs .played
        pfSongLoad pfSongValues, pfSongValue
        bpl .played
        ora #SONG_EARLY
        sta pfSongPitch,x
        pfSongLoad pfSongKinds, pfSongKind
        sta pfSongVoice,x
        tay
        lda pfInstrumentSustains,y
        sta pfSongStep,x
.played dex
        bmi .done
        jmp .playStep
        ELSE
        dex
        bpl .playStep
        ENDIF
.done   rts

; In:       X = channel, A = 0
pfSongNextPhrase
        sta pfSongAt,x
        IF pfSongHasOddPhrases
        txa
        bne . + 6
        lsr pfSongTimer         ; channel 0 starts each phrase with an even row
        asl pfSongTimer
        ENDIF
        lda pfSongEntry,x
        inc pfSongEntry,x
        cmp pfSongLastEntries,x
        bne pfSongFind
        lda pfSongLoopEntries,x
        sta pfSongEntry,x

; Reads channel X's next row without taking it.
; Out: A = pfSongAt after that row; carry set if it is a hold that the last event counted,
;      else pfSongLoad gives its kind and value, as long as Y is kept
pfSongPeek SUBROUTINE
        lda pfSongAt,x
        sec
        sbc #SONG_ONE_ROW
        bcs .done
pfSongFind
        ldy pfSongEntry,x
        lda pfSongSequence0,y
        cpx #0
        beq .found
        lda pfSongSequence1,y
.found  tay
        lda pfSongPhrasesLow,y
        sta pfSongBytes
        lda pfSongPhrasesHigh,y
        sta pfSongBytes + 1
        ldy pfSongAt,x
        lda (pfSongBytes),y
        eor #pfKey
        beq pfSongNextPhrase

        sta pfSongEvent
        and #SONG_LOW_BITS
        IF pfSongHasSpelled
        cmp #SONG_SPELLED
        bne .listed
        iny
        lda (pfSongBytes),y
        eor #pfKey
        sta pfSongKind
        iny
        lda (pfSongBytes),y
        eor #pfKey
        ldy #SONG_SPELLED - 2   ; so that the sum below steps over these two bytes as well
        bcs .read
.listed tay
        lda pfSongKinds - 1,y
        sta pfSongKind
        lda pfSongValues - 1,y
.read   sta pfSongValue
        tya
        ELSE
        tay
        ENDIF
        eor pfSongEvent         ; leaves the holds
        sec
        adc pfSongAt,x
.done   rts
