; The player. Two buffers take turns: while one is shown, the other has its old bodies erased, is
; scrolled, and gets the new bodies. A scrolling show gives each buffer two planes, the second a
; byte to the right of the first, because the hardware scrolls only by two bytes.
;
; Names in capitals that these files do not define come from romlink (player.c). It adds up the
; cycles between labels (player_timing.c), so a change of flow here needs its change there.

        include "hardware.asm"

DIRECT  equ     $FE00
        setdp   DIRECT/256

; A plane.
        org     0
BLOCKS  rmb     2                       ; its first block, twice
SHIFT   rmb     2                       ; 0 or 1 bytes
VIDEO   rmb     2                       ; VIDEO_START with the camera at zero
LAG_X   rmb     2                       ; how far its tiles trail the camera, so that the planes
LAG_Y   rmb     2                       ; take their new strips in different frames
LEFT    rmb     1                       ; the first of the tiles that it holds
TOP     rmb     1
PLANE_SIZE

; A buffer.
        org     0
JOBS    rmb     2                       ; its stack: what erases the bodies that it shows
DRAWN   rmb     2                       ; the plane that has them
OTHER   rmb     2
EVEN    rmb     PLANE_SIZE
ODD     rmb     PLANE_SIZE

; A body in view. They are drawn in the order of their list.
        org     0
LIFE    rmb     1                       ; one more than its frames to come
BANK    rmb     1
POSES   rmb     2
MOTION  rmb     2
WINDOW  rmb     2                       ; two blocks, counted from the plane's first
ADDRESS rmb     2                       ; of its cell, within the first block of WINDOW
NEXT    rmb     2
BODY_SIZE
END_OF_BODIES equ $01FF                 ; as LIFE and BANK: about to expire, and in no bank

; A pose: the block and the address of each of two routines.
DRAW    equ     0
ERASE   equ     3

JOB_SIZE        equ     6
STACK_SIZE      equ     MOST_BODIES*BODY_STACK+JOB_SIZE+48 ; and calls, and both interrupts

        org     DIRECT
frame   fcb     -1                      ; the frame being drawn, modulo 256
field   fcb     -1                      ; the frame whose time it is
ready   fcb     0                       ; not 0: a picture waits for its field
dark    fcb     1                       ; not 0: none has been shown yet
steps   fcb     0                       ; frames that this picture may still advance
skip    fcb     0                       ; not 0: the script gives this frame no picture
buffer  fdb     BufferB
plane   fdb     0
videoStart fdb  0
videoColumn fcb WIDE_SCREEN+STILL_COLUMN
body    fdb     0                       ; a NEXT: that of the last body that was moved,
beneath fdb     bodies                  ; and that after which the next is launched
bodies  fdb     LastBody
spare   fdb     Bodies                  ; the list of those that are not in use
job     rmb     JOB_SIZE
scriptBank fcb  0                       ; romlink sets both
script  fdb     0
idle    fcb     1                       ; frames until the script's next events
cameraX fdb     CAMERA_X                ; in 256ths of a tile
cameraY fdb     CAMERA_Y
speedX  fdb     0
speedY  fdb     0
column  fcb     0                       ; of a tile
row     fcb     0
routines fdb    0                       ; Paints or Blanks
lineEnd fcb     0
cell    fdb     0                       ; in the map
target  fdb     0                       ; in the window
block   fcb     0                       ; the window's first
width   fcb     0
columnsLeft fcb 0
rowsLeft fcb    0
scratch fcb     0
nextPeriod fdb  0                       ; the sound that starts with the next picture
nextVolume fcb  0
volume  fcb     0
phase   fcb     0
savedA  fcb     0
space   fcb     SPACE_ROW               ; the space bar, as it was last read
monitor fcb     0                       ; 0, or COLOR_SET_BYTES for the other kind
colors  fdb     Colors                  ; the two sets that are in use

        org     PLAYER                  ; so that it ends at DIRECT
Player

StackA  rmb     STACK_SIZE
StackB  rmb     STACK_SIZE
Bodies  rmb     (MOST_BODIES+1)*BODY_SIZE

; romlink fills these in.
Colors  rmb     2*COLOR_SET_BYTES*COLOR_PAIRS ; for each kind of monitor: the palette, and the border
Notes   rmb     2*MOST_NOTES            ; for the timer
Stock   rmb     LAUNCH_BYTES*STOCK_COUNT ; launches that recur
Steps   rmb     2*STEP_CODES            ; what a frame adds to ADDRESS: steps 64-127, then 0-63
Poses   rmb     6*POSE_COUNT
Paints  rmb     3*TILE_COUNT            ; a block and an address for each tile
Blanks  rmb     3*TILE_COUNT
Map     rmb     MAP_COLUMNS*MAP_ROWS

PLANE   macro                           ; its place in memory, from 0; its shift
        fdb     (FIRST_BLOCK+\1*PLANE_BLOCKS)*$0101
        fdb     \2
        fdb     (FIRST_BLOCK+\1*PLANE_BLOCKS)*1024+VIDEO_ORIGIN
        fdb     \2*ODD_LAG,\2*ODD_LAG
        fcb     (CAMERA_X-\2*ODD_LAG)/256,(CAMERA_Y-\2*ODD_LAG)/256
        endm

BUFFER  macro                           ; its number; its stack; the other buffer
self@   fdb     \2+STACK_SIZE,self@+EVEN,\3
        PLANE   \1,0
        ifne    SCROLLS
        PLANE   (\1+2),1
        endc
        endm

BufferA BUFFER  0,StackA,BufferB
BufferB BUFFER  1,StackB,BufferA

        include "start.asm"

; Call it below the picture, where a change of colour leaves no mark.
ShowColors
        ldu     <colors
        ldb     <monitor
        leau    b,u
        ldx     #PALETTE
Color   ldd     ,u++
        std     ,x++
        cmpx    #PALETTE+16
        bne     Color
Colored lda     ,u
        sta     BORDER
        rts
ColorsShown

; Each press of the space bar switches to the other monitor's colours.
OnSpace sta     <space
        bne     Wait
        lda     <monitor
        eora    #COLOR_SET_BYTES
        sta     <monitor
flip@   lda     <ready
        bne     flip@
        bsr     ShowColors
        bra     Waited

; The screen has been black so far. The interrupt that ends this wait shows frame 0.
Reveal  lda     IRQ_SOURCES
        sync
Revealing
        bsr     ShowColors
        clr     <dark
        andcc   #$FF-MASK_INTERRUPTS
        bra     Wait

Drawn   ldx     <buffer
        sts     JOBS,x
        inc     <ready
        ldu     #bodies                 ; what follows takes no time from a picture
        stu     DrawLink+1
        lda     <dark
        bne     Reveal
        lda     KEY_ROWS
        anda    #SPACE_ROW
        cmpa    <space
        bne     OnSpace
Wait    lda     <ready
        bne     Wait
Waited
        ifne    COLOR_PAIRS-1
        bsr     ShowColors
        endc

NextPicture
        ldx     <buffer
        ldx     OTHER,x
        stx     <buffer
        lds     JOBS,x
        ldd     DRAWN,x
        std     <plane

; Every erase routine comes back here. A job is a window, a pose and an address.
NextErase
        puls    d,x,y
        std     WINDOW_SLOTS
        lda     ERASE,x
        sta     CODE_SLOT
        jmp     [ERASE+1,x]

Erased  ldx     #LastJob-ERASE
        pshs    d,x,u
        ldd     #MOST_STEPS*256
        std     <steps                  ; and skip

; The script names the frames that there is no time to draw. One whose field has begun is passed
; over too, so a machine that is slower than romlink thinks still keeps the show's speed.
NextFrame
        inc     <frame
        dec     <idle
        bne     Scripted
CallScript
        jsr     RunScript
Scripted
        ifne    SCROLLS
        ldd     <cameraX
        addd    <speedX
        std     <cameraX
        ldd     <cameraY
        addd    <speedY
        std     <cameraY
        endc
        dec     <steps
        beq     Draw
        lda     <field
        suba    <frame
        bpl     Pass
        lda     <skip
        beq     Draw
Pass    jsr     MoveBodies
        clr     <skip
        bra     NextFrame

Draw
        ifne    SCROLLS
        ldx     <buffer
        leay    EVEN,x
        jsr     ScrollPlane
        leay    ODD-EVEN,y
        jsr     ScrollPlane
        ldd     <cameraX
        bitb    #64                     ; an odd byte?
        bne     aim@
        leay    EVEN-ODD,y
aim@    addd    #64                     ; the odd plane's shift; else it drops out below
        sta     <scratch
        aslb
        rola
        anda    #7
        ora     #WIDE_SCREEN
        sta     <videoColumn
        ldb     <scratch
        clra
        lsrb
        andb    #$FE                    ; VIDEO_COLUMN has the odd unit
        addd    <cameraY                ; 32 to a line, as VIDEO_START has
        addd    VIDEO,y
        std     <videoStart
        ldx     <buffer
        sty     DRAWN,x
        lda     SHIFT+1,y
        ora     #$20                    ; the postbyte of a 5-bit offset from Y
        sta     Shift+1
        else
        ldy     <plane
        ldd     VIDEO,y
        std     <videoStart
        endc
        ldd     BLOCKS,y
        std     Blocks+1
        ldu     <bodies
        jmp     DrawBody
DrawEnd

LastBody
        fdb     END_OF_BODIES

LastJob fcb     0
        fdb     Erased

        include "bodies.asm"
        include "script.asm"
        include "tiles.asm"
        include "repair.asm"
        include "interrupts.asm"
        include "general.asm"

PlayerEnd

        org     FIRQ_VECTOR
FirqVector
        jmp     OnTimer
IrqVector
        jmp     OnBorder
VectorsEnd
