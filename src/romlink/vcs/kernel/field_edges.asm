; What every kernel does above and below the field. Columns: cost, then the cycle reached.

; In:       A = 0
; Out:      X = $FF
        MAC pfHangCurtain       ; of black playfield, behind which players can be placed
        sta WSYNC               ; ---------- the curtain
        sta COLUPF              ; 3    3
        sta GRP0                ; 3    6
        sta GRP1                ; 3    9
        ldx #$FF                ; 2   11
        stx PF0                 ; 3   14  <=22
        stx PF1                 ; 3   17
        stx PF2                 ; 3   20
        ENDM

; In:       A = 0
        MAC pfClearHostObjects  ; and if {1}, the players' reflection
        IF pfExported
        sta VDELP1
        sta NUSIZ0
        sta NUSIZ1
        IF {1}
        sta REFP0
        sta REFP1
        ENDIF
        sta ENAM0
        sta ENAM1
        sta ENABL
        ENDIF
        ENDM

; Out:      A = 0; with a text strip, Y = its colour
        MAC pfBlankField        ; from within its last line
        lda #0
        sta GRP0
        IFHOOKED strip
        pfLoadStripColor
        ENDIF
        sta WSYNC               ; ---------- below the field
        sta GRP1                ; 3    3
        sta PF0                 ; 3    6
        sta PF1                 ; 3    9
        sta PF2                 ; 3   12
        ENDM
