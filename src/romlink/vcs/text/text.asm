; The text strip: 48 pixels of both players, which new columns enter from the right.
;
; pfTextScript is a list of bytes, stored XOR pfKey:
;   $00..$BF   a glyph: its three columns start this far into pfTextFont, top row in bit 0
;   $C0        the end: start again
;   $C0 + n    n blank columns
;   $FF        stand still for pfTextLastRest + 1 frames

TEXT_BLANKS     = $C0
TEXT_RESTS      = $FF
TEXT_GLYPH      = 3             ; columns; a blank one follows

        pfNeedStack 6

        ON ram
        pfVar pfTextPixels, 6 * TEXT_ROWS ; six bytes across; for each, the rows from the bottom up
        pfVar pfTextAt, 2       ; in pfTextScript
        pfVar pfTextAge, 1      ; frames spent on that byte

        ON scratch
        pfVar pfTextLine, 1
        pfVar pfTextLastByte, 1
        pfTextColorRam

        ON blank
        pfCall pfTextUpdate

        ON strip
        pfCall pfTextDraw

        ON timed
; Moves the text on by one frame.
; Clobbers: A, X, Y, pfScratch
pfTextUpdate SUBROUTINE
        ldy #0
        lda pfTextAt + 1
        beq .restart            ; as at power-on
.read   lda (pfTextAt),y
        eor #pfKey
        cmp #TEXT_BLANKS
        bne .run
.restart
        lda #<pfTextScript
        sta pfTextAt
        lda #>pfTextScript
        sta pfTextAt + 1
        bne .read

.run    ldx pfTextAge
        inc pfTextAge
        cmp #TEXT_RESTS
        beq .rest
        cmp #TEXT_BLANKS
        bcs .blanks
        cpx #TEXT_GLYPH
        beq .lastColumn
        stx pfScratch
        adc pfScratch
        tay
        lda pfTextFont,y
        jmp .shift

.rest   cpx #pfTextLastRest
        bne .done
.advance
        sty pfTextAge
        inc pfTextAt
        bne .done
        inc pfTextAt + 1
.done   rts

.blanks sbc #TEXT_BLANKS
        cmp pfTextAge
        bne .blank
.lastColumn
        jsr .advance
.blank  tya
.shift  ldx #TEXT_ROWS - 1
.row    lsr
        rol pfTextPixels + 5 * TEXT_ROWS,x
        rol pfTextPixels + 4 * TEXT_ROWS,x
        rol pfTextPixels + 3 * TEXT_ROWS,x
        rol pfTextPixels + 2 * TEXT_ROWS,x
        rol pfTextPixels + 1 * TEXT_ROWS,x
        rol pfTextPixels,x
        dex
        bpl .row
        rts

; Draws the letters on the strip's lines 4 to 13.
; In:       entered on line 0, by cycle 70, with the players blank
; Out:      on line 14, with the players blank, single and P1 undelayed
; Clobbers: A, X, Y, pfScratch
pfTextDraw SUBROUTINE
        sta WSYNC               ; ---------- line 1
        ldx #0                  ; 2    2
        stx GRP0                ; 3    5  pushes out the body's row that P1's delay has kept
        stx GRP1                ; 3    8
        lda #3                  ; 2   10  three close copies; bit 0 delays the graphics
        sta NUSIZ0              ; 3   13
        sta NUSIZ1              ; 3   16
        sta VDELP0              ; 3   19
        sta VDELP1              ; 3   22
        lda #$90                ; 2   24  one pixel left, after a late HMOVE
        sta HMP0                ; 3   27
        lda #$A0                ; 2   29  two
        sta HMP1                ; 3   32
        lda #2 * TEXT_ROWS - 1  ; 2   34
        sta pfTextLine          ; 3   37
        sta RESP0               ; 3   40  pixel 57
        sta RESP1               ; 3   43  pixel 66
        bit pfTextLine          ; 3   46
        jsr .wait               ; 12  58
        jsr .wait               ; 12  70
        sta HMOVE               ; 3   73  no bar
        nop                     ; 2   75
        nop                     ; 2    1  ---------- line 2
        pfFetchTextColors
        sta WSYNC               ; ---------- line 3
        jsr .wait               ; 12  12
        jsr .wait               ; 12  24
        jsr .wait               ; 12  36
        jsr .wait               ; 12  48
        pha                     ; 3   51
        pla                     ; 4   55
        nop                     ; 2   57
        nop                     ; 2   59
        nop                     ; 2   61
pfTextLoop
        lda pfTextLine          ; 3   64
        lsr                     ; 2   66
        tax                     ; 2   68
        lda pfTextColors,x      ; 4   72
        sta COLUP0              ; 3   75
        sta COLUP1              ; 3    2  ---------- lines 4 to 13
        lda pfTextPixels,x      ; 4    6
        sta GRP0                ; 3    9
        lda pfTextPixels + 5,x  ; 4   13
        sta GRP1                ; 3   16
        lda pfTextPixels + 10,x ; 4   20
        sta GRP0                ; 3   23
        lda pfTextPixels + 25,x ; 4   27
        sta pfTextLastByte      ; 3   30
        lda pfTextPixels + 15,x ; 4   34
        ldy pfTextPixels + 20,x ; 4   38
        ldx pfTextLastByte      ; 3   41
        sta GRP1                ; 3   44  these four at 44..45, 47..48, 50..51, 53..54
        sty GRP0                ; 3   47
        stx GRP1                ; 3   50
        sta GRP0                ; 3   53
        dec pfTextLine          ; 5   58
        bpl pfTextLoop          ; 2/3 60/61
        pfSamePage pfTextLoop

        lda #0                  ; 2   62
        sta GRP0                ; 3   65
        sta GRP1                ; 3   68
        sta GRP0                ; 3   71
        sta NUSIZ0
        sta NUSIZ1
        sta VDELP1
.wait   rts
