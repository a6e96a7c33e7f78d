; The console's registers that the games use. An export brings its own names for them.

VSYNC   = $00
VBLANK  = $01
WSYNC   = $02
NUSIZ0  = $04
COLUP0  = $06
COLUPF  = $08
CTRLPF  = $0A
INPT4   = $0C
PF1     = $0E
RESP0   = $10
AUDC0   = $15
AUDC1   = $16
AUDF0   = $17
AUDF1   = $18
AUDV0   = $19
AUDV1   = $1A
GRP0    = $1B
HMP0    = $20
VDELP0  = $25
HMOVE   = $2A
SWCHA   = $280
SWCHB   = $282
INTIM   = $284
TIM64T  = $296
HOTSPOTS = $FFF6                ; reading one of these four switches its bank in
