"""Hand-written groups through every stage."""

import copy
import io
import json

import pytest
from PIL import Image

from group_checks import (assert_groups_never_touch, assert_launched_whole, finished, launches,
                          shown_contacts, stats)
from support import peg_map, refusal, run, stage

both_engines = pytest.mark.parametrize("engine", ["box2d", "fixed"])

PAIR = [{"name": "left", "group": "pair", "x": 60, "y": -4, "vx": 40},
        {"name": "right", "group": "pair", "x": 100, "y": -4, "vx": -40, "vy": 8, "delay": 3}]
OTHERS = [{"name": "alone", "x": 20, "vx": 5},
          {"name": "slow", "group": "chase", "x": 130, "y": -4},
          {"name": "fast", "group": "chase", "x": 131, "y": -4, "vy": 110, "delay": 24}]
DIAMOND, CROSS = (0xff, 0xe0, 0x40), (0xff, 0x40, 0x40)


def scene(drops, **keys):
    return {"pegs": ["."], "lanes": 2, "engine": "fixed", "drops": drops, "show_seconds": 6, **keys}


@pytest.fixture(scope="module")
def show():
    return finished(scene(PAIR + OTHERS))


@both_engines
def test_both_falls_name_each_other_on_the_same_frame(engine):
    document = stage("simulate", scene(OTHERS[:1] + PAIR, engine=engine))
    (frame, speed, other), = document["falls"][1]["hits"]
    assert other == 2 and document["falls"][2]["hits"] == [[frame - 3, speed, 1]]
    assert speed == pytest.approx(80, abs=2) and "groups" in document["requires"]
    paths = [fall["path"] for fall in document["falls"][1:]]
    assert paths[0][-1][0] < paths[0][frame][0] < paths[1][frame - 3][0] < paths[1][-1][0]


@both_engines
def test_bodies_meet_across_the_edge_of_a_field_that_wraps(engine):
    drops = [{"group": 1, "x": 145, "vx": 40}, {"group": 1, "x": 15, "vx": -40}]
    falls = stage("simulate", scene(drops, engine=engine))["falls"]
    assert [hit[2] for fall in falls for hit in fall["hits"]] == [1, 0]
    assert falls[0]["path"][-1][0] == pytest.approx(160 - falls[1]["path"][-1][0], abs=0.1)


@both_engines
def test_a_drop_in_no_group_ignores_the_others(engine):
    lone = {"x": 80, "vx": 30, "spin": 90}
    keys = {"engine": engine, "pegs": peg_map()}
    alone = stage("simulate", scene([lone], **keys))
    beside = stage("simulate", scene([PAIR[0], lone, PAIR[1]], **keys))["falls"][1]
    assert "groups" not in alone.get("requires", [])
    assert {**beside, "drop": 0} == alone["falls"][0] and beside["hits"]


def test_faults_in_a_group_name_the_bodies():
    inside = [PAIR[0], {**PAIR[1], "x": 63, "delay": 0}]
    assert '"left" starts inside "right"' in refusal("simulate", scene(inside)).replace(
        '"right" starts inside "left"', '"left" starts inside "right"')
    crowd = [{"group": "all", "x": 9, "delay": 40 * i} for i in range(201)]
    assert '"all" has more than 200 drops' in refusal("simulate", scene(crowd))
    assert "has none" in run("simulate", stdin=scene([{"x": 9, "delay": 5}])).stderr


@pytest.mark.parametrize("keys", [{}, {"loop": False}, {"show_frames": 500},
                                  {"show_frames": 500, "loop": False}, {"max_on_screen": 2}])
def test_a_script_launches_groups_whole_and_apart(keys):
    document = finished(scene(PAIR + OTHERS, **keys))
    assert_launched_whole(document)
    assert_groups_never_touch(document, document["script"]["length"] + 150)
    assert stats(document)["max_on_screen"] <= keys.get("max_on_screen", 10)
    run("romlink", stdin=document)


def test_a_cue_pins_a_hit_between_two_bodies():
    cues = [{"drop": "fast", "hit": 1, "frame": 200}, {"drop": "right", "start": 300}]
    document = finished(scene(PAIR + OTHERS, cues=cues))
    assert_launched_whole(document)
    frame, _, other = document["segments"][4]["hits"][0]
    assert other == 3 and {(200 - frame, 4), (300, 1)} <= set(launches(document))


def test_keep_finishes_a_group_that_it_cuts(show):
    cut = next(i for i, (_, segment) in enumerate(launches(show)) if segment == 3) + 1
    again = stage("shuffle", show, "--keep", cut, "--seed", 9)
    assert again["script"]["entries"][:cut] == show["script"]["entries"][:cut]
    assert_launched_whole(again)


def test_romlink_refuses_a_group_that_is_not_whole(show):
    place = next(i for i, (_, segment) in enumerate(launches(show)) if segment == 4)
    late, missing = copy.deepcopy(show), copy.deepcopy(show)
    late["script"]["entries"][place]["wait"] += 1
    del missing["script"]["entries"][place]
    for document in (late, missing):
        del document["script"]["length"]
        assert '"fast" of its group "chase" must start on frame' in refusal("romlink", document)


def test_shuffle_refuses_a_group_that_lacks_a_segment(show):
    document = stage("sepmatrix", {**show, "segments": show["segments"][1:], "script": None,
                                   "separation": None})
    assert '"left" has 0 segments' in refusal("shuffle", document)


def test_stats_count_a_hit_between_bodies_once(show):
    groups_played = sum(segment in (0, 3) for _, segment in launches(show))
    assert all(len(show["segments"][number]["hits"]) == 1 for number in (0, 1, 3, 4))
    figures = stats(show)
    assert figures["body_hits_per_second"] * figures["show_seconds"] \
        == pytest.approx(groups_played, abs=0.01)


@pytest.mark.parametrize("tolerance", [0.75, 4])
def test_shown_bodies_touch_at_any_tolerance(tolerance):
    gaps, deepest = shown_contacts(finished(scene(PAIR + OTHERS, tolerance=tolerance)))
    assert len(gaps) == 2 and max(gaps) <= 1 and deepest <= 2


def colors_of_paths(given):
    done = run("preview", "--view", "paths", "-o", "/dev/stdout", stdin=given)
    picture = Image.open(io.BytesIO(done.stdout)).convert("RGB")
    return {color for _, color in picture.getcolors(1 << 20)}, done.stderr


@pytest.mark.parametrize("keys, names", [
    ({"lanes": 1}, ['"left"', '"right"']),
    ({"drops": PAIR + [{"name": "third", "group": "pair", "x": 10, "y": -4}]}, ['"third"']),
    ({"max_on_screen": 1}, ['"left"', '"right"', "max_on_screen"]),
])
def test_a_group_that_cannot_be_shown_is_refused_but_drawn(keys, names, tmp_path):
    path = tmp_path / "scene.json"
    path.write_text(json.dumps({**scene(PAIR), **keys}))
    said = run("pegfall", "build", path, "-o", tmp_path / "a.bin", status=1).stderr
    assert all(name in said for name in names) and "frame " in said
    colors, _ = colors_of_paths(path.read_text())
    assert DIAMOND in colors and CROSS not in colors


def test_paths_marks_a_drop_that_gets_stuck_and_draws_the_others():
    given = {"pegs": ["", "", "", "", "####"], "drops": [{"x": 8}, {"x": 50}]}
    assert "comes to rest" in refusal("simulate", given)
    colors, said = colors_of_paths(given)
    assert CROSS in colors and "warning: drop 0 comes to rest" in said
    assert len(colors) > len(colors_of_paths({**given, "drops": given["drops"][:1]})[0])


def test_mend_moves_a_member_that_starts_inside_another():
    drops = [PAIR[0], {**PAIR[1], "x": 66, "delay": 0}]
    mended = stage("search", scene(drops), "--mend")
    assert len(stage("simulate", mended)["falls"]) == 2
