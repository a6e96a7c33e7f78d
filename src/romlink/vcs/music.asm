; Plays a TIATracker song. music_pack.h describes the tables.

SONG_ONE_ROW    = $40           ; in pfSongAt and in an event: a hold row to come
SONG_LOW_BITS   = $3F           ; the rest of those bytes, and the pitch in pfSongPitch
SONG_SPELLED    = $3F           ; an event whose kind and value follow it
SONG_RELEASE    = 7             ; kinds: instruments come below it, then 8 slides and 9 drums
SONG_EARLY      = $40           ; in pfSongPitch: an overlay has started the next row's note
SONG_LOW_HALF   = $20           ; in pfSongPitch: waveform 16 is AUDC 12
SONG_LAST_STEP  = $40           ; in pfDrumPitches; bit 7 asks for the overlay

        MAC MUSIC_RAM
pfSongTimer     ds 1            ; frames left in this row * 2, + 1 if the next row is an odd one
pfSongEntry     ds 2            ; each channel's place in its sequence
pfSongAt        ds 2            ; hold rows to come * 64 + the next event's place in the phrase
pfSongPitch     ds 2            ; bit 7: an instrument plays, not a drum
pfSongStep      ds 2            ; into pfInstrumentSteps or the drum tables
        ENDM

pfSongPhrase    = pfScratch     ; 2 bytes
pfSongEvent     = pfScratch + 2
pfSongKind      = pfScratch + 3
pfSongValue     = pfScratch + 4
pfSongVolume    = pfScratch     ; once the row is taken
pfSongWaveform  = pfScratch + 1

; Plays one frame.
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
        bcc .note
        beq .release
        cpy #SONG_RELEASE + 2
        bcs .drum
        adc pfSongValue         ; a slide, which keeps the flags
        eor pfSongPitch,x
        and #SONG_LOW_BITS
        eor pfSongPitch,x
        jmp .setPitch
.release
        asl
        bcc .rowTaken           ; a drum has no release
        jsr pfSongFindInstrument
        lda pfInstrumentReleases,y
        sta pfSongStep,x
        jmp .rowTaken
.drum   lda pfSongValue
        sta pfSongStep,x
        lda #0
        beq .setPitch
.note   and #SONG_EARLY
        bne .started
        lda pfInstrumentStarts,y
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
        lda pfSongPitch,x
        bmi .instrumentStep
        ldy pfSongStep,x
        lda pfDrumSounds,y
        sta pfSongVolume
        lsr
        lsr
        lsr
        lsr
        sta pfSongWaveform
        inc pfSongStep,x
        lda pfDrumPitches,y
        cmp #SONG_LAST_STEP
        bcc .write
        ldy #0                  ; silence
        sty pfSongStep,x
        beq .write

.instrumentStep
        jsr pfSongFindInstrument
        pha
        bcs .stepped            ; the last step is silent, and stays
        adc #1
        cmp pfInstrumentReleases,y
        bne .stepped
        lda pfInstrumentSustains,y
.stepped
        sta pfSongStep,x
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
        tay
        lda pfInstrumentSteps,y
        sta pfSongVolume
        lsr
        lsr
        lsr
        lsr
        clc
        adc pfSongPitch,x
        sec
        sbc #8                  ; the offset's bias
        and #31

.write
        IF SOUND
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
        cpy #SONG_RELEASE
        bcs .played
        lda pfInstrumentSustains,y
        sta pfSongStep,x
        lda pfSongValue
        ora #SONG_EARLY
        sta pfSongPitch,x
.played dex
        bpl .playStep
        rts

; Finds the instrument that channel X plays.
; Out: Y = the instrument, A = its step; carry set if that is its last
pfSongFindInstrument SUBROUTINE
        lda pfSongStep,x
        ldy #$FF
.next   iny
        cmp pfInstrumentLasts,y
        beq .found
        bcs .next
.found  rts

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
        sta pfSongPhrase
        lda pfSongPhrasesHigh,y
        sta pfSongPhrase + 1
        ldy pfSongAt,x
        lda (pfSongPhrase),y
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
        lda (pfSongPhrase),y
        sta pfSongKind
        iny
        lda (pfSongPhrase),y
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
