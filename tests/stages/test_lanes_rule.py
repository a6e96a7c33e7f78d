"""The key "lanes", the separation rule that it brings, and groups that a kernel cannot show."""

import itertools
import random

import pytest

import lane_drills
from support import refusal, run, stage, through
from synthetic import bouncing_frames, lit_pixels

FLOOR = ["." * 20] * 28


def test_two_lanes_bring_a_small_ball_and_a_search_for_groups():
    document = stage("rotframes", {"pegs": FLOOR, "lanes": 2})
    scene, [sprite] = document["scene"], document["sprites"]
    assert (scene["bodies"][0]["shape"], scene["bodies"][0]["size"]) == ("circle", 7)
    assert scene["search"]["group"] == [2, 3] and "lanes" in document["requires"]
    [rows] = sprite["frames"]
    assert len(rows) == 8
    assert sum("#" in row for row in rows) == max(r.count("#") for r in rows) == 7


def test_one_lane_is_the_default():
    assert stage("rotframes", {"pegs": FLOOR, "lanes": 1}) == stage("rotframes", {"pegs": FLOOR})


def test_a_box_of_the_default_size_turns_in_the_small_cell():
    document = stage("rotframes", {"pegs": FLOOR, "lanes": 2, "bodies": [{"shape": "box"}]})
    assert len(document["sprites"][0]["frames"]) > 1


@pytest.mark.parametrize("scene, said", [
    ({"lanes": 3}, "from 1 to 2"),
    ({"target": "coco3"}, "lanes"),
    ({"pegs": ["#" + "." * 29 + "#" + "." * 9]}, "cannot be combined with a full playfield"),
    ({"playfield": "mirror", "bodies": [{"shading": True}],
      "colors": {"background": ["$02", "$04"]}},
     "cannot be combined with a list of backgrounds")])
def test_the_first_stage_refuses_what_two_lanes_cannot_do(scene, said):
    assert said in refusal("simulate", {"pegs": FLOOR, "lanes": 2, **scene})


def least_safe_delay(document, leader, follower):
    """By brute force. Drops that are in no group take the lanes in turn."""
    a, b = (document["segments"][i] for i in (leader, follower))
    if leader % 2 == follower % 2:
        late = [t - u for t, (_, y, _) in enumerate(a["frames"])
                for u, (_, above, _) in enumerate(b["frames"]) if above + 8 + 4 > y]
        return max(1, len(a["frames"]) - len(b["frames"]), 1 + max(late))
    near = [{((x + i) % 160, y + j) for x, y in pixels for i in (-1, 0, 1) for j in (-1, 0, 1)}
            for pixels in lit_pixels(document, a)]
    return max([0] + [1 + t - u for u, pixels in enumerate(lit_pixels(document, b))
                      for t, ring in enumerate(near) if not ring.isdisjoint(pixels)])


def test_one_lane_keeps_its_rows_and_two_lanes_never_touch():
    rng = random.Random(3)
    document = lane_drills.stage_set(drops=[{"x": 0}] * 6)
    document["segments"] = [{"fall": i, "body": 0, "frames": [
        [x % 40, y, a] for x, y, a in bouncing_frames(rng, 160, 112, 0.03)]} for i in range(6)]
    separation = stage("sepmatrix", document)["separation"]
    assert (separation["rule"], separation["gap"]) == ("lanes", 4)
    for a, b in itertools.product(range(6), repeat=2):
        assert separation["matrix"][a][b] == least_safe_delay(document, a, b)
    assert any(separation["matrix"][a][b] > 0 for a in (0, 2, 4) for b in (1, 3, 5))


def abreast(count, **scene):
    return through("quantize", {"pegs": FLOOR, **scene, "drops": [
        {"name": name, "x": 30 + 30 * i, "group": "g"} for i, name in enumerate("abc"[:count])]})


def test_two_of_a_group_may_share_their_rows():
    document = stage("shuffle", stage("sepmatrix", abreast(2, lanes=2)), "--set", "show_seconds=0")
    assert 0 in [entry["wait"] for entry in document["script"]["entries"]]
    run("romlink", stdin=document)


@pytest.mark.parametrize("count, lanes, said", [
    (3, 2, '"a", "b" and "c" need 3 lanes'), (2, 1, '"a" and "b" need 2 lanes')])
def test_a_group_that_needs_another_lane_is_refused_but_drawn(count, lanes, said, tmp_path):
    document = abreast(count, lanes=lanes)
    frame = document["segments"][0]["first_frame"]
    assert f"by frame {frame} of their group, {said}" in refusal("sepmatrix", document)
    run("preview", "--view", "paths", "-o", tmp_path / "paths.png", stdin=document)


def test_shuffle_launches_no_more_bodies_than_the_ram_holds():
    """The bodies that turn are too many for the default "max_on_screen"."""
    document = lane_drills.stage_set(drops=[{"x": 0}] * 2, show_seconds=10)
    document["segments"] = [{"fall": i, "body": 0, "frames": [[40 * i, y, 0] for y in range(112)]}
                            for i in range(2)]
    script = stage("shuffle", stage("sepmatrix", document))["script"]
    starts = list(itertools.accumulate(entry["wait"] for entry in script["entries"]))
    assert max(sum(start <= other < start + 112 for other in starts) for start in starts) == 8
