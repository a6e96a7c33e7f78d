"""quantize keeps each frame near its pose, and its motion honest."""

import functools
import random

import pytest

from support import peg_map, refusal, stage

SCENES = {
    "default": {},
    "plain": {"tolerance": 0.5, "tv": "ntsc", "pegs": peg_map("dense")},
    "sounding": {"sound": True, "pegs": peg_map("dense")},
    "loose": {"tolerance": 2, "edges": "wall", "pegs": peg_map("ledges")},
    "wild": {"gravity": 900, "edges": "wall", "playfield": "mirror", "bodies": [
        {"size": [14, 4], "angles": 256, "restitution": 0.9},
        {"shape": "circle", "size": 6, "restitution": 0.95}], "search": {"seconds": [1, 6]}},
}


@functools.cache
def quantized(name):
    scene = {"pegs": peg_map(), "engine": "fixed", "seed": len(name), **SCENES[name]}
    return stage("quantize", stage("simulate", scene))


def steps(document):
    """For each frame: the exact values, the shown ones (unwrapped to be near), and the sprite."""
    for segment in document["segments"]:
        sprite = document["sprites"][segment["body"]]
        periods = (160, 10 ** 6, len(sprite["frames"]))
        path = document["falls"][segment["fall"]]["path"][segment["first_frame"]:]
        walk = []
        for (x, y, angle), frame in zip(path, segment["frames"]):
            turn = angle / 360 * sprite["angles"] if periods[2] > 1 else 0
            exact = (x - sprite["pivot"][0], y - sprite["pivot"][1], turn)
            shown = [whole + round((value - whole) / period) * period
                     for value, whole, period in zip(exact, frame, periods)]
            walk.append((exact, shown, sprite["frames"][frame[2]]))
        assert len(walk) == len(segment["frames"])
        yield walk


def lit(shown, rows):
    return [(shown[0] + x, shown[1] + y) for y, row in enumerate(rows)
            for x, pixel in enumerate(row) if pixel != "."]


@pytest.mark.parametrize("name", SCENES)
def test_each_pose_is_within_tolerance_and_never_steps_backwards(name):
    document = quantized(name)
    tolerance = document["scene"]["tolerance"] + 1e-9
    for walk in steps(document):
        for exact, shown, _ in walk:
            assert max(abs(a - b) for a, b in zip(exact, shown)) <= tolerance
        for (exact, shown, _), (next_exact, next_shown, _) in zip(walk, walk[1:]):
            for axis in range(3):
                assert (next_shown[axis] - shown[axis]) * (next_exact[axis] - exact[axis]) >= 0


@pytest.mark.parametrize("name", SCENES)
def test_a_segment_runs_from_its_first_visible_frame_to_its_last(name):
    document = quantized(name)
    height = document["field"]["height"]
    for segment, walk in zip(document["segments"], steps(document)):
        for _, shown, rows in (walk[0], walk[-1]):
            assert any(0 <= y < height for _, y in lit(shown, rows))
        path = document["falls"][segment["fall"]]["path"]
        assert all(y < 0 for _, y, _ in path[:segment["first_frame"]])
        assert all(y > height for _, y, _ in path[segment["first_frame"] + len(walk):])
        assert all(0 <= x < 160 for x, _, _ in segment["frames"])


def test_a_loose_tolerance_keeps_bodies_out_of_pegs_and_walls():
    document = quantized("loose")
    pegs = document["scene"]["pegs"]
    for walk in steps(document):
        for _, shown, rows in walk:
            for x, y in lit(shown, rows):
                assert 0 <= x < 160
                if 0 <= y < 112 and pegs[y // 4][x // 4 % 20] == "#":
                    assert not (x % 4 in (1, 2) and y % 4 in (1, 2)), "past the peg's outer pixels"


def test_hits_index_the_segments_frames():
    document = quantized("default")
    for segment, fall in zip(document["segments"], document["falls"]):
        assert segment["hits"] == [[frame - segment["first_frame"], speed]
                                   for frame, speed in fall["hits"]]
        assert len(segment["hits"]) >= 3


def test_a_hit_before_the_body_is_in_view_is_left_out():
    path = [[40, y, 0] for y in (-9, -6, -8, -6, 0, 30, 60, 200)]
    falls = [{"body": 0, "path": path, "hits": [[1, 50], [5, 70]]}]
    [segment] = stage("quantize", dict(quantized("default"), falls=falls))["segments"]
    assert segment["first_frame"] == 4 and segment["hits"] == [[1, 70]]


def test_a_tighter_tolerance_costs_only_bytes():
    documents = [stage("quantize", quantized("default"), "--set", f"tolerance={tolerance}")
                 for tolerance in (0.5, 0.75, 1.5, 4)]
    sizes = [sum(len(segment["packed"]) for segment in each["segments"]) for each in documents]
    assert sizes[0] > sizes[1] > sizes[2]
    assert sizes[3] <= sizes[2] * 1.02, "the fit is a beam search, so it may miss a few bytes"


def test_a_segment_depends_on_its_own_fall_alone():
    document = dict(quantized("default"))
    order = random.Random(1).sample(range(12), 5)
    document["falls"] = [document["falls"][i] for i in order]
    assert [segment["frames"] for segment in stage("quantize", document)["segments"]] == [
        quantized("default")["segments"][i]["frames"] for i in order]


def test_frames_above_the_field_stay_in_the_segment():
    thrown = {"pegs": ["#"], "drops": [{"x": 40, "y": 20, "vy": -250}]}
    [segment] = stage("quantize", stage("simulate", thrown))["segments"]
    assert segment["first_frame"] == 0 and min(y for _, y, _ in segment["frames"]) < -150


def test_a_fall_that_is_never_visible_is_named():
    document = dict(quantized("default"), falls=[{"body": 0, "path": [[9, 300, 0]], "hits": []}])
    assert ".falls[0]: error: the body is never visible" in refusal("quantize", document)
