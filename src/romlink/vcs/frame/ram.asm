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
        HOOK scratch, pfReuseScratch
pfNextVar SET pfVarsEnd
pfState = pfNextVar
        HOOK ram
pfRamEnd = pfNextVar

        IF !pfExported && pfRamEnd + pfStackBytes > $100
        ECHO "the show needs", pfRamEnd + pfStackBytes - pfRam, "bytes of RAM, but the console has 128"
        ERR
        ENDIF

