; The scroller: 40 columns of playfield, which new ones enter from the right.
;
; pfScrollText is a list of glyphs that 0 ends, stored XOR pfKey. A glyph is 1 + where its columns
; start in pfScrollFont. A column has its top row in bit 0, and bit 7 set if it is the last.

SCROLL_LINES    = 4             ; to a row of the letters

        pfNeedStack 4

        ON ram                  ; of each register, the rows from the bottom up
        pfVar pfScrollEdges, TEXT_ROWS ; PF0: the right one, and below it the left one
        pfVar pfScrollLeft1, TEXT_ROWS
        pfVar pfScrollLeft2, TEXT_ROWS
        pfVar pfScrollRight1, TEXT_ROWS
        pfVar pfScrollRight2, TEXT_ROWS
        pfVar pfScrollAt, 2     ; in pfScrollText
        pfVar pfScrollGlyph, 1  ; 1 + the next column's place in pfScrollFont; 0 between glyphs
        pfVar pfScrollColumn, 1 ; the one that enters next
        pfVar pfScrollAge, 1    ; frames since the last move

        ON scratch
        pfTextColorRam

        ON blank
        pfCall pfScrollUpdate

        ON strip
        pfCall pfScrollDraw

        ON far
; Fetches a column on the frame before it enters, so that no frame does both jobs.
; Clobbers: A, X, Y
pfScrollUpdate SUBROUTINE
        ldy #0
        inc pfScrollAge
        lda pfScrollAge
        cmp #pfScrollFrames - 1
        beq .fetch
        bcc .done
        sty pfScrollAge
        ldx #TEXT_ROWS - 1
.row    lsr pfScrollColumn
        ror pfScrollRight2,x
        rol pfScrollRight1,x
        ror pfScrollEdges,x
        lda pfScrollEdges,x
        and #8                  ; this bit has left the right PF0, and belongs in the left PF2
        cmp #8
        ror pfScrollLeft2,x
        rol pfScrollLeft1,x
        bcc .swap
        eor #8
.swap   eor pfScrollEdges,x     ; the one from the left PF1 takes its place
        sta pfScrollEdges,x
        dex
        bpl .row
.done   rts

.fetch  ldx pfScrollGlyph
        beq .nextGlyph
        inc pfScrollGlyph
        lda pfScrollFont - 1,x
        sta pfScrollColumn
        bpl .done
        sty pfScrollGlyph
        rts

.nextGlyph
        sty pfScrollColumn
        lda pfScrollAt + 1
        bne .read
.restart
        lda #<pfScrollText
        sta pfScrollAt
        lda #>pfScrollText
        sta pfScrollAt + 1
.read   lda (pfScrollAt),y
        eor #pfKey
        beq .restart
        sta pfScrollGlyph
        inc pfScrollAt
        bne .done
        inc pfScrollAt + 1
        rts

        ON timed
; Draws the letters on the strip's lines 2 to 21.
; In:       entered on line 0, by cycle 70, with playfield and players blank
; Out:      on line 22, with the playfield blank and not mirrored
; Clobbers: A, X, Y, pfScratch
pfScrollDraw SUBROUTINE
        sta WSYNC               ; ---------- line 1
        ldx #0
        stx CTRLPF
        pfFetchTextColors
        ldx #TEXT_ROWS - 1
.row    ldy #SCROLL_LINES - 1
.line   lda pfTextColors,x
        sta WSYNC               ; ---------- lines 2 to 21
        sta COLUPF              ; 3    3
        lda pfScrollEdges,x     ; 4    7
        asl                     ; 2    9
        asl                     ; 2   11
        asl                     ; 2   13
        asl                     ; 2   15
        sta PF0                 ; 3   18  <=22
        lda pfScrollLeft1,x     ; 4   22
        sta PF1                 ; 3   25  <=27
        lda pfScrollLeft2,x     ; 4   29
        sta PF2                 ; 3   32  <=38
        lda pfScrollEdges,x     ; 4   36
        sta PF0                 ; 3   39  >=28 <=48
        lda pfScrollRight1,x    ; 4   43
        sta PF1                 ; 3   46  >=38 <=54
        lda pfScrollRight2,x    ; 4   50
        sta PF2                 ; 3   53  >=49 <=64
        dey                     ; 2   55
        bpl .line               ; 2   57
        dex                     ; 2   59
        bpl .row                ; 2   61
        lda #0                  ; 2   63
        sta WSYNC               ; ---------- line 22
        sta PF0                 ; 3    3  <=22
        sta PF1                 ; 3    6
        sta PF2                 ; 3    9
        rts
