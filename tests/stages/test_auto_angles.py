"""Art fits the 2600's cartridges: bodies that set no angles get the most that have room."""

import json
import random

import pytest

from support import refusal, run, stage, through

PEGS = ["." * 20] * 9 + ["..#......#......#..."]
INVADER = ["..#.....#..", "...#...#...", "..#######..", ".##.###.##.", "###########",
           "#.#######.#", "#.#.....#.#", "...##.##..."]
HEART = [".##...##.", "####.####", "#########", "#########", ".#######.", "..#####..",
         "...###...", "....#...."]


def icon(seed):
    """12 by 12 with all four corners lit: the most rows at each angle, and none alike."""
    rng = random.Random(seed)
    return ["##" + "".join(rng.choice("##.") for _ in range(8)) + "##" for _ in range(12)]


def build(icons, **keys):
    """Returns each body's angles and the first stage's warnings, once the show has linked."""
    done = run("simulate", stdin={
        "pegs": PEGS, "engine": "fixed", "show_seconds": 8,
        "bodies": [{"shape": {"pixels": pixels}} for pixels in icons],
        "drops": [{"x": 20, "body": body} for body in range(len(icons))], **keys})
    document = json.loads(done.stdout)
    for name in ("quantize", "sepmatrix", "shuffle"):
        document = stage(name, document)
    run("romlink", stdin=document)
    return [body["angles"] for body in document["scene"]["bodies"]], done.stderr


def test_two_small_icons_keep_all_their_angles():
    assert build([INVADER, HEART]) == ([64, 64], "")


@pytest.mark.parametrize("keys, least", [({}, 24), ({"rom": "4k"}, 16),
                                         ({"colors": {"background": ["$02", "$04"]}}, 8)])
def test_three_large_icons_get_fewer_with_a_warning(keys, least):
    angles, warnings = build([icon(seed) for seed in range(3)], **keys)
    assert least <= angles[0] < 64 and len(set(angles)) == 1
    assert f"get {angles[0]} and not 64" in warnings


def test_a_title_that_shows_no_body_gets_no_warning():
    title = {"pegs": PEGS, "search": {"count": 0},
             "bodies": [{"shape": {"pixels": icon(seed)}} for seed in range(3)]}
    assert run("simulate", stdin=title).stderr == ""


def test_angles_that_are_set_stay():
    bodies = [{"shape": {"pixels": icon(1)}, "angles": 64}, {"shape": {"pixels": icon(2)}}]
    scene = json.loads(run("rotframes", stdin={"pegs": PEGS, "bodies": bodies}).stdout)["scene"]
    assert scene["bodies"][0]["angles"] == 64 > scene["bodies"][1]["angles"]


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("background", ["$70", ["$70", "$72", "$74"]])
def test_they_leave_room_for_the_effects(count, background):
    effects = [{"fade": "in", "frame": 0, "frames": 30}, {"flash": "hit"},
               {"cycle": "pegs", "every": 4}, {"colors": {"pegs": ["$2E", "$2A"]}, "frame": 100}]
    angles, _ = build([icon(1)] * (2 if background == "$70" else 1), effects=effects[:count],
                      colors={"background": background, "pegs": ["$4E", "$8A"]})
    assert 4 <= angles[0] < 64


GRADIENT = {"background": ["$70", "$72", "$74"], "pegs": ["$4E", "$8A", "$2A"]}
FADE, FLASH = {"fade": "in"}, {"flash": "hit"}
LIVELY = [FADE, FLASH, {"cycle": "pegs", "every": 4}, {"flash": "beat"}, {"fade": "out"}]


def build_bodies(bodies, **keys):
    """Returns the first body's angles. Each body is launched in each of the default colours."""
    scene = {"pegs": PEGS, "engine": "fixed", "show_seconds": 20, "sync": {"frames": 24},
             "search": {"count": 0}, "bodies": bodies, "rom": "8k",
             "drops": [{"x": 110, "body": body} for body in range(len(bodies))], **keys}
    document = through("shuffle", scene)
    run("romlink", stdin=document)
    return document.get("parts", [document])[0]["scene"]["bodies"][0]["angles"]


@pytest.mark.parametrize("keys", [{"effects": [FADE]}, {"effects": [FADE, FLASH], "tv": "ntsc"},
                                  {"parts": [{}]}], ids=["fade", "flash", "part"])
def test_a_lit_box_that_fades_keeps_all_its_angles_in_8k(keys):
    assert build_bodies([{"shading": True}], colors=GRADIENT, **keys) == 64


def random_icon(rng, side):
    """Its corners may be clear, so icons differ in height as they turn."""
    cut = rng.randrange(side // 3)
    return ["".join(rng.choice("##.") if min(x, side - 1 - x) + min(y, side - 1 - y) >= cut else "."
                    for x in range(side)) for y in range(side)]


@pytest.mark.parametrize("keys", [{}, {"effects": LIVELY, "sound": True, "tv": "ntsc"},
                                  {"parts": [{}, {"effects": [FLASH]}], "rom": "auto"}],
                         ids=["plain", "effects", "parts"])
@pytest.mark.parametrize("lanes, side", [(1, 12), (2, 6)])
@pytest.mark.parametrize("shading", [False, True])
def test_any_three_icons_build_on_every_kernel(shading, lanes, side, keys):
    rng = random.Random(repr((shading, lanes, keys)))
    bodies = [{"shape": {"pixels": random_icon(rng, side)}, "shading": shading} for _ in range(3)]
    angles = build_bodies(bodies, lanes=lanes, **{"colors": GRADIENT} if shading else {}, **keys)
    assert angles >= (16 if not shading else 8 if not keys else 1)


def test_art_that_leaves_its_cell_as_it_turns_is_refused_rather_than_given_fewer_angles():
    assert "cell" in refusal("rotframes", {"pegs": PEGS,
                                           "bodies": [{"shape": {"pixels": ["#" * 16] * 16}}]})
