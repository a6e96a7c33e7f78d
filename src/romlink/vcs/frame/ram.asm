; Allots RAM from pfRam on. Scratch holds nothing between calls, so each piece on it starts afresh.

        MAC pfVar               ; name, bytes
{1}     = pfNextVar
pfNextVar SET pfNextVar + {2}
        IF pfNextVar > pfVarsEnd
pfVarsEnd SET pfNextVar
        ENDIF
        ENDM

        MAC pfReuseScratch
pfNextVar SET pfScratch
        ENDM

        MAC pfNeedStack         ; bytes, counted from the frame loop
        IF {1} > pfStackBytes
pfStackBytes SET {1}
        ENDIF
        ENDM

pfStackBytes SET 2

        ON variables
pfNextVar SET pfRam
pfVarsEnd SET pfRam
        HOOK lasting
pfScratch = pfNextVar
pfLastingBytes = pfScratch - pfRam
pfVarsEnd SET pfScratch + pfLeastScratch
        HOOK scratch, pfReuseScratch
pfNextVar SET pfVarsEnd
pfState = pfNextVar
        HOOK ram
pfStateEnd = pfNextVar

; A routine that the frame calls, and that calls no other, may use what the deeper calls' stack does.
        MAC pfReuseStack
pfNextVar SET pfStateEnd
        ENDM
        HOOK leafScratch, pfReuseStack
pfRamEnd = pfVarsEnd

        IF pfRamEnd + 2 > pfStateEnd + pfStackBytes
pfRamUsed = pfRamEnd + 2 - pfRam
        ELSE
pfRamUsed = pfStateEnd + pfStackBytes - pfRam
        ENDIF
        IF !pfExported && pfRamUsed > 128
        ECHO "the show needs", pfRamUsed, "bytes of RAM, but the console has 128"
        ERR
        ENDIF

