; The CoCo 3's registers, and how the player divides the 64K that the processor sees.

KEY_ROWS        equ     $FF00           ; a key that is down reads 0 while its column is 0
PIA0_CONTROL_A  equ     $FF01
KEY_COLUMNS     equ     $FF02
PIA0_CONTROL_B  equ     $FF03
DAC             equ     $FF20           ; bits 7-2
PIA1_CONTROL_A  equ     $FF21
PIA1_DATA_B     equ     $FF22
PIA1_CONTROL_B  equ     $FF23
ROM_BANK        equ     $FF40
INIT0           equ     $FF90
INIT1           equ     $FF91
IRQ_SOURCES     equ     $FF92           ; reading either acknowledges it
FIRQ_SOURCES    equ     $FF93
TIMER           equ     $FF94           ; 12 bits
VIDEO_MODE      equ     $FF98
VIDEO_SIZE      equ     $FF99
BORDER          equ     $FF9A
VIDEO_BANK      equ     $FF9B
VIDEO_ROW       equ     $FF9C
VIDEO_START     equ     $FF9D           ; in units of 8 bytes, and never an odd number
VIDEO_COLUMN    equ     $FF9F           ; in units of 2 bytes
MMU             equ     $FFA0
PALETTE         equ     $FFB0
SLOW_CLOCK      equ     $FFD8
FAST_CLOCK      equ     $FFD9
ROM_MODE        equ     $FFDE
RAM_MODE        equ     $FFDF
FIRQ_VECTOR     equ     $FEF4
IRQ_VECTOR      equ     $FEF7

PIA_DIRECTION   equ     $30             ; no interrupt, line low, direction register selected
PIA_QUIET       equ     $34             ; the same with the data register
PIA_SOUND_ON    equ     $3C
INIT0_NATIVE    equ     $4C             ; MMU on, cartridge at $C000, its registers at $FF40
INIT0_FLAT      equ     $4F             ; the same, with 32K of cartridge from $8000
INIT0_INTERRUPTS equ    $30
INIT1_FAST_TIMER equ    $20             ; counts at 3.58 MHz
ON_BORDER       equ     $08             ; interrupt sources
ON_TIMER        equ     $20
WIDE_SCREEN     equ     $80             ; in VIDEO_COLUMN: 256 bytes to a line
MASK_INTERRUPTS equ     $50
SPACE_ROW       equ     $08
SPACE_COLUMN    equ     $80

BLOCK_PAGES     equ     $20             ; an 8K block, as the high byte of an address
TOP_BLOCKS      equ     $38             ; the first of the eight that make the usual 64K
NOTICE_BLOCK    equ     $31             ; a text screen, on either size of machine

WINDOW_SLOTS    equ     MMU+0           ; $0000: two neighbouring blocks of a plane
CODE_SLOT       equ     MMU+2           ; $4000: compiled routines
DATA_SLOT       equ     MMU+3           ; $6000: motion and the script
                                        ; $8000: the player and its tables, always there
