; The job that follows an erase which has done damage.
RepairJob
        fcb     0
        fdb     Repair

; Paints tiles again that an erase has damaged, if the plane holds them.
; In: Y = column and row of the first, B = 16 * rows + columns.
Repair  sty     <column
        tfr     b,a
        anda    #15
        sta     <width
        lsrb
        lsrb
        lsrb
        lsrb
        stb     <rowsLeft
        ldx     #Paints
        stx     <routines
RepairRow
        lda     <width
        sta     <columnsLeft
RepairCell
        ldx     <plane
        ldd     <column
        suba    LEFT,x
        cmpa    #PLANE_COLUMNS
        bhs     RepairNext
        subb    TOP,x
        cmpb    #PLANE_ROWS
        bhs     RepairNext
        jsr     FindCell
        ldb     ,x
        beq     RepairNext
RepairTile
        jsr     CallTile
RepairNext
        inc     <column
        dec     <columnsLeft
        bne     RepairCell
RepairRowDone
        lda     <column
        suba    <width
        sta     <column
        inc     <row
        dec     <rowsLeft
        bne     RepairRow
RepairDone
        jmp     NextErase
RepairEnd
