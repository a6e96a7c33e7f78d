; Calls a draw and then an erase, again and again. The script sets up each case, and takes the
; time and a copy of memory whenever one of the signals is written.

        org   $0010
setUp   rmb   1
starts  rmb   1
ends    rmb   1
inspect rmb   1

target  rmb   2               ; from the script: the top left byte
draw    rmb   2
erase   rmb   2
masks   rmb   1               ; CC's interrupt masks for the call
junk    rmb   6               ; what D, Y and U hold at the call

endCC   rmb   1               ; for the script
endDP   rmb   1
endS    rmb   2
ticks   rmb   2               ; interrupts so far

STACK   equ   $2400
PAGE    equ   $5A             ; any direct page but this program's
TIMER   equ   211             ; in half cycles: an interrupt every few instructions

        setdp -1
call    macro
        ldd   junk
        ldy   junk+2
        ldu   junk+4
        sta   starts
        jsr   [\1]
        sta   ends
        tfr   cc,a
        tfr   dp,b
        std   endCC
        sts   endS
        sta   inspect
        endm

        org   $0100
        lda   #$7E            ; JMP
        sta   $FEF7
        ldx   #tick
        stx   $FEF8
        ldd   #$EC20
        sta   $FF90           ; the GIME may raise IRQ
        stb   $FF91           ; the timer counts half cycles
        stb   $FF92           ; and is the one source
        ldd   #TIMER
        stb   $FF95
        sta   $FF94
        lda   #PAGE
        tfr   a,dp

next    orcc  #$50
        sta   setUp
        lds   #STACK
        lda   masks
        tfr   a,cc
        ldx   target
        call  draw
        ldx   target
        call  erase
        jmp   next

tick    lda   $FF92
        ldd   ticks
        addd  #1
        std   ticks
        rti

nothing rts
