; The title: the playfield, written twice on each line, under moving colours.

TITLE_FRAMES    = 100
TITLE_ROWS      = 5
TITLE_ROW_LINES = 8
TITLE_MARGIN    = [PICTURE_LINES - TITLE_ROWS * TITLE_ROW_LINES] / 2

Title   lda #TITLE_FRAMES
        sta titleFrames
        lda #0
        sta CTRLPF
TitleFrame
        AWAIT_DRAWING PICTURE_LINES
        ldy #TITLE_MARGIN
AboveTitle
        sta WSYNC
        dey
        bne AboveTitle

        ldy #TITLE_ROWS * TITLE_ROW_LINES - 1
        ldx #TITLE_ROWS - 1
TitleLine
        tya
        clc
        adc clock
        ora #$28
        sta WSYNC               ; ---------- cost, then the cycle reached
        sta COLUPF              ; 3    3
        lda Letters,x           ; 4    7
        sta PF0                 ; 3   10
        lda Letters + 5,x       ; 4   14
        sta PF1                 ; 3   17
        lda Letters + 10,x      ; 4   21
        sta PF2                 ; 3   24
        lda Letters + 15,x      ; 4   28
        sta PF0                 ; 3   31  28 to 49
        lda Letters + 20,x      ; 4   35
        nop                     ; 2   37
        sta PF1                 ; 3   40  39 to 54
        tya                     ; 2   42
        cmp NextRowAt,x         ; 4   46  carry clear: this is the row's last line
        lda Letters + 25,x      ; 4   50
        sta PF2                 ; 3   53  50 to 65
        bcs SameRow             ; 2   55
        dex                     ; 2   57
SameRow dey                     ; 2   59
        bpl TitleLine           ; 3   62

        lda #0
        ldy #TITLE_MARGIN + 1
BelowTitle
        sta WSYNC
        sta PF0
        sta PF1
        sta PF2
        dey
        bne BelowTitle
        nop                     ; START_BOTTOM expects the cycle at which a show's draw returns
        nop
        nop
        nop
        START_BOTTOM
        dec titleFrames
        bne TitleFrame
        jmp Rain

; ...###..####..###.####..##..#....#......
; ...#..#.#....#....#....#..#.#....#......
; ...###..###..#.##.###..####.#....#......
; ...#....#....#..#.#....#..#.#....#......
; ...#....####..###.#....#..#.####.####...
Letters .byte $80,$80,$80,$80,$80       ; a line for each register, from the bottom row up
        .byte $0F,$08,$CE,$28,$CF
        .byte $5C,$52,$DA,$42,$DC
        .byte $80,$80,$90,$80,$30
        .byte $2F,$28,$E8,$28,$C8
        .byte $1E,$02,$02,$02,$02
NextRowAt
        .byte 1, 9, 17, 25, 33
