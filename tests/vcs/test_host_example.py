"""examples/host: a title and two exports in one bank-switched demo."""

import json
import re
import subprocess
from types import SimpleNamespace

import pytest
from PIL import Image

from emulators import trace, verify
from support import BIN, EXAMPLES

pytestmark = pytest.mark.emulator
TITLE_FRAMES = 100


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("host")
    subprocess.run(["make", "-C", EXAMPLES / "host", f"OUT={out}", f"PEGFALL={BIN / 'pegfall'}"],
                   check=True, capture_output=True, env={"PATH": "/usr/bin:/bin"})
    rain, steps = (json.loads((out / f"{name}.json").read_text()) for name in ("rain", "steps"))
    symbols = re.findall(r"^(\w+) +([0-9a-f]{4})", (out / "host.sym").read_text(), re.M)
    steps_start = TITLE_FRAMES + rain["script"]["length"]
    return SimpleNamespace(rom=out / "host.bin", rain=rain, steps=steps, steps_start=steps_start,
                           length=steps_start + steps["script"]["length"],
                           symbols={name: int(value, 16) for name, value in symbols})


def test_the_pixels_and_lines_of_each_part(demo, tmp_path):
    """verify checks the line count of every frame before the ones that it compares, too."""
    verify(demo.rom, demo.rain, start=TITLE_FRAMES, frames=demo.rain["script"]["length"], seed=1)
    verify(demo.rom, demo.steps, start=demo.steps_start, frames=demo.steps["script"]["length"])
    verify(demo.rom, demo.rain, start=demo.length + TITLE_FRAMES, frames=30)
    verify(demo.rom, demo.rain, start=TITLE_FRAMES, frames=3, emulator="stella", seed=3)

    letters = re.findall(r"^; ([.#]{40})$", (EXAMPLES / "host/title.asm").read_text(), re.M)
    for frame in (TITLE_FRAMES - 1, demo.length):
        verify(demo.rom, demo.rain, start=frame, frames=1, snapshot=tmp_path / "t.png", status=1)
        picture = Image.open(tmp_path / "t.png").convert("L")
        picture = picture.point(lambda level: 255 * (level > 11))  # PAL's black
        _, top, _, bottom = picture.getbbox()
        cells = picture.crop((0, top, picture.width, bottom)).resize((40, 5), Image.BOX)
        assert ["".join({0: ".", 255: "#"}[cells.getpixel((x, y))] for x in range(40))
                for y in range(5)] == letters


def test_verify_finds_where_a_part_starts_and_stops_where_it_ends(demo):
    said = verify(demo.rom, demo.rain, first_line=50, status=1)
    assert f"2 lines higher and {TITLE_FRAMES} frames later" in said
    assert f"give --first-line 48 --start {TITLE_FRAMES}\n" in said
    said = verify(demo.rom, demo.rain, start=TITLE_FRAMES + 1, status=1)
    assert "1 frame earlier" in said and f"give --start {TITLE_FRAMES}\n" in said
    verify(demo.rom, demo.rain, start=TITLE_FRAMES)


@pytest.mark.unsanitized
def test_verify_says_how_far_it_looked_for_a_part_that_starts_later(demo):
    assert demo.steps_start > 300
    said = verify(demo.rom, demo.steps, emulator="stella", status=1)
    assert "up to frame 299; if a host demo starts it later, give --start" in said


def test_the_shows_keep_to_their_ram_and_the_cued_hit_lands_on_its_frame(demo):
    symbols = demo.symbols
    watch = "".join(f"""
        if bank.entry == {bank} and at >= {symbols[name + "Code"]} and at < {symbols[name + "End"]}
        then
          wrote["{name} " .. address % 256] = true
        end""" for bank, name in enumerate(("rain", "steps")))
    length = demo.steps_start + 400  # by when every slot has been used
    notes = trace(demo.rom, "pal", length, [], f"""
        local wrote, bank = {{}}
        for _, each in pairs(machine.memory.banks) do bank = each end
        local function stored(address) local at = cpu.state["CURPC"].value {watch} end
        tap_writes(0x80, 0xff, stored)
        tap_writes(0x180, 0x1ff, stored)
        on_frame = function(frame)
          note("clock", space:read_u8({symbols["clock"]}))
          if frame == {TITLE_FRAMES + 200} then
            note("hit", space:read_u16({symbols["rainFrame"]}), space:read_u8({symbols["rainHit"]}))
          end
          if frame == {length} then for each in pairs(wrote) do note(each) end end
        end""").notes
    for name in ("rain", "steps"):
        first = symbols[name + "Ram"]
        assert {note[4] for note in notes if note[3] == name} == set(
            range(first, first + symbols[name + "RamBytes"]))
    assert [note[4] for note in notes if note[3] == "clock"] == [
        frame % 256 for frame in range(length + 1)]

    assert demo.rain["scene"]["cues"] == [{"drop": "downbeat", "hit": 2, "frame": 200}]
    speed = demo.rain["segments"][0]["hits"][1][1]
    assert [note[4:] for note in notes if note[3] == "hit"] == [(200, min(1 + speed // 20, 7))]
