"""Whatever the motion, the loader rebuilds it exactly; and bodies that overlap keep their order."""

import re

import pytest
from coco3_shows import jitter, line, show, texture
from emulators import link, verify
from support import ROOT, refusal, run

emulator = pytest.mark.emulator


@emulator
@pytest.mark.parametrize("reach, angles", [(1, 7), (12, 256)])
def test_motion_that_follows_no_arc_is_exact(reach, angles):
    arrow = {"pixels": ["##..", "####"]}
    document = jitter(3, 90, reach, bodies=[{"shape": arrow, "angles": angles}])
    verify(link(document), document, every_frame=True, frames=95)


@emulator
def test_leaps_and_long_rests_are_exact():
    leaps = [(10 + 140 * (t % 3), 20 + 15 * (t % 7), 0) for t in range(30)]
    document = show([(0, leaps + [(50, 5, 0)] * 600 + line(50, 5, 2.7, -0.1, 20))], [(0, 0)],
                    loop=False, ram="512k", bodies=[{"angles": 1}])
    verify(link(document), document, every_frame=True, frames=660)


def test_parabola_takes_a_few_bytes(tmp_path):
    gravity = 160 / 59.923 ** 2
    flight = [(20 + t * 13 // 10, round(gravity * t * t / 2), t * 3 // 7) for t in range(90)]
    document = show([(0, flight)], [(90, 0)], pegs=["."], tiles={"background": "flat"})
    text = run("romlink", "--map", "-o", tmp_path / "a.ccc", stdin=document).stdout.decode()
    assert int(re.search(r"packed motion +(\d+)", text)[1]) <= 30


def pile(groups, **scene):
    """Bodies that sink into each other; the first to be launched is the last to come into view."""
    paths = [(i % 3, line(100 + 5 * i, -60 + 9 * i, 0, 2 - i / 8, 80 + 9 * (i % 3)))
             for i in range(6)]
    drops = [{"x": 20 + 40 * i, "body": i % 3, "group": group} for i, group in enumerate(groups)]
    document = show(paths, [(70, 0)] + [(0, i) for i in range(1, 6)], drops=drops, **scene)
    for segment in document["segments"]:
        segment["drop"] = segment["fall"]
    return document


@emulator
@pytest.mark.parametrize("tiles", [{}, {"background": texture(8, 8, ["#005555"])}],
                         ids=["repairing", "saving"])
def test_bodies_of_a_group_overlap_with_the_later_launch_on_top(tiles):
    document = pile("aaaaaa", tiles=tiles)
    verify(link(document), document, every_frame=True, frames=260)


def test_bodies_of_two_groups_may_not_overlap():
    assert "overlap" in refusal("romlink", pile("aaabbb"))


def test_no_macro_is_defined_within_a_condition():
    """LWASM reads the conditions in a macro that it skips, and rejects their parameters."""
    sources = sorted((ROOT / "src/romlink/coco3").rglob("*.asm"))
    assert len(sources) > 10
    for source in sources:
        depth = 0
        for operation in re.findall(r"^[^;\s]*[ \t]+(\w+)", source.read_text(), re.M):
            depth += operation.startswith("if") - (operation == "endc")
            assert operation != "macro" or depth == 0, source
