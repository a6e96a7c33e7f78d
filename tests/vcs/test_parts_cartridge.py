"""Cartridges with parts: their joins, their song, what they share, and when they overflow."""

import copy
import itertools
import random
import re

import pytest

import drills
from emulators import link, trace, verify
from listening import heard
from support import EXAMPLES, MAPS, ROOT, peg_map, refusal, run, stage, through

emulator = pytest.mark.emulator
SONG = str(EXAMPLES / "demo.ttt")
BLANK = {"pegs": [], "search": {"count": 0}}


def production(*parts, **keys):
    return through("shuffle", {"engine": "fixed", "search": {"count": 2, "seconds": [1, 3]},
                               "show_frames": 200, "parts": parts, **keys})


def mixed(tv="pal", **keys):
    """Each part differs from the next in its kernel, its RAM or its strip."""
    pegs = peg_map()[:20]
    return production(
        BLANK | {"show_frames": 40, "text": ["TITLE"]},
        {"pegs": pegs, "sound": True, "playfield": "mirror", "gravity": 300},
        {"pegs": pegs, "bodies": [{"shading": True, "angles": 16}], "gravity": 400},
        {"pegs": pegs, "lanes": 2, "sound": True, "gravity": 400, "search": {"group": 1}},
        BLANK | {"show_frames": 20, "colors": {"background": "$44"}},
        tv=tv, music=SONG, **keys)


def length(document):
    return sum(part["script"]["length"] for part in document["parts"])


def costs(document):
    """Each part's own and shared bytes."""
    said = run("romlink", "--map", stdin=document).stderr
    return [tuple(map(int, pair)) for pair in re.findall(r"(\d+) bytes of its own, (\d+)", said)]


@emulator
@pytest.mark.parametrize("tv, rom", [("pal", "16k"), ("ntsc", "32k")])
def test_mixed_kernels_play_through_their_joins_and_the_loop_point(tv, rom):
    document = mixed(tv, rom=rom)
    verify(link(document), document, emulator="mame", seed=3, frames=length(document) + 30)


@emulator
def test_stella_plays_the_joins_too():
    document = titles(rom="16k")
    verify(link(document), document, emulator="stella", seed=5, frames=length(document) + 5)


@emulator
def test_the_last_part_of_a_4k_that_ends_stays():
    document = production(BLANK | {"show_frames": 9, "text": ["A"]},
                          {"pegs": peg_map(), "gravity": 400}, rom="4k", loop=False)
    verify(link(document), document, emulator="mame", frames=length(document) + 280)


@emulator
def test_it_boots_from_every_bank():
    document = production(*[BLANK | {"show_frames": 3}] * 2, rom="16k", music=SONG)
    for bank in range(4):
        verify(link(document), document, emulator="mame", seed=bank, frames=8)


def titles(**keys):
    return production(*(BLANK | {"show_frames": frames, **more} for frames, more in (
        (37, {}), (1, {"text": ["A"]}), (2, {"playfield": "full"}), (61, {"sound": True}))),
        music=SONG, **keys)


@emulator
@pytest.mark.parametrize("tv, lines", [("pal", 312), ("ntsc", 262)])
def test_every_frame_has_its_lines_and_its_vsync(tv, lines):
    notes = trace(link(titles(tv=tv)), tv, 110, [], """
        on_frame = function() note(now()) end""").notes
    starts = [note[3] for note in notes]
    assert {after - before for before, after in itertools.pairwise(starts)} == {lines * 76}


@pytest.fixture(scope="module")
def alone():
    return heard(link(through("shuffle", BLANK | {"music": SONG})), "pal", 101)


@emulator
def test_the_song_loses_no_frame_at_a_join_and_starts_again_with_the_loop(alone):
    assert len(set(map(str, alone))) > 20
    assert heard(link(titles()), "pal", 140) == alone + alone[:39]


@emulator
@pytest.mark.parametrize("rom", ["4k", "8k"])
def test_a_part_by_itself_has_the_song_from_its_start(rom, alone):
    last = link(titles()["parts"][3], "--set", f"rom={rom}")
    assert heard(last, "pal", 60) == alone[40:100]


def test_alike_parts_share_all_but_their_loops_and_others_their_sprites():
    part = {"pegs": peg_map()}
    first, same, other = costs(production(part, part, {"pegs": peg_map("ledges")}, rom="8k"))
    assert first[0] < 100 and same[0] < 100
    assert 116 < other[0] < 800 and other[1] > 481 + 150


def test_an_error_names_its_part():
    document = production(BLANK, {"pegs": peg_map(), "search": {"count": 3}, "show_frames": 400})
    document["parts"][1]["script"]["entries"][1]["wait"] = 0
    assert ".parts[1].script.entries[1]: error" in refusal("romlink", document)


def test_an_overflow_names_the_parts_and_its_hints_work():
    document = production(BLANK, BLANK, BLANK, rom="4k", transition="cut")
    for index, count in ((0, 1), (2, 5)):
        noise = drills.noise(count, seed=index)
        noise["script"]["loop"] = noise["scene"]["loop"] = False
        document["parts"][index] = noise
    said = refusal("romlink", document)
    assert re.search(r"cartridge holds; parts\[2\] takes \d+, parts\[0\] \d+, parts\[1\]", said)
    assert len(link(document, "--set", "rom=" + re.search(r'"rom" to "(\w+)"', said)[1])) == 8192
    fewer = copy.deepcopy(document)
    drops = int(re.search(r"remove (\d+) of the 5 drops in parts\[2\]", said)[1])
    del fewer["parts"][2]["script"]["entries"][-drops:]
    assert len(link(fewer)) == 4096
    document["parts"][0] = document["parts"][2] | {"segments": drills.noise(5, seed=9)["segments"]}
    del document["parts"][0]["script"]["entries"][3:]
    said = refusal("romlink", document)
    del document["parts"][int(re.search(r"leave out parts\[(\d)\]", said)[1])]
    assert len(link(document)) == 4096


@pytest.mark.unsanitized
def test_thirty_two_parts_fit():
    parts = [BLANK | {"pegs": ["#" * (k % 20) + "." + "#" * (k // 20)]} for k in range(32)]
    assert len(link(stage("shuffle", production(*parts, music=SONG, show_frames=100)))) <= 32768


@emulator
@pytest.mark.parametrize("style", ["pages", "scroll"])
def test_the_busiest_frames_and_a_join_keep_their_lines(style):
    """Only the stubs, at the start of each bank, may touch a hotspot meanwhile."""
    document = production(BLANK, BLANK, tv="ntsc", rom="32k", music=SONG)
    for index in range(2):
        part = drills.busiest(tv="ntsc", music=SONG, text=["A"], text_style=style, loop=False,
                              gravity=160 + 40 * index, transition="fade", rom="32k")
        part["script"] = {"loop": False, "entries": part["script"]["entries"] * 12}
        document["parts"][index] = part
    image = link(document)
    verify(image, document, emulator="mame", frames=45)
    notes = trace(image, "ntsc", 45, [], """
        tap_reads(0x1ff4, 0x1ffb, function() note(cpu.state["CURPC"].value) end)""").notes
    assert {note[3] >> 9 for note in notes} == {0xF000 >> 9}


@emulator
@pytest.mark.parametrize("playfield", ["repeat", "mirror"])
def test_parts_that_share_their_drawing_keep_their_own_pegs_and_gravity(playfield):
    """Ten, so that there is a second set of tables. Each body moves through four rows of pegs."""
    document = production(*[BLANK] * 10, rom="8k")
    sprites = drills.stage_set()["sprites"]
    for k in range(10):
        part = drills.stage_set(k, playfield=playfield, gravity=100 + 60 * k, loop=False,
                                transition="fade", show_frames=20) | {"sprites": sprites}
        fall = [[k * 17 % 160, 8 * k + age * age // 12, 0] for age in range(16)]
        document["parts"][k] = drills.scripted(part, [fall], [2], loop=False)
        part["script"]["length"] = 20
    assert max(own for own, _ in costs(document)) < 200
    verify(link(document), document, emulator="mame", frames=205)


@pytest.mark.unsanitized
def test_six_parts_of_ten_seconds_fit_8k_beside_a_song_of_1000_bytes():
    maps = [*MAPS, *sorted(ROOT.glob("bench/maps/other/*.pegs"))][:6]
    document = through("shuffle", {"engine": "fixed", "music": SONG, "show_seconds": 10, "parts": [
        {"pegs": str(path), "gravity": 160 + 20 * k} for k, path in enumerate(maps)]})
    said = run("romlink", "--map", stdin=document).stderr
    song, free = (int(re.search(pattern, said)[1]) for pattern in (r"music +(\d+)", r"(\d+) free"))
    assert "F8 cartridge" in said and song + free >= 1000


def test_a_bank_holds_only_the_readers_that_it_needs():
    """Each of these parts reads its motion with other code."""
    parts = [{}, {"sound": True}, {"lanes": 2}, {"playfield": "full"}, {"text": ["A"]}]
    document = production(*(BLANK | keys for keys in parts), rom="32k")
    code = re.findall(r"code +(\d+)", run("romlink", "--map", stdin=document).stderr)
    assert len(code) == 8 and min(map(int, code)) < 100


@emulator
def test_a_fading_show_keeps_its_lines_when_its_update_has_made_way_for_sprites():
    document = drills.busiest(tv="ntsc", rom="8k", transition="fade", loop=False, bodies=2)
    rng = random.Random(1)
    frames = [drills.ragged_frame(rng) for _ in range(81)]
    document["sprites"][1] |= {"angles": 81, "frames": frames}
    document["segments"].append({"body": 1, "frames": [[0, 0, 0]]})
    entries = document["script"]["entries"] * 12 + [{"wait": 9, "segment": 1, "color": "$1E"}]
    document["script"] = {"loop": False, "entries": entries}
    done = run("romlink", "--sym", "/dev/stderr", stdin=document)
    assert "pfCallUpdate" in done.stderr
    verify(done.stdout, document, emulator="mame", frames=25)
