; With effects, five bodies that all bounce on one frame can outlast the 60 Hz overscan. So before
; each move the update runs the VSYNC itself, if it would be due by the move's end.

pfLongestMove   = 520           ; cycles, with the effects' work that follows the last one

        pfNeedStack 4

        ON beforeMove
        lda INTIM
        cmp #pfLongestMove / 64 + 2
        bcs . + 6
        jsr pfSyncOnce
        sec

        ON longUpdate
