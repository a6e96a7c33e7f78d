; Skips the two-byte, two-cycle instruction that follows if the carry is set: 6 cycles either way.
        MAC pfEvenSkip
        bcs . + 2
        bcs . + 4
        pfSamePage . + 2
        ENDM

