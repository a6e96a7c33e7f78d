; Sets the machine up, and unpacks the show into RAM from a cartridge or from where a disk's program
; has put it. It runs in the first block of the screen, which the player then clears.
;
; First comes all but the motion. A byte says what follows, and Y is where it goes:
;   LOAD_SEEK   a block, and an address in DATA_SLOT
;   LOAD_SKIP   how far Y moves on
;   3 to 127    two less than that many bytes
;   1LLAAAAA    the low byte of an address in the same block, from which LL + 3 bytes are repeated.
;               If LL is 3, another byte has the length
;   LOAD_END    the motion
;
; From romlink: DISK, FIRST_BLOCK, PLAYER, LOADER, LOADER_BYTES and the LOAD codes.

; An axis of the motion.
ARC_LEFT equ    0                       ; frames after this one
SPEED   equ     1                       ; a whole byte, and two of fraction
PHASE   equ     4
PULL    equ     6
AXIS_SIZE equ   8

BOUNCE_BYTES equ 32                     ; what is fetched from ROM at a time
BOUNCE  equ     LOADER+LOADER_BYTES-BOUNCE_BYTES-4
BOUNCE_END equ  BOUNCE+BOUNCE_BYTES
LOADER_STACK equ 32                     ; bytes, below BOUNCE

        org     LOADER
        setdp   LOADER/256
Loader  orcc    #MASK_INTERRUPTS
        lds     #BOUNCE
        lda     #LOADER/256
        tfr     a,dp
        lbra    SetUp

limit   fdb     0                       ; the end of the bytes at U
source  fdb     0                       ; where the next come from
bank    fcb     0
bits    fcb     $80
wait    fcb     0
repair  fdb     0                       ; MOTION_REPAIR and a size, or 0
damage  fdb     0                       ; column and row
step    fdb     0
parity  fcb     0
angle   fcb     0
angles  fcb     0
isClear fcb     0
block   fcb     0
Across  zmb     AXIS_SIZE
Down    zmb     AXIS_SIZE
Round   zmb     AXIS_SIZE

STORE   macro
        fcb     \2,\1-$FF00
        endm

Registers
        STORE   INIT1,INIT1_FAST_TIMER
        STORE   INIT0,INIT0_NATIVE
        STORE   IRQ_SOURCES,0
        STORE   FIRQ_SOURCES,0
        STORE   ROM_BANK,0              ; a disk drive's motor stops
        STORE   PIA0_CONTROL_A,PIA_DIRECTION
        STORE   KEY_ROWS,0
        STORE   PIA0_CONTROL_B,PIA_DIRECTION
        STORE   KEY_COLUMNS,$FF
        STORE   PIA0_CONTROL_A,PIA_QUIET ; these two lines choose the DAC as the sound's source
        STORE   PIA0_CONTROL_B,PIA_QUIET
        STORE   KEY_COLUMNS,$FF-SPACE_COLUMN
        STORE   PIA1_CONTROL_A,PIA_DIRECTION
        STORE   DAC,$FC
        STORE   PIA1_CONTROL_A,PIA_QUIET
        STORE   DAC,0
        STORE   PIA1_CONTROL_B,PIA_QUIET
        STORE   VIDEO_MODE,$80          ; graphics, 60 Hz
        STORE   VIDEO_SIZE,$3E          ; 200 lines of 160 bytes, 16 colours
        STORE   BORDER,0
        STORE   VIDEO_BANK,0
        STORE   VIDEO_ROW,0
        STORE   VIDEO_START,NOTICE_BLOCK*4
        STORE   VIDEO_START+1,0
        STORE   VIDEO_COLUMN,WIDE_SCREEN
        STORE   MMU+0,TOP_BLOCKS+0
        STORE   MMU+4,TOP_BLOCKS+4
        STORE   MMU+5,TOP_BLOCKS+5
        STORE   MMU+6,TOP_BLOCKS+6
        STORE   MMU+7,TOP_BLOCKS+7
        STORE   RAM_MODE,0
        STORE   FAST_CLOCK,0
RegistersEnd

SetUp   ldx     #PALETTE
dark@   clr     ,x+
        cmpx    #PALETTE+16
        bne     dark@
        ldu     #Registers
set@    pulu    a,b
        ldx     #$FF00
        abx
        sta     ,x
        cmpu    #RegistersEnd
        bne     set@
        lda     PIA1_DATA_B             ; forget the interrupt that started the cartridge,
        lda     IRQ_SOURCES             ; and any that the GIME still holds
        lda     FIRQ_SOURCES
        jsr     OpenSource
        stu     <limit

Unpack  bsr     GetByte
        tfr     a,b
        tsta
        bmi     Repeat
        subb    #LOAD_SKIP
        bhi     Literal
        beq     Skip
        tsta
        beq     UnpackMotion
        bsr     GetByte
        sta     DATA_SLOT
        bsr     GetByte
        tfr     a,b
        bsr     GetByte
        exg     a,b
        tfr     d,y
        bra     Unpack

Skip    bsr     GetByte
        tfr     a,b
        clra
        leay    d,y
        bra     Unpack

Literal bsr     GetByte
        sta     ,y+
        decb
        bne     Literal
        bra     Unpack

Repeat  pshs    b
        orb     #$60
        andb    #$7F                    ; in DATA_SLOT
        bsr     GetByte
        exg     a,b
        tfr     d,x
        puls    a
        ldb     #8
        mul                             ; A = 4 + LL
        deca
        cmpa    #6
        bne     copy@
        bsr     GetByte
copy@   ldb     ,x+
        stb     ,y+
        deca
        bne     copy@
        bra     Unpack

; Out: A. It has U to itself.
GetByte cmpu    <limit
        bne     get@
        pshs    b,x,y
        jsr     Fetch
        lda     <source                 ; the border blinks slowly, as a sign of life
        lsra
        anda    #$08
        sta     BORDER
        puls    b,x,y
get@    lda     ,u+
        rts

        include "unpack_motion.asm"

        ifne    DISK
        include "from_disk.asm"
        else
        include "from_cartridge.asm"
        endc
LoaderEnd

        ifgt    LoaderEnd+LOADER_STACK-BOUNCE
        error   "the loader has outgrown LOADER_BYTES"
        endc
