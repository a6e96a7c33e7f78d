"""The full kernel shows exactly its document: 40 columns, row backgrounds and shaded bodies."""

import random

import pytest

import drills
from emulators import EMULATORS, link, verify
from support import EXAMPLES, stage

pytestmark = pytest.mark.emulator

GAP = 3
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
