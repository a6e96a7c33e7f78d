"""Assembles 6809 programs, and runs them on MAME's CoCo 3."""

import json
import subprocess
from collections import namedtuple

from emulators import run_mame
from support import BUILD, ROOT

Statement = namedtuple("Statement", "address code cycles most_cycles")
Program = namedtuple("Program", "symbols statements")

SYSTEM_ROM = ROOT / "src/verify/coco3/system.asm"

CARTRIDGE = """
        org   $C000
        sta   $FFD9           ; 1.79 MHz
        ldd   #$B7FF          ; STA $FFDF, for RAM everywhere, just before the program
        std   $00FB
        ldd   #$DF97          ; STA <$00: the script loads the program now
        std   $00FD
        clr   $00FF
        jmp   $00FB
"""

LOADER = """
local machine = manager.machine
local space = machine.devices[":maincpu"].spaces.program
taps = {} -- global: a tap stops working once it has been garbage-collected

local function on_write(address, callback)
  taps[#taps + 1] = space:install_write_tap(address, address, "test", function() callback() end)
end
local function poke(address, bytes)
  for i = 1, #bytes do space:write_u8(address + i - 1, bytes:byte(i)) end
end
local function contents(name) return assert(io.open(name, "rb")):read("a") end

local loaded = false
on_write(0, function()
  if not loaded then
    loaded = true
    poke(0x100, contents("program.bin"))
  end
end)
"""


def assemble(source):
    done = subprocess.run([BUILD / "tests/helpers/m6809/assemble"], input=source, text=True,
                          capture_output=True)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    return Program(result["symbols"], [Statement(address, bytes.fromhex(code), *cycles)
                                       for address, code, *cycles in result["statements"]])


def image(program, first, size=0):
    """The program's bytes from address `first` on, with zeros in the gaps and up to `size`."""
    last = max(s.address + len(s.code) for s in program.statements)
    memory = bytearray(max(size, last - first))
    for statement in program.statements:
        start = statement.address - first
        memory[start:start + len(statement.code)] = statement.code
    return bytes(memory)


def execute(program, lua, folder, seconds, *options):
    """Starts a program at $0100, with interrupts masked. `lua` must end the run with os.exit."""
    (folder / "roms/coco3").mkdir(parents=True)
    (folder / "roms/coco3/coco3.rom").write_bytes(image(assemble(SYSTEM_ROM.read_text()), 0x8000))
    (folder / "start.ccc").write_bytes(image(assemble(CARTRIDGE), 0xC000, 0x4000))
    (folder / "program.bin").write_bytes(image(program, 0x100))
    machine = ["coco3", "-rompath", "roms", "-cart", "start.ccc", *options]
    run_mame(machine, LOADER + lua, folder, seconds)
