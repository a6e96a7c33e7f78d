"""The scroller: what it shows, and that a cartridge shows the same beside everything else."""

import io

import numpy as np
import pytest
from PIL import Image

from emulators import EMULATORS, verify
from support import EXAMPLES, peg_map, run, through

RAINBOW = ["$4C", "$2C", "$5C", "$9C", "$CC"]
SCENE = {"pegs": peg_map()[:21], "drops": [{"x": 31, "spin": 40}], "show_seconds": 0,
         "text_style": "scroll", "text_speed": 5, "colors": {"text": RAINBOW, "strip": "$00"}}


def strip(document, frame):
    """The letters' five rows, a character for each four pixels."""
    png = run("preview", "--view", "frame", "--from", frame, "--scale", 1, stdin=document).stdout
    pixels = np.array(Image.open(io.BytesIO(png)).convert("L"))
    return ["".join("#" if level > 11 else "." for level in row[::4])
            for row in pixels[-11:-1:2]]


def test_letters_enter_from_the_right_and_cross_the_whole_width():
    document = through("shuffle", {**SCENE, "text": "Hm!"})
    letters = ["#.#.#...#.#", "#.#.##.##.#", "###.#.#.#.#", "#.#.#...#..", "#.#.#...#.#"]
    assert document["field"]["height"] == 100 and "scroller" in document["requires"]
    assert strip(document, 0) == ["." * 40] * 5
    assert strip(document, 23) == ["." * 29 + row for row in letters]
    assert strip(document, 81) == [((row + "." * 7) * 3)[:40] for row in letters]


def test_the_speed_is_frames_to_a_step():
    fast, slow = (through("shuffle", {**SCENE, "text": "AB", "text_speed": speed})
                  for speed in (5, 1))
    assert strip(slow, 59) == strip(slow, 64) == strip(fast, 19) != strip(slow, 65)


@pytest.mark.parametrize("keys, warns", [
    ({"text": "A"}, True), ({"text_style": "scroll"}, True),
    ({"text": "A", "text_style": "scroll"}, False),
    ({"parts": [{"text": "A", "text_style": "scroll"}, {}]}, False),
    ({"parts": [{"text": "A"}]}, True),
])
def test_a_speed_without_the_scroller_draws_a_warning(keys, warns):
    said = run("rotframes", stdin={"pegs": ["#"], "text_speed": 2, **keys}).stderr
    assert said.count("ignored without the scroller") == len(said.splitlines()) == warns


@pytest.mark.emulator
@pytest.mark.parametrize("emulator", EMULATORS)
def test_a_cartridge_scrolls_round_its_text_and_fades_it(emulator):
    document = through("shuffle", {**SCENE, "text": ["Wm", "n."], "playfield": "mirror",
                                   "loop": False, "transition": "fade"})
    verify(run("romlink", stdin=document).stdout, document, emulator=emulator, frames=150)


@pytest.mark.emulator
@pytest.mark.parametrize("keys", [
    {"tv": "ntsc"},
    {"tv": "ntsc", "playfield": "full", "bodies": [{"shading": True}],
     "effects": [{"flash": "hit"}, {"fade": "in", "frame": 0, "frames": 30}]},
], ids=["small", "full"])
def test_two_thousand_characters_go_with_five_bodies_music_and_hit_sounds(keys):
    text = ("The quick brown fox jumps over the lazy dog, 1234567890 times! " * 32)[:2000]
    document = through("shuffle", {
        **SCENE, **keys, "pegs": peg_map()[:21], "drops": [], "engine": "fixed", "text": text,
        "bodies": [{"size": 6, **keys.get("bodies", [{}])[0]}], "sound": True,
        "music": str(EXAMPLES / "demo.ttt")})
    assert " 5 " in next(line for line in run("preview", "--stats", stdin=document).stdout.decode()
                         .splitlines() if line.startswith("max_on_screen"))
    verify(run("romlink", stdin=document).stdout, document, frames=400)
