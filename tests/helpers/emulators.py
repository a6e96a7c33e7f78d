"""Runs cartridges in Stella and MAME. Mark each test that does with `pytest.mark.emulator`."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

from support import run

EMULATORS = ("mame", "stella")

# Otherwise MAME 0.251 starts about one CoCo 3 in sixteen with an interrupt line stuck on.
ZEROED_HEAP = {"MALLOC_PERTURB_": "255", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}

# The scanline that turns VSYNC on is line 0 of its frame, and the first such frame is frame 0.
# `cycle` (0 to 75) is where the store ends: 3 for a zero-page store straight after WSYNC.
Write = namedtuple("Write", "frame line cycle register value")
Trace = namedtuple("Trace", "writes notes")

# MAME's exit waits a second or more for a thread that sorts its list of machines. So a script's
# os.exit(0) kills MAME instead, and must come after it has closed its files.
QUICK_EXIT = ('do local exit = os.exit os.exit = function(status) if status == 0 then '
              'io.stdout:flush() os.execute("kill -KILL $PPID") end exit(status) end end ')

TRACE_LUA = """
local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local space = cpu.spaces.program
local clock = emu.item(cpu.items["0/m_unscaled_clock"]):read(0)
local out, frame, top, syncing = io.open("trace.txt", "w"), -1, 0, false
local on_frame = function() end
taps = {} -- global: a tap stops working once it has been garbage-collected

local function now() return math.floor(machine.time:as_double() * clock + 0.5) end
local function position() return frame, now() // 76 - top, now() %% 76 end
local function note(...)
  out:write("note ", table.concat({position()}, " "), " ", table.concat({...}, " "), "\\n")
end
local function finish()
  out:close()
  os.exit(0) -- MAME 0.251 often crashes in its own shutdown
end
local function tap_writes(first, last, callback)
  taps[#taps + 1] = space:install_write_tap(first, last, "test", callback)
end
local function tap_reads(first, last, callback)
  taps[#taps + 1] = space:install_read_tap(first, last, "test", callback)
end

local function on_write(address, data)
  local register = address & 0x3f
  if register == 0 then
    if data & 2 ~= 0 and not syncing then
      frame, top = frame + 1, now() // 76
      on_frame(frame)
      if frame == %(frames)d then
        out:write("end\\n")
        finish()
      end
    end
    syncing = data & 2 ~= 0
  end
  if %(wanted)d >> register & 1 == 1 then
    out:write(("%%d %%d %%d "):format(position()), register, " ", data, "\\n")
  end
end
for address = 0, 0xfff do
  local register = address & 0x3f
  if address & 0x80 == 0 and (%(wanted)d | 1) >> register & 1 == 1 then
    if %(wanted)d ~= -1 then
      tap_writes(address, address, on_write)
    elseif register == 0 then
      tap_writes(address, address + 0x3f, on_write)
    end
  end
end
stop_subscription = (emu.add_machine_stop_notifier or emu.register_stop)(finish)
"""


def link(document, *args):
    """The cartridge image of a document."""
    return run("romlink", *args, stdin=document).stdout


def rom_bytes(rom):
    return rom if isinstance(rom, (bytes, bytearray)) else Path(rom).read_bytes()


def frames_past_the_end(document):
    """Enough for a one-byte counter to wrap, and so to restart a show that should have ended."""
    parsed = document if isinstance(document, dict) else json.loads(document)
    script = parsed.get("script", {})
    if script.get("loop", True):
        return []
    waits = sum(entry["wait"] for entry in script["entries"])
    longest = max((len(segment["frames"]) for segment in parsed["segments"]), default=0)
    return ["--frames", script.get("length", waits + longest) + 300]


def verify(rom, document, *args, status=0, past_the_end=True, **flags):
    """Runs `verify`, asserts its exit status, and returns what it said.

    `rom` is bytes or a path, and `document` a JSON value, bytes or a path. Keywords are flags:
    verify(rom, document, emulator="stella", frames=100, seed=3, every_frame=True).
    Unless its frames are chosen, a show that ends is followed for a while after that.
    """
    for name, value in flags.items():
        if value is not None and value is not False:
            args += ("--" + name.replace("_", "-"),) + (() if value is True else (value,))
    if isinstance(document, Path):
        document = document.read_bytes()
    if past_the_end and not {"--frames", "--from", "--start"} & set(args):
        args += tuple(frames_past_the_end(document))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "show.bin")
        path.write_bytes(rom_bytes(rom))
        said = run("verify", path, "-", *args, stdin=document, status=status).stderr
        return said.replace(folder + "/", "")


def run_emulator(name, arguments, folder, may_crash=False):
    """Runs Stella or MAME without a display, at home in `folder`. Returns all that it printed."""
    program = (os.environ.get(f"PEGFALL_{name.upper()}") or shutil.which(name)
               or shutil.which(name, path="/usr/games"))
    assert program, f"{name} is not installed: run `make setup`"
    done = subprocess.run(
        [program, *map(str, arguments)], cwd=folder, timeout=600, text=True, errors="replace",
        env={"HOME": str(folder), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy",
             **ZEROED_HEAP},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    has_quit = name == "mame" and done.returncode == -signal.SIGKILL
    assert done.returncode == 0 or has_quit or may_crash and done.returncode < 0, done.stdout
    assert "LUA ERROR" not in done.stdout, done.stdout
    return done.stdout


def run_mame(machine, lua, folder, seconds):
    """`machine` is the driver and its arguments. It stops after `seconds` of emulated time."""
    Path(folder, "test.lua").write_text(QUICK_EXIT + lua)
    return run_emulator("mame", [
        *machine, "-noreadconfig", "-noplugins", "-video", "none", "-sound", "none", "-nothrottle",
        "-skip_gameinfo", "-autoboot_delay", 0, "-autoboot_script", "test.lua",
        "-seconds_to_run", seconds], folder)


def trace(rom, tv, frames, registers=None, lua=""):
    """Logs an Atari 2600 cartridge's TIA writes in MAME, from power-on (frame -1) for `frames`.

    `registers` picks some, which is much faster; None is all. `lua` runs at power-on, and may use
    machine, cpu, space, frame, now() (in cycles), tap_reads and tap_writes(first, last, callback),
    and note(...); it may set on_frame = function(frame). A tap's callback must return nothing.
    Each note comes back as (frame, line, cycle, ...), with whole numbers as ints.
    """
    wanted = -1 if registers is None else sum(1 << register for register in set(registers))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.bin").write_bytes(rom_bytes(rom))
        run_mame(["a2600p" if tv == "pal" else "a2600", "-cart", "rom.bin"],
                 TRACE_LUA % {"frames": frames, "wanted": wanted} + lua, folder, 3 + frames // 40)
        lines = Path(folder, "trace.txt").read_text().splitlines()
    assert lines[-1:] == ["end"], f"the cartridge did not finish {frames} frames"
    result = Trace([], [])
    for first, *rest in map(str.split, lines[:-1]):
        if first == "note":
            result.notes.append(tuple(int(w) if w.lstrip("-").isdigit() else w for w in rest))
        else:
            result.writes.append(Write(int(first), *map(int, rest)))
    return result


def stella_rominfo(rom):
    """What Stella takes an image for, as {"Bankswitch Type": "F8* (8K)", ...}."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.bin").write_bytes(rom_bytes(rom))
        said = run_emulator("stella", ["-basedir", ".", "-rominfo", "rom.bin"], folder)
    pairs = (line.split(":", 1) for line in said.splitlines() if ":" in line)
    return {key.strip(): value.strip() for key, value in pairs}
