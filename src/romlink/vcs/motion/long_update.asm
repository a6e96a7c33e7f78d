; With effects, five bodies that all bounce on one frame can outlast the 60 Hz overscan. So the
; update runs the VSYNC itself, if it would be due by the end of the next step. The steps are short,
; as the wait for it is lost, and the blank lines have little time to spare.

; The most cycles to the next check. A flight may be followed by a test of each other slot.
pfEventCycles   = 128 + 64 * pfBanked
pfFlightCycles  = 256

        MAC pfSyncIfDue
        lda INTIM
        cmp #{1} / 64 + 2
        bcs . + 5
        jsr pfSyncOnce
        ENDM

        pfNeedStack 4

        ON beforeEvent
        pfSyncIfDue pfEventCycles

        ON beforeFlight
        pfSyncIfDue pfFlightCycles

        ON longUpdate
