"""The 2600 kernel shows exactly its document, in both emulators."""

import copy

import pytest

import drills
from emulators import EMULATORS, link, verify
from support import EXAMPLES, stage, through

pytestmark = pytest.mark.emulator


@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("tv, playfield", [("pal", "repeat"), ("ntsc", "mirror")])
def test_every_position_at_every_phase_with_five_bodies_at_the_least_gap(emulator, tv, playfield):
    document = drills.sweep(tv=tv, playfield=playfield)
    below_their_gap_rows = {(x, y % 4) for segment in document["segments"]
                            for x, y, _ in segment["frames"] if y > 0}
    assert len(below_their_gap_rows) == 160 * 4
    verify(link(document), document, emulator=emulator, seed=1)


@pytest.mark.parametrize("rom, tv, segments", [("8k", "pal60", 10), ("16k", "ntsc", 30),
                                               ("32k", "pal", 55)])
def test_motion_plays_from_every_bank(rom, tv, segments):
    document = drills.noise(segments, tv=tv)
    image = link(document)
    assert len(image) == int(rom[:-1]) * 1024
    assert image[-3800:-3700] != b"\xff" * 100, "the last bank should hold motion"
    verify(image, document, emulator="mame")
    verify(image, document, emulator="stella", seed=5, frames=40, **{"from": 60})


@pytest.mark.parametrize("seed, scene", [(1, {}), (2, {"tv": "pal60", "playfield": "mirror"}),
                                         (3, {"tv": "ntsc", "loop": False, "gravity": 700})])
def test_bodies_of_any_height_on_any_path(seed, scene):
    document = drills.jumble(seed, **scene)
    verify(link(document), document, emulator="mame")


def test_a_body_on_the_last_row_shows_after_a_smaller_one_has_left():
    document = drills.stage_set(bodies=2)
    document["sprites"][1]["frames"] = [["#" * 16] + ["." * 16] * 15]
    drills.scripted(document, [{"body": 1, "frames": [[9, 110, 0], [9, 111, 0]]},
                               [[40, y, 0] for y in range(96, 112)]], [0, 2], loop=False)
    verify(link(document), document, emulator="mame")


def test_long_waits_and_a_script_that_spans_banks():
    document = drills.stage_set(rom="8k")
    blip = [[[k, 50, 0]] for k in range(3)]
    drills.scripted(document, blip, [300, 255, 256] + [1] * 1100)
    verify(link(document), document, emulator="mame")


def test_a_loop_shorter_than_its_one_segment():
    document = drills.stage_set()
    drills.scripted(document, [[[3 * y % 160, y, 0] for y in drills.descent(document)]], [26])
    verify(link(document), document, emulator="mame", frames=200)


def test_the_example_plays_through_its_loop_point_and_a_pixel_off_is_caught():
    document = through("shuffle", stage("search", b"", EXAMPLES / "iocaste.json"))
    image = link(document)
    verify(image, document)

    moved = copy.deepcopy(document)
    first = document["script"]["entries"][0]
    pose = moved["segments"][first["segment"]]["frames"][30]
    pose[0] = (pose[0] + 1) % 160
    for emulator in EMULATORS:
        said = verify(image, moved, emulator=emulator, status=1, frames=4,
                      **{"from": first["wait"] + 28})
        assert f"frame {first['wait'] + 30} differs" in said
    verify(link(moved), moved, frames=first["wait"] + 200)
