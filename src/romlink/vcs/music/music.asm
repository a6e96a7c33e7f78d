; Plays a TIATracker song. music_pack.h describes the tables.

SONG_ONE_ROW    = $40           ; in pfSongAt and in an event: a hold row to come
SONG_LOW_BITS   = $3F           ; the rest of those bytes, and the pitch in pfSongPitch
SONG_SPELLED    = $3F           ; an event whose kind and value follow it
SONG_RELEASE    = 22            ; a kind: the voices are below it, and a slide is above
SONG_EARLY      = $40           ; in pfSongPitch: an overlay has started the next row's note
SONG_LOW_HALF   = $20           ; in pfSongPitch: waveform 16 is AUDC 12

        pfNeedStack 6

        ON lasting
        pfVar pfSongTimer, 1    ; frames left in this row * 2, + 1 if the next row is an odd one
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
        lda pfSongTimer
        sec
        sbc #2
        bcs .setTimer

        ldx #1
.takeRow
        jsr pfSongPeek
        sta pfSongAt,x
        bcs .rowTaken
        lda pfSongPitch,x
        cpy #SONG_RELEASE
        bcc .start
        beq .release
        clc                     ; a slide, which keeps the flags
        adc pfSongValue
        eor pfSongPitch,x
        and #SONG_LOW_BITS
        eor pfSongPitch,x
        jmp .setPitch
.release
        asl
        bcc .rowTaken           ; a drum has none
        ldy pfSongVoice,x
        lda pfInstrumentReleases,y
        sta pfSongStep,x
        bcs .rowTaken
.start  and #SONG_EARLY
        bne .started
        sty pfSongVoice,x
        lda pfVoiceStarts,y
        sta pfSongStep,x
.started
        lda pfSongValue
.setPitch
        sta pfSongPitch,x
.rowTaken
        dex
        bpl .takeRow

        ldy pfSongEntry
        lda pfSongSequence0,y
        and #pfSongSpeedMask    ; 0 if all phrases have the same speeds
        tay
        lsr pfSongTimer
        lda pfSongEvenTimers,y
        bcc .setTimer
        lda pfSongOddTimers,y
.setTimer
        sta pfSongTimer

        ldx #1
.playStep
        lda pfSongStep,x
        sta pfSongVolume
        sta pfSongWaveform
        beq .write
        ldy pfSongVoice,x
        lda pfVoicesLow,y
        sta pfSongBytes
        lda pfVoicesHigh,y
        sta pfSongBytes + 1
        dec pfSongStep,x
        ldy pfSongStep,x
        lda (pfSongBytes),y
        eor #pfKey
        sta pfSongVolume
        lsr
        lsr
        lsr
        lsr
        ldy pfSongPitch,x
        bmi .instrumentStep

        sta pfSongWaveform
        dec pfSongStep,x
        ldy pfSongStep,x
        lda (pfSongBytes),y
        eor #pfKey
        jmp .write

.instrumentStep
        clc
        adc pfSongPitch,x
        sec
        sbc #8                  ; the offset's bias
        and #31
        pha
        ldy pfSongVoice,x
        lda pfSongStep,x
        cmp pfInstrumentReleases,y
        bne .stepped
        lda pfInstrumentSustains,y
        sta pfSongStep,x
.stepped
        lda pfInstrumentWaveforms,y
        bpl .oneWaveform
        lda pfSongPitch,x
        and #SONG_LOW_HALF
        lsr
        lsr
        ora #4
.oneWaveform
        sta pfSongWaveform
        pla

.write
        IF pfHasSound
        cpx #pfSoundChannel
        bne .ours
        ldy pfSoundVolume
        bne .written            ; a hit has the channel; the song runs on unheard
.ours
        ENDIF
        sta AUDF0,x
        ldy pfSongWaveform
        sty AUDC0,x
        ldy pfSongVolume
        sty AUDV0,x
.written
        asl
        bcc .played
        jsr pfSongPeek          ; an overlay drum ends: does a note come next?
        bcs .played
        lda pfSongValue
        bpl .played
        ora #SONG_EARLY
        sta pfSongPitch,x
        sty pfSongVoice,x
        lda pfInstrumentSustains,y
        sta pfSongStep,x
.played dex
        bmi .done
        jmp .playStep
.done   rts

; Reads channel X's next row without taking it.
; Out: A = pfSongAt after that row; carry set if it is a hold that the last event counted,
;      else Y = the kind and pfSongValue = the value
pfSongPeek SUBROUTINE
        lda pfSongAt,x
        sec
        sbc #SONG_ONE_ROW
        bcs .done
.find   ldy pfSongEntry,x
        txa
        beq .first
        lda pfSongSequence1,y
        jmp .found
.first  lda pfSongSequence0,y
.found  tay
        lda pfSongPhrasesLow,y
        sta pfSongBytes
        lda pfSongPhrasesHigh,y
        sta pfSongBytes + 1
        ldy pfSongAt,x
        lda (pfSongBytes),y
        eor #pfKey
        bne .event

        sta pfSongAt,x          ; the phrase has ended
        lda pfSongEntry,x
        inc pfSongEntry,x
        cmp pfSongLastEntries,x
        bne .moved
        lda pfSongLoopEntries,x
        sta pfSongEntry,x
.moved  txa
        bne .find
        lsr pfSongTimer         ; channel 0 starts each phrase with an even row
        asl pfSongTimer
        jmp .find

.event  sta pfSongEvent
        and #SONG_LOW_BITS
        cmp #SONG_SPELLED
        bne .listed
        iny
        lda (pfSongBytes),y
        eor #pfKey
        sta pfSongKind
        iny
        lda (pfSongBytes),y
        eor #pfKey
        jmp .read
.listed sty pfSongValue
        tay
        dey                     ; codes count from 1
        lda pfSongKinds,y
        sta pfSongKind
        lda pfSongValues,y
        ldy pfSongValue
.read   sta pfSongValue
        iny
        tya
        eor pfSongEvent
        and #SONG_LOW_BITS
        eor pfSongEvent
        ldy pfSongKind
        clc
.done   rts
