; Crossing a page costs a cycle, which the timed code cannot spare.

; pfCodeEnd is unknown on dasm's first pass, and so holds the check back until addresses are final.
        MAC pfSamePage          ; after a timed branch; {1} is its target
        IF [. >> 8] != [[{1}] >> 8] + pfCodeEnd - pfCodeEnd
        ECHO "pegfall: a timed branch crosses a page at", ., "- move the origin to a page boundary"
        ERR
        ENDIF
        ENDM

; Skips the two-byte, two-cycle instruction that follows if the carry is set: 6 cycles either way.
        MAC pfEvenSkip
        bcs . + 2
        bcs . + 4
        pfSamePage . + 2
        ENDM
