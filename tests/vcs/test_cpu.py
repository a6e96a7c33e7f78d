"""romlink's 6502 against MAME's: each documented opcode from many states, with its cycles."""

import random
import subprocess

import pytest

from emulators import trace
from support import BUILD

ROUNDS, GRP0, REPORTED = 16, 0x1B, 5

# Indexed modes get an X of $A1 to $A4 and a Y of $A5 to $A8, and so reach the cells $A0 to $A8.
# From $FF they wrap within page 0, or cross into RAM's mirror in page 1.
MODES = {
    "#": [" #$99", " #$37"], "z": [" $A3"], "a": [".w $A6"], "x": [" $FF,x"], "y": [" $FF,y"],
    "X": [".wx 0,x", ".wx $FF,x"], "Y": [".wy 0,y", ".wy $FF,y"], "(": [" ($10,x)"],
    ")": [" ($C0),y", " ($C2),y"], "-": [""],
}
FORMS = {
    "ora and eor adc lda cmp sbc": "#zaxXY()", "sta": "zaxXY()", "asl rol lsr ror": "-zaxX",
    "inc dec": "zaxX", "ldx": "#zayY", "ldy": "#zaxX", "stx": "zay", "sty": "zax",
    "cpx cpy": "#za", "bit": "za",
    "clc sec cli sei cld sed clv dex dey inx iny tax tay txa tya tsx nop": "-",
}
CASES = [name + operand for names, modes in FORMS.items() for name in names.split()
         for mode in modes for operand in MODES[mode]]
CASES += [f"{name} .+3\n inx" for name in "bpl bmi bvc bvs bcc bcs bne beq".split()]
CASES += ["pha\n txa\n pla", "pha\n plp", "php\n pla", "brk\n inx", "jmp .+4\n inx",
          "jsr Indirect", "jsr AcrossAPage", "tsx\n dex\n txs\n tsx\n pla"]
CASES += ["sed\n adc $A3", "sed\n sbc $A3"] * 25

PROGRAM = """
 processor 6502
 org $F000
 cld
 ldx #$FF
 txs
 ldx #$7F
Copy lda Ram,x
 sta $80,x
 dex
 bpl Copy
Round lda #2
 sta 0
 lda #0
 sta 0
 dec $82
 bpl Cases
 sta 2
 .byte 2
Cases
{cases}
 jmp Round

Next cld ; Y = the next place in Noise
 inc $80
 bne .+4
 inc $81
 lda $80
 eor $81
 tay
 lda Noise,y
 adc $81
 tay
 ldx #8
Fill lda Noise,y
 sta $A0,x
 iny
 dex
 bpl Fill
 rts
Indexed jsr Next
 lda $A0
 and #3
 clc
 adc #$A1
 tax
 adc #4
 bne Flags
Any jsr Next
 ldx $A0
 lda $A1
Flags sta $83
 lda Noise,y
 pha
 lda Noise+1,y
 ldy $83
 plp
 rts
Report php ; A, the flags, X, Y, and a checksum of the cells
 sta $1B
 pla
 sta $1B
 txa
 sta $1B
 tya
 sta $1B
 cld
 ldx #8
Sum rol
 adc $A0,x
 dex
 bpl Sum
 sta $1B
 rts
Break php
 pla
 rti
Indirect jmp ($FDFF) ; the pointer's high byte comes from $FD00
Landing rts
 org $FCFC
AcrossAPage bcs .+5
 inx
 rts
 .byte >Landing
 bmi .-3
 rts
Ram .byte {ram}
 org $FDFF
 .byte <Landing
Noise .byte {noise}
 org $FFFC
 .word $F000, Break
"""


def cartridge(folder):
    rng = random.Random(1)
    ram = bytearray(128)
    ram[2] = ROUNDS
    ram[0x31:0x36] = b"\xA0\xA1\xA4\xA5\xA0"  # any two point to a mirror of a cell
    ram[0x42] = 0xFF
    noise = [rng.choice([0, 0x7F, 0x80, 0x99, 0xFF] + [rng.randrange(256)] * 15)
             for _ in range(257)]
    (folder / "cpu.asm").write_text(PROGRAM.format(
        cases="\n".join(f" jsr {'Indexed' if ',' in case else 'Any'}\n {case}\n jsr Report"
                        for case in CASES),
        ram="\n .byte ".join(map(str, ram)), noise="\n .byte ".join(map(str, noise))))
    done = subprocess.run(["dasm", "cpu.asm", "-f3", "-ocpu.bin"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout
    return (folder / "cpu.bin").read_bytes()


def by_case(writes):
    """For each case: its text, its cycles, and what it reported."""
    reports = [writes[at:at + REPORTED] for at in range(0, len(writes), REPORTED)]
    return [(CASES[i % len(CASES)], report[0][0] - reports[max(i - 1, 0)][0][0],
             [value for _, value in report]) for i, report in enumerate(reports)]


@pytest.mark.emulator
def test_every_documented_opcode_agrees_with_mame(tmp_path):
    rom = cartridge(tmp_path)
    *lines, opcodes = subprocess.check_output([BUILD / "tests/helpers/m6502/run"],
                                              input=rom).splitlines()
    ours = by_case([tuple(map(int, line.split())) for line in lines])
    notes = trace(rom, "ntsc", ROUNDS, [],
                  f"tap_writes({GRP0}, {GRP0}, function(_, data) note(now(), data) end)").notes
    mames = by_case([note[3:] for note in notes])
    assert (int(opcodes), len(ours), len(mames)) == (151, ROUNDS * len(CASES), len(ours))
    assert [pair for pair in zip(ours, mames) if pair[0] != pair[1]][:3] == []
