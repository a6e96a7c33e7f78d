"""Runs a CoCo 3 cartridge in MAME and tells what its player does, field by field."""

import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from harness import BIN, BUILD

FIELD_CYCLES = 29860
CYCLES_A_MILLISECOND = 1789.77
BEFORE_ACKNOWLEDGE = 28  # cycles from the border interrupt to the handler's read, which is logged
PLAIN_ROM_BYTES = 16384


@dataclass
class Field:
    """From one border interrupt to the next. A picture flipped here is seen in this field."""

    start: int
    flipped: bool = False
    cycles: int = 0  # of drawing that picture, counted from the flip before
    ticks: int = 0  # timer interrupts
    levels: list[int] = field(default_factory=list)  # written to the DAC


@dataclass
class Cartridge:
    image: bytes
    map: str
    ready: int  # the address of the player's flag for a finished picture


def link(document: bytes) -> Cartridge:
    with tempfile.TemporaryDirectory() as folder:
        names, rom = Path(folder, "sym"), Path(folder, "show.ccc")
        done = subprocess.run([BIN / "romlink", "--sym", names, "--map", "-o", rom],
                              input=document, capture_output=True)
        ready = done.returncode == 0 and re.search(r"^ready EQU \$(\w+)", names.read_text(), re.M)
        if not ready:
            raise RuntimeError(done.stderr.decode())
        return Cartridge(rom.read_bytes(), done.stdout.decode(), int(ready[1], 16))


def run_script(image: bytes, lua: str, ram: str, seconds: int) -> str:
    """Returns what the script has written to log.txt."""
    mame = shutil.which("mame") or "/usr/games/mame"
    banking = ["-ext", "gmc"] if len(image) > PLAIN_ROM_BYTES else []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "show.ccc").write_bytes(image)
        Path(folder, "probe.lua").write_text(lua)
        subprocess.run(
            [mame, "coco3", "-rompath", str(BUILD / "roms"), "-ramsize", ram, *banking, "-cart",
             "show.ccc", "-noreadconfig", "-noplugins", "-video", "none", "-sound", "none",
             "-nothrottle", "-skip_gameinfo", "-autoboot_delay", "0", "-autoboot_script",
             "probe.lua", "-seconds_to_run", str(seconds)],
            cwd=folder, env={"HOME": folder, "SDL_VIDEODRIVER": "dummy"}, check=True,
            stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        return Path(folder, "log.txt").read_text()


def probe(cartridge: Cartridge, count: int, lua: str = "") -> list[Field]:
    """The show's first fields on a 512K machine. `lua` runs after the probe's own script."""
    script = (f"local FIELDS, READY = {count}, {cartridge.ready}\n"
              + Path(__file__).with_suffix(".lua").read_text() + lua)
    fields: list[Field] = []
    last_flip = ready = 0
    for line in run_script(cartridge.image, script, "512K", 30 + count // 50).splitlines():
        cycle, kind, value = line.split()
        if kind == "field":
            fields.append(Field(int(cycle) - BEFORE_ACKNOWLEDGE))
        elif kind == "ready" and int(value):
            ready = int(cycle)
        elif kind == "flip":
            fields[-1].flipped = True
            fields[-1].cycles = ready - last_flip if last_flip else 0
            last_flip = fields[-1].start
        elif kind == "tick":
            fields[-1].ticks += 1
        elif kind == "dac":
            fields[-1].levels.append(int(value))
    first = next(i for i, each in enumerate(fields) if each.flipped)
    if len(fields) < first + count:
        raise RuntimeError(f"the cartridge stopped after {len(fields) - first} fields")
    return fields[first:first + count]
