"""The full kernel shows exactly its document: 40 columns, row backgrounds and shaded bodies."""

import random
import re
import subprocess

import pytest

import drills
from emulators import EMULATORS, link, trace, verify
from support import EXAMPLES, run, stage

pytestmark = pytest.mark.emulator

GAP = 3
PF0, PF1, PF2, RESP0, RESP1, HMP0, HMP1, HMOVE = 0x0D, 0x0E, 0x0F, 0x10, 0x11, 0x20, 0x21, 0x2A
BACKGROUNDS = ["$62", "$04", "$D2", "$22", "$90"]


def full(tv="pal", **scene):
    """Keys for a drill. No two halves or rows are alike."""
    rng = random.Random(2)
    rows = (28 if tv == "pal" else 24) - 2 * ("text" in scene)
    return {"tv": tv, "pegs": ["".join(rng.choice("#.") for _ in range(40)) for _ in range(rows)],
            "colors": {"background": BACKGROUNDS, "pegs": ["$0A", "$38", "$B6"]}, **scene}


def shade(document, shadings):
    for body, shading in zip(document["scene"]["bodies"], shadings):
        body["shading"] = shading
    return document


def sweep(shading=True, **keys):
    """Every x at every phase, in trains of five at the least gap."""
    document = shade(drills.stage_set(**full(**keys)), [shading])
    descent, spacing = drills.descent(document), drills.CELL + GAP
    segments = [[[(16 * k + y // 4) % 160, y, y // 3 % 4] for y in descent] for k in range(10)]
    rest = max(spacing, len(descent) - 4 * spacing)
    return drills.scripted(document, segments, [spacing if k % 5 else rest for k in range(10)])


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("tv, shading", [("pal", True), ("ntsc", False)])
def test_every_position_at_every_phase_with_five_bodies_at_the_least_gap(emulator, tv, shading):
    document = sweep(shading, tv=tv)
    verify(link(document), document, emulator=emulator, seed=1)


@pytest.mark.parametrize("seed, tv", [(1, "pal"), (2, "pal60"), (3, "ntsc")])
def test_bodies_of_any_height_and_shading_on_any_path(seed, tv):
    document = shade(drills.jumble(seed, **full(tv)), [True, ["$1E", "$48", "$84"], False])
    verify(link(document), document, emulator="mame")


def test_five_bodies_fit_beside_music_sounds_and_text_on_ntsc():
    document = sweep(tv="ntsc", music=str(EXAMPLES / "demo.ttt"), sound=True,
                     text=["FULL", "KERNEL"])
    verify(link(document), document, emulator="mame")


def test_a_scene_without_bodies_shows_its_field():
    scene = full(search={"count": 0}, show_frames=8)
    for name in ("simulate", "quantize", "sepmatrix", "shuffle"):
        scene = stage(name, scene)
    verify(link(scene), scene, emulator="mame")


def writes_of(document, frames, registers):
    return [write for write in trace(link(document), "pal", frames, registers).writes
            if write.frame >= 0]


def cycles(write):
    return (write.frame * 312 + write.line) * 76 + write.cycle


def test_hmove_is_late_and_left_alone():
    writes = writes_of(sweep(), 200, [RESP0, RESP1, HMP0, HMP1, HMOVE])
    moves = [(write, after) for write, after in zip(writes, writes[1:]) if write.register == HMOVE]
    assert len(moves) > 300
    for move, after in moves:
        assert move.cycle == 74 and cycles(after) - cycles(move) > 24


def test_the_playfield_is_never_written_under_the_beam():
    under_the_beam = {PF0: [*range(23, 28), *range(49, 54)],
                      PF1: [*range(28, 38), *range(55, 65)], PF2: [*range(39, 49), *range(65, 76)]}
    writes = [write for write in writes_of(sweep(), 60, [PF0, PF1, PF2])
              if 3 + 48 <= write.line < 3 + 48 + 224]
    assert len(writes) > 59 * 224 * 6
    assert not [write for write in writes if write.cycle in under_the_beam[write.register]]


@pytest.mark.parametrize("rom, banks", [("8k", 2), ("32k", 8)])
def test_the_busiest_frames_keep_their_lines_from_any_bank(rom, banks):
    keys = full("ntsc", rom=rom, music=str(EXAMPLES / "demo.ttt"), text=["A"])
    document = shade(drills.busiest(**keys), [True])
    document["segments"][0]["frames"] = [[(158, 1)[age % 2], 4 + 7 * age, age % 4]
                                         for age in range(5)]
    del document["segments"][0]["packed"]
    image = link(document)
    for bank in range(banks):
        verify(image, document, emulator="mame", seed=bank, frames=12)


def test_an_export_plays_in_its_example(tmp_path):
    document = shade(drills.jumble(4, count=4, **full("ntsc")), [True, ["$1E", "$48"], False])
    run("romlink", "--export", tmp_path, stdin=document)
    subprocess.run(["dasm", "example.asm", "-f3", "-oout.bin"], cwd=tmp_path, check=True,
                   capture_output=True)
    verify((tmp_path / "out.bin").read_bytes(), document, emulator="mame")


def test_a_crowded_bank_makes_room_by_moving_the_update():
    rng = random.Random(3)
    document = sweep(False, rom="8k")
    document["scene"]["bodies"][0]["angles"] = document["sprites"][0]["angles"] = 44
    document["sprites"][0]["frames"] = [drills.ragged_frame(rng) for _ in range(44)]
    del document["digests"]
    done = run("romlink", "--map", stdin=document)
    assert re.search(r"bank 1\n(  .*\n)*  sprites +52\n", done.stderr), "the update's table"
    verify(done.stdout, document, emulator="mame", frames=120)
