; The start of a program that runs every instruction form once; the test appends the forms.
;
; Every pointer leads to the slide, which the script keeps full of $12: as an address that is the
; slide again, and as an opcode it is NOP. So any operand is safe, and any jump ends at `onward`.

SLIDE   equ   $1100
MIDDLE  equ   $1200
SLIDE_END equ $1300
finished equ  $0010           ; a signal to the script

        org   $0100
        setdp -1
        ldx   #$FEEE          ; the software interrupts go to the slide too
        lda   #$7E            ; JMP
        ldu   #SLIDE_END
vector  sta   ,x+
        stu   ,x++
        cmpx  #$FF00
        bne   vector
        jmp   forms

; In: X = where to go on after the form, A = CC for it
prepare stx   onward
        sta   flags
        puls  x
        stx   resume
        ldx   #MIDDLE
        leay  ,x
        leau  ,x
        leas  ,x
        lda   #MIDDLE/256
        tfr   a,dp
        clra
        ldb   flags
        tfr   b,cc
        jmp   [resume]
resume  fdb   0
onward  fdb   0
flags   fcb   0

        org   SLIDE
        fill  $12,SLIDE_END-SLIDE
        jmp   [onward]

forms
