; The background. A plane is colour 0 throughout, but for the tiles of a rectangle around its view.
; So a tile's routines touch only the bytes that are not 0, and a blank tile costs nothing: a
; scroll step paints the strip that enters the rectangle, and blanks the one that leaves it.
; Where few tiles are blank (OPAQUE), it is quicker to paint every byte and to blank nothing.

; Out: X -> the map's cell at column, row.
FindCell
        lda     <row
        ldb     #MAP_COLUMNS
        mul
        addd    #Map
        tfr     d,x
        ldb     <column
        abx
        rts

; Maps the tile at column, row of the plane at Y. Out: D = its address.
AIM     macro
        lda     <row
        ldb     #64
        mul                             ; four rows of tiles to a block
        adda    BLOCKS,y
        ifne    OPAQUE
        sta     <block
        endc
        sta     WINDOW_SLOTS
        inca
        sta     WINDOW_SLOTS+1
        lsrb
        lsrb
        lsrb
        stb     <scratch
        lda     <column
        ldb     #4
        mul
        adda    <scratch
        addd    SHIFT,y
        addd    #MAP_ORIGIN
        endm

; Runs a tile's routine at column, row of the plane. In: B = tile. Keeps no register.
CallTile
        ldx     <routines
        abx
        abx
        abx
        ldy     <plane
        AIM
        tfr     d,y
        lda     ,x
        sta     CODE_SLOT
        jmp     [1,x]
CallTileEnd

; LWASM reads the conditions in a macro that it skips, so none is defined within a condition.
        ifeq    OPAQUE
        include "sparse_strip.asm"
        else
        include "opaque_strip.asm"
        endc

        STRIP   Row,row,column,LEFT,PLANE_COLUMNS,1

; In: Y = plane, which it keeps.
PaintPlane
        sty     <plane
        ldb     #PLANE_ROWS
        lda     TOP,y
row@    pshs    d
        ldx     #Paints
        jsr     Row
        puls    d
        inca
        decb
        bne     row@
        rts

; Moves the plane's rectangle along one axis, a strip at a time, until it is at the camera.
FOLLOW  macro                           ; name; camera; lag; edge; size; strip
\1      ldd     <\2
        subd    \3,y
        cmpa    \4,y
        beq     \1End
\1Which blo     \1Back
        ifne    OPAQUE
\1On    lda     \4,y
        inc     \4,y
        adda    #\5
        bra     \1Move
\1Back  dec     \4,y
        lda     \4,y
\1Move  sty     <plane
        else
\1On    lda     \4,y
        inc     \4,y
        ldx     #Blanks
        ldu     #Paints
        bra     \1Move
\1Back  dec     \4,y
        lda     \4,y
        ldx     #Paints
        ldu     #Blanks
\1Move  sty     <plane
        pshs    a,u
        jsr     \6
        puls    a,x
        adda    #\5
        endc
        jsr     \6
        bra     \1
\1End
        endm

        ifne    SCROLLS
        STRIP   Column,column,row,TOP,PLANE_ROWS,MAP_COLUMNS

; In: Y = plane, which it keeps.
ScrollPlane
        FOLLOW  Across,cameraX,LAG_X,LEFT,PLANE_COLUMNS,Column
        FOLLOW  Down,cameraY,LAG_Y,TOP,PLANE_ROWS,Row
        rts
ScrollEnd
        endc
