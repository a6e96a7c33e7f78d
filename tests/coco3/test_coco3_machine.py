"""What a real CoCo 3 needs and an emulator forgives; the boards; the monitors."""

import functools
import re
import shlex
import tempfile
from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest
from coco3_shows import curtain, jitter, lattice, line, show
from emulators import link, run_emulator, run_mame, verify
from harness import BUILD
from support import EXAMPLES, ROOT

pytestmark = pytest.mark.emulator

Access = namedtuple("Access", "cycle pc address value")
READ = -1  # as a value
BANK, INIT0, IRQ_SOURCES, BORDER, VIDEO_START = 0xFF40, 0xFF90, 0xFF92, 0xFF9A, 0xFF9D
MMU, PALETTE = range(0xFFA0, 0xFFA8), range(0xFFB0, 0xFFC0)
SLOW, FAST, ROM_MODE, RAM_MODE = 0xFFD8, 0xFFD9, 0xFFDE, 0xFFDF
BORDER_CYCLES = 62 * 114  # from the last line of one picture to the first of the next
BANKED, PLAIN = ("-ext", "gmc"), ()

# Logs from the cartridge's first instruction on, until FIELDS of its show or a screen of text.
TRACE = """
local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory = cpu.spaces.program
local out, started, fields = io.open("log.txt", "w"), false, 0
local function finish() out:close() os.exit(0) end
local function log(address, value)
  local cycle = math.floor(machine.time:as_double() * 14318181 / 8)
  out:write(("%d %d %d %d\\n"):format(cycle, cpu.state.PC.value, address, value))
end
local function space_bar()
  for _, port in pairs(machine.ioport.ports) do
    if port.fields["SPACE"] then return port.fields["SPACE"] end
  end
end
taps = {
  memory:install_write_tap(0xFF00, 0xFFDF, "writes", function(address, value)
    started = started or cpu.state.PC.value >= 0xC000
    if started then log(address, value) end
    if address == 0xFFB1 and value == 0x3F and fields < 2 then
      for at = 0x2000, 0x23BF do log(at, memory:read_u8(at)) end
      finish()
    end
  end),
  memory:install_read_tap(0xFF92, 0xFF92, "fields", function(address)
    log(address, -1)
    fields = fields + 1
    space_bar():set_value(PRESSED[fields // 10] and 1 or 0)
    if fields > FIELDS then finish() end
  end),
}
"""


def trace(image, board=BANKED, ram="512K", fields=60, pressed=""):
    """The space bar is down in the tens of fields that `pressed` lists, as Lua's keys."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "show.ccc").write_bytes(image)
        run_mame(["coco3", "-rompath", BUILD / "roms", "-ramsize", ram, *board,
                  "-cart", "show.ccc"],
                 f"local FIELDS, PRESSED = {fields}, {{{pressed}}}" + TRACE, folder, 40)
        return [Access(*map(int, text.split()))
                for text in Path(folder, "log.txt").read_text().splitlines()]


def values(log, *addresses):
    return [each.value for each in log if each.address in addresses and each.value != READ]


def notice(log):
    return " ".join(bytes(values(log, *range(0x2000, 0x23C0))).decode().split())


def start_of_show(log):
    return next(i for i, each in enumerate(log) if each.address == IRQ_SOURCES and each.value > 0)


@functools.cache
def run_of(kind):
    """A still show from two banks on 128K, or one that pans over every alignment of the screen."""
    if kind == "still":
        return trace(link(jitter(4, 2400, sound=True)), ram="128K", pressed="[2]=true")
    path = [{"frame": 0}, {"frame": 40, "x": 80, "y": 13}]
    return trace(link(show([(0, line(100, -20, 0, 2, 110))], [(0, 0)], loop=False,
                           pegs=lattice(60, 30), camera={"path": path})), pressed="[2]=true")


both_players = pytest.mark.parametrize("kind", ["still", "scrolling"])


@both_players
def test_video_start_is_never_odd(kind):
    written = values(run_of(kind), VIDEO_START + 1)
    assert len(written) > 50 and not any(value % 2 for value in written)


@both_players
def test_every_register_is_set_before_the_show(kind):
    log = run_of(kind)
    needed = {*range(0xFF00, 0xFF04), 0xFF20, 0xFF21, 0xFF23, *range(INIT0, 0xFF94),
              *range(0xFF98, 0xFFA0), *MMU, *PALETTE}
    assert needed <= {each.address for each in log[:start_of_show(log)]}


@both_players
def test_cartridge_s_interrupt_is_off_before_the_show_and_stays_off(kind):
    log = run_of(kind)
    assert values(log[:start_of_show(log)], 0xFF23)
    assert not any(value & 1 for value in values(log, 0xFF23))


@both_players
def test_rom_is_mapped_only_at_the_slow_clock(kind):
    is_fast, has_rom = False, True
    for each in run_of(kind):
        is_fast = {SLOW: False, FAST: True}.get(each.address, is_fast)
        has_rom = {RAM_MODE: False, ROM_MODE: True}.get(each.address, has_rom)
        assert not (is_fast and has_rom), each
    assert is_fast


def test_banks_are_switched_from_ram():
    switches = [each for each in run_of("still") if each.address == BANK]
    assert {each.value for each in switches} == {0, 1}
    assert all(each.pc < 0x8000 for each in switches)


def test_128k_show_does_not_rely_on_mirrored_blocks():
    verify(link(curtain(1, kinds=1, ram="128k")), curtain(1, kinds=1, ram="512k"), frames=40)


@both_players
def test_picture_and_colours_change_only_below_the_picture(kind):
    log = run_of(kind)
    log = log[start_of_show(log):]
    first, *_, last = interrupts = [each.cycle for each in log if each.value == READ][2:]
    field = (last - first) / (len(interrupts) - 1)
    changes = [each for each in log if each.address in (*range(0xFF98, 0xFFA0), *PALETTE)]
    assert len(changes) > 150
    assert all((each.cycle - first + 100) % field < BORDER_CYCLES for each in changes)


def test_32k_image_runs_on_a_flat_board_too():
    image = link(jitter(4, 2400, sound=True))
    assert len(image) == 32 << 10
    flat, banked = trace(image, PLAIN, "128K"), run_of("still")
    assert 0x4F in values(flat, INIT0) and 0x4F not in values(banked, INIT0)
    assert values(flat, *MMU) == values(banked, *MMU)


def test_banked_image_on_a_board_without_a_latch_says_so():
    image = link(jitter(8, 2400))
    assert len(image) == 64 << 10
    assert notice(trace(image[:32 << 10], PLAIN)) == notice(trace(image[:16 << 10], PLAIN)) == \
        "This show needs a bank latch at $FF40, which this board lacks."


def color_sets(pressed="", **scene):
    """Each time that the show sets them: the background, the pegs and the border."""
    log = trace(link(show([(0, line(100, -20, 0, 2, 10))], [(20, 0)],
                          tiles={"background": "flat", "pegs": "flat"}, **scene)), pressed=pressed)
    shown = values(log[start_of_show(log):], PALETTE[0], PALETTE[1], BORDER)
    return [tuple(shown[i:i + 3]) for i in range(0, len(shown), 3)]


def test_each_press_of_the_space_bar_switches_to_the_other_monitor_s_colours():
    colors = {"background": "#0000ff", "pegs": "#ff0000"}
    rgb, television = (color_sets(colors=colors, tv=tv)[0] for tv in ("ntsc", "composite"))
    assert rgb == (0x09, 0x24, 0) and television[0] == 0x0B
    assert color_sets("[1]=true, [2]=true, [4]=true", colors=colors) == [rgb, television, rgb]


def test_border_differs_from_a_black_background_unless_the_scene_sets_it():
    assert color_sets(colors={"border": "#00ff00"})[0][2] == 0x12
    assert color_sets()[0][::2] == (0x00, 0x07)


def test_manual_s_mame_command_shows_a_blue_sky(tmp_path):
    command = re.search(r"^mame coco3 .*", (ROOT / "docs/coco3.md").read_text(), re.M)[0]
    *arguments, script = shlex.split(command)[1:]
    (tmp_path / "show.ccc").write_bytes(link(curtain(1, kinds=1, colors={"background": "#000055"})))
    (tmp_path / "both.lua").write_text((EXAMPLES.parent / script).read_text() + """
        local fields = 0
        emu.register_frame_done(function()
          fields = fields + 1
          if fields < 300 then return end
          io.open("pixels", "wb"):write((manager.machine.screens[":screen"]:pixels())):close()
          os.exit(0)
        end)""")
    run_emulator("mame", [*arguments, "both.lua", "-rompath", BUILD / "roms", "-noreadconfig",
                          "-video", "none", "-sound", "none", "-nothrottle", "-skip_gameinfo",
                          "-seconds_to_run", 10], tmp_path)
    pixels = np.fromfile(tmp_path / "pixels", np.uint32) & 0xFFFFFF
    assert (pixels == 0x000055).mean() > 0.5
