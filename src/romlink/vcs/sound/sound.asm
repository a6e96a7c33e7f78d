; The sound of a hit: a knock that falls in pitch as it fades, within four frames.
; A hit between two bodies is a higher click, and an even volume marks it.

SOUND_WAVEFORM  = 12
SOUND_CLICK     = 4             ; the waveform of a hit between bodies
SOUND_FADE      = 4             ; of volume, each frame
SOUND_TOP_PITCH = 6             ; AUDF at volume 15

        pfNeedStack 4

        ON lasting
        pfVar pfSoundVolume, 1  ; 0: the channel is the song's

        ON blank
        pfCall pfSound

        ON far
; Plays one frame.
; In:       pfHit
; Clobbers: A, X
pfSound SUBROUTINE
        sec
        IF pfHitsSound          ; else another part's last knock may still be fading
        lda pfHit
        beq .fade
        IF pfHasBodyHits
        eor #1
        lsr
        lda pfHit
        ENDIF
        rol                     ; loudness 1 to 7 is volume 3 to 15
        bne .play
        ENDIF
.fade   lda pfSoundVolume
        sbc #SOUND_FADE
        bcs .play
        lda #0
.play   sta pfSoundVolume
        IF pfHasMusic
        beq .done
        ENDIF
        ldx #pfSoundChannel
        sta AUDV0,x
        eor #15
        clc
        adc #SOUND_TOP_PITCH
        sta AUDF0,x
        IF pfHasBodyHits
        lda pfSoundVolume
        lsr
        lda #SOUND_CLICK
        bcc .voice
        ENDIF
        lda #SOUND_WAVEFORM
.voice  sta AUDC0,x
.done   rts
