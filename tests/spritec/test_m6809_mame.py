"""Each form that the 6809 encoder can make, against MAME's disassembler and its cycle count."""

import re
from collections import namedtuple
from pathlib import Path

import pytest

import m6809
from support import ROOT

pytestmark = pytest.mark.emulator

OPCODES = re.findall(r"^OPCODE\((\w+), (\w+),",
                     (ROOT / "src/lib/asm/m6809/opcodes.def").read_text(), re.MULTILINE)
SYNONYMS = {"LSL": "ASL", "LSLA": "ASLA", "LSLB": "ASLB", "BHS": "BCC", "BLO": "BCS",
            "LBHS": "LBCC", "LBLO": "LBCS"}
WAITS = ("SYNC", "CWAI")  # disassembled, but not run

# R stands for an index register, O for the other stack, and NEAR for an address just ahead.
INDEXED = [",R", "$F,R", "-$10,R", "$10,R", "-$80,R", "$80,R", "-$81,R", "A,R", "B,R", "D,R",
           ",R+", ",R++", ",-R", ",--R", "[,R]", "[$5,R]", "[-$80,R]", "[$80,R]", "[A,R]",
           "[B,R]", "[D,R]", "[,R++]", "[,--R]", "[$1234]", "$1234,PCR", "[$1234,PCR]",
           "NEAR,PCR", "[NEAR,PCR]"]
MEMORY = INDEXED + ["<$34", "$1234"]
WORDS, BYTES = "X Y U S PC".split(), "A B CC DP".split()
OPERANDS = {
    "INHERENT": [""],
    "READ8": MEMORY + ["#$7F"],
    "READ16": MEMORY + ["#$1234"],
    "WRITE": MEMORY,
    "MODIFY": MEMORY,
    "ADDRESS": INDEXED,
    "FLAGS": ["#$5F"],
    "PAIR": [f"{a},{b}" for size in (WORDS, BYTES) for a in size for b in size] + ["D,X", "Y,D"],
    "STACK": "CC A B DP X Y O PC D,X,Y CC,D,DP,X,Y,O,PC".split(),
    "BRANCH": ["NEAR"] * 3,
    "LONG_BRANCH": ["NEAR"] * 3,
}
FLAGS = ["$50", "$5F", "$58"]  # between them, these take and skip each conditional branch

FORM = """
        lds   #$0800
        ldx   #next{i}
        lda   #{flags}
        jsr   prepare
        {skip}
form{i} {mnemonic} {operand}
        bra   next{i}
near{i} fdb   $1212
next{i}
"""

SCRIPT = """
local debugger = machine.debugger
taps.slide = space:install_write_tap(%(SLIDE)d, %(SLIDE_END)d - 1, "slide",
                                     function() return 0x12 end)
on_write(0x100, function()
  debugger:command('trace trace.txt,,noloop,{tracelog "%%d ",totalcycles}')
end)
on_write(%(finished)d, function()
  debugger:command("trace off")
  for address in contents("addresses.txt"):gmatch("%%x+") do
    debugger:command(("dasm %%s.dasm,%%s,1,0"):format(address, address))
  end
  os.exit(0)
end)
"""

Form = namedtuple("Form", "mnemonic operand statement near")


def all_forms():
    for row, (mnemonic, family) in enumerate(OPCODES):
        for column, operand in enumerate(OPERANDS[family]):
            operand = re.sub(r"\bR\b", "XYUS"[(row + column) % 4], operand)
            yield mnemonic, operand.replace("O", "S" if mnemonic.endswith("U") else "U")


@pytest.fixture(scope="module")
def run_of_forms(tmp_path_factory):
    """The forms, and by address: MAME's text, and the cycles and next address in its trace."""
    folder, texts = tmp_path_factory.mktemp("forms"), list(all_forms())
    source = Path(m6809.__file__).with_name("forms.asm").read_text() + "".join(
        FORM.format(i=i, flags=FLAGS[i % 3], mnemonic=mnemonic,
                    operand=operand.replace("NEAR", f"near{i}"),
                    skip=f"bra next{i}" if mnemonic in WAITS else "")
        for i, (mnemonic, operand) in enumerate(texts)) + " sta finished\n"
    program = m6809.assemble(source)
    at, statements = program.symbols, {s.address: s for s in program.statements}
    forms = [Form(*text, statements[at[f"form{i}"]], at[f"near{i}"])
             for i, text in enumerate(texts)]
    (folder / "addresses.txt").write_text(
        " ".join(f"{form.statement.address:04X}" for form in forms if form.mnemonic in WAITS))
    m6809.execute(program, SCRIPT % at, folder, 1, "-debug", "-debugger", "none")

    trace = re.findall(r"^(\d+) (\w{4}): (.*)", (folder / "trace.txt").read_text(), re.MULTILINE)
    said = {int(address, 16): text for _, address, text in trace}
    for path in folder.glob("*.dasm"):
        said[int(path.stem, 16)] = path.read_text().splitlines()[0].split(":", 1)[1]
    ran = {int(line[1], 16): (int(after[0]) - int(line[0]), int(after[1], 16))
           for line, after in zip(trace, trace[1:])}
    return forms, said, ran


def plain(text):
    """Without what is only style: spaces, leading zeros, and the order of stacked registers."""
    text = re.sub(r"\$1(\w{4},PCR)", r"$\1", text)  # MAME does not wrap these at $FFFF
    mnemonic, _, operand = re.sub(r"\$0+(?=\w)", "$", text.strip()).partition(" ")
    operand = operand.strip().lstrip("<")
    if mnemonic[:3] in ("PSH", "PUL"):
        operand = sorted(operand.split(","))
    return SYNONYMS.get(mnemonic, mnemonic), operand


def test_mame_disassembles_each_form_to_its_source(run_of_forms):
    forms, said, _ = run_of_forms
    wanted = [f"{form.mnemonic} " + form.operand.replace("NEAR", f"${form.near:X}")
              for form in forms]
    wrong = [(text, said[form.statement.address]) for text, form in zip(wanted, forms)
             if plain(text) != plain(said[form.statement.address])]
    assert len(forms) > 1700 and not wrong, wrong


def test_mame_counts_the_cycles_of_each_form(run_of_forms):
    forms, _, ran = run_of_forms
    wrong = []
    for form in forms:
        if form.mnemonic not in WAITS:
            cycles, next_address = ran[form.statement.address]
            taken = form.operand == "NEAR" and next_address == form.near
            if cycles != (form.statement.most_cycles if taken else form.statement.cycles):
                wrong.append((form.mnemonic, form.operand, form.statement.cycles, cycles))
    assert not wrong, wrong
