"""The 2600's modules as the linker assembles them: their hooks, bytes and cycle columns."""

import json
import re
import subprocess

import pytest

from support import ROOT
from vcs_listing import SHOWS, code_of, listings, run_listing
from vcs_listing.cycles import faults

FOLDER = ROOT / "src/romlink/vcs"
SOURCES = {str(path.relative_to(FOLDER)): path.read_text() for path in FOLDER.rglob("*.asm")}


def dasm(source, folder):
    (folder / "in.asm").write_text(f" PROCESSOR 6502\n{source}")
    done = subprocess.run(["dasm", "in.asm", "-f3", "-oout.bin"], cwd=folder, text=True,
                          capture_output=True, check=False)
    assert done.returncode == 0, done.stdout
    return (folder / "out.bin").read_bytes()


def assemble(source):
    done = run_listing("source", source)
    assert done.returncode == 0, done.stderr
    lines = range(1, source.count("\n") + 2)
    return json.loads(done.stdout)[0] | {"source": source, "origins": [["a", n] for n in lines]}


def test_every_piece_has_a_hook():
    def named(*directives):
        return set(re.findall(rf"^ +(?:{'|'.join(directives)}) +(\w+)",
                              "".join(SOURCES.values()), re.M))

    assert named("ON", "IFHOOKED") <= named("HOOK")


def test_the_shows_use_every_source():
    used = {path for show in SHOWS for part in listings(show) for path, _ in part["origins"]}
    assert used == set(SOURCES), "add a show to SHOWS in tests/helpers/vcs_listing"


@pytest.mark.parametrize("show", SHOWS)
def test_dasm_gives_the_same_bytes(show, tmp_path):
    for part in listings(show):
        equates = "".join(f"{name} = {value}\n" for name, value in part["imports"].items())
        assert dasm(f"{equates} ORG 0\n{part['source']}", tmp_path) == code_of(part)


@pytest.mark.parametrize("show", SHOWS)
def test_the_cycle_columns_are_true_and_meet_their_deadlines(show):
    for part in listings(show):
        found, checked = faults(part)
        assert not found, "\n".join(found)
        assert len(checked) > 20


TIMED = """ ORG $1000
loop    sta $02
        lda $1234,y     ; 4    4
        sta $1B         ; 3    7  <=22
        bne odd         ; 2/3  9
        jsr wait        ; 12  21  >=21
        jmp loop        ; 3   24
odd                     ;     10
        inc $80,x       ; 6   16
wait    rts
"""


@pytest.mark.parametrize("right, wrong, said", [
    ("", "", None),
    ("4    4", "4    5", "a:3: from a:7 it reaches cycle 4, not 5"),
    ("3    7", "2    7", "a:4: it does not cost 2"),
    ("<=22", "<=6", "a:4: cycle 7 misses <=6"),
    (">=21", ">=22", "a:6: cycle 21 misses >=22"),
    (";     10", ";      9", "a:8: from a:4 it reaches cycle 10, not 9"),
    ("wait    rts", "wait    nop\n rts", "a:6: from a:5 it reaches cycle 23, not 21")])
def test_the_cycle_check_can_fail(right, wrong, said):
    found, _ = faults(assemble(TIMED.replace(right, wrong)))
    assert said in found if said else found == []


def every_instruction():
    operands = {
        "adc and cmp eor lda ora sbc": "#1 $12 $12,x $12,y $1234 $1234,x $1234,y ($12,x) ($12),y",
        "sta": "$12 $12,x $12,y $1234 $1234,x $1234,y ($12,x) ($12),y",
        "asl lsr rol ror dec inc": "$12 $12,x $1234 $1234,x",
        "cpx cpy": "#1 $12 $1234", "bit": "$12 $1234", "jmp": "$12 ($1234)", "jsr": "$1234",
        "ldx": "#1 $12 $12,y $1234 $1234,y", "ldy": "#1 $12 $12,x $1234 $1234,x",
        "stx": "$12 $12,y $1234", "sty": "$12 $12,x $1234",
        "bcc bcs beq bmi bne bpl bvc bvs": ".-126 .+129",
        "asl lsr rol ror clc cld cli clv dex dey inx iny nop pha php pla plp rti rts sec sed sei "
        "tax tay tsx txa txs tya": ";"}
    return "".join(f" {name} {operand}\n" for names, forms in operands.items()
                   for name in names.split() for operand in forms.split())


def test_every_documented_opcode_is_dasms(tmp_path):
    listing = assemble(" ORG $F000\n" + every_instruction())
    assert len({code[:2] for _, _, code in listing["statements"]}) == 151 - 1, "all but BRK"
    assert code_of(listing) == dasm(listing["source"], tmp_path)


SYNTAX = """ ORG $100
 RORG $F0F0
 .byte 1 + 2 * 3, [1 + 2] * 3, 7 / 2, 7 % 4, 1 << 2 + 1, $F0 >> 4, 6 & 3 | 8, 6 ^ 3 & 1, %101
 .byte 1 < 2, 2 <= 1, 3 > 2 == 1, 1 != 1, 2 && 3, 0 || 0, !5, ~1 & $FF, -1, <later, >later, 'a
 .word ., later + 1, <later + 256
 .byte "a;b", 0
 HEX 01ff 80
 lda.w $12
 lda.z early
 lda early,x
 MAC twice
.top {1} {2}
 bne .top
 ENDM
 twice inc, $80
 twice dec, $81
count SET 0
 REPEAT 3
 REPEAT 2
count SET count + 1
 REPEND
 IF count == 4
 .byte $44
 ELSE
 .byte count
 ENDIF
 REPEND
 ALIGN 16
 ds 2, 7
one SUBROUTINE
.same jmp .same
later SUBROUTINE
.same jmp .same
 IFNCONST never
 REND
 .word .
 ENDIF
early = $90
"""


def test_expressions_macros_and_directives_are_dasms(tmp_path):
    assert code_of(assemble(SYNTAX)) == dasm(SYNTAX, tmp_path)


@pytest.mark.parametrize("line, said", [
    (" lda pfPgs", '"pfPgs" is not defined'), (" lad 1", '"lad" is no instruction'),
    (" sta #1", "no such addressing mode"), (" lda #256", "from -128 to 255"),
    (" bne . + 130", "distance must be from -128 to 127"), (" lda ($100),y", "from 0 to 255"),
    ("a nop", '"a" is defined twice'), (' ECHO "over by", 2 + 1\n ERR', "over by 3"),
    (" REPEAT 2", 'has no "repend"')])
def test_a_mistake_is_an_error(line, said):
    done = run_listing("source", f"a nop\n{line}\n")
    assert done.returncode == 1 and said in done.stderr
