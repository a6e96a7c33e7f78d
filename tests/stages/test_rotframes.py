"""rotframes for boxes, circles and polygons."""

import math
import re

import numpy as np
import pytest

from support import refusal, stage

ELL = [[0, 0], [3, 0], [3, 8], [8, 8], [8, 11], [0, 11]]


def sprite_of(body, **keys):
    return stage("rotframes", {"pegs": ["."], "bodies": [body], **keys})["sprites"][0]


def lit(frame):
    return np.array([[pixel != "." for pixel in row] for row in frame])


def cropped(pixels):
    rows, columns = np.nonzero(pixels)
    return pixels[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


def regular(corners):
    turns = (2 * math.pi * n / corners for n in range(corners))
    return {"polygon": [[round(7 * math.cos(a), 2), round(7 * math.sin(a), 2)] for a in turns]}


def test_the_default_box_is_its_square_at_every_angle():
    sprite = sprite_of({})
    assert (sprite["pivot"], sprite["angles"], len(sprite["frames"])) == ([7.5, 7.5], 64, 16)
    y, x = np.mgrid[-7:9, -7:9]
    for step, frame in enumerate(sprite["frames"]):
        sine, cosine = math.sin(step * math.pi / 32), math.cos(step * math.pi / 32)
        inside = np.maximum(abs(x * cosine + y * sine), abs(y * cosine - x * sine)) < 5.5
        assert (lit(frame) == inside).all()


@pytest.mark.parametrize("width, height", [(14, 3), (10, 4), (1, 15), (2, 1)])
def test_a_box_keeps_its_size_at_a_quarter_turn(width, height):
    frames = sprite_of({"size": [width, height]})["frames"]
    assert cropped(lit(frames[0])).tolist() == [[True] * width] * height
    assert cropped(lit(frames[16])).tolist() == [[True] * height] * width


@pytest.mark.parametrize("points", [ELL, ELL[::-1], ELL + ELL[:1], [[x + 90, y] for x, y in ELL]])
def test_a_polygon_turns_clockwise_about_its_centre_of_mass(points):
    sprite = sprite_of({"shape": {"polygon": points}})
    upright = np.array([[x < 3 or y >= 8 for x in range(8)] for y in range(11)])
    for quarter in range(4):
        assert np.array_equal(cropped(lit(sprite["frames"][16 * quarter])),
                              np.rot90(upright, -quarter))
    for frame in sprite["frames"]:
        centre = np.argwhere(lit(frame)).mean(axis=0)[::-1] + 0.5
        assert np.abs(centre - sprite["pivot"]).max() < 0.65


@pytest.mark.parametrize("body, frames", [
    ({"shape": "circle"}, 1),
    ({"size": [14, 3]}, 32),
    ({"angles": 6}, 3),
    ({"angles": 7}, 7),
    ({"size": 1}, 1),
    ({"shape": {"polygon": ELL}}, 64),
    ({"shape": {"polygon": [[0, 0], [5, 0], [9, 0], [9, 9], [0, 9]]}}, 16),
    ({"shape": regular(6), "angles": 48}, 8),
    ({"shape": regular(6), "angles": 64}, 32),
    ({"shape": regular(5), "angles": 60}, 12),
])
def test_symmetry_is_found(body, frames):
    assert len(sprite_of(body)["frames"]) == frames


@pytest.mark.parametrize("body, largest", [
    ({"size": 13}, 12),
    ({"size": 1000}, 12),
    ({"shape": "circle", "size": 20}, 17),
    ({"size": [20, 3]}, [16.5, 3]),
    ({"shape": {"polygon": ELL}, "size": 40}, 13),
])
def test_a_shape_that_leaves_its_cell_is_told_the_largest_size(body, largest):
    said = refusal("rotframes", {"pegs": ["."], "bodies": [body]})
    assert re.search("largest size that fits is (.*)", said)[1] == str(largest)
    sprite_of({**body, "size": largest})
    larger = [largest[0] + 0.5, largest[1]] if isinstance(largest, list) else largest + 0.5
    refusal("rotframes", {"pegs": ["."], "bodies": [{**body, "size": larger}]})


@pytest.mark.parametrize("body, said", [
    ({"shape": "star"}, 'a shape is "box", "circle", {"polygon"'),
    ({"shape": {"poligon": ELL}}, '"polygon"'),
    ({"shape": {}}, "found no picture"),
    ({"shape": "circle", "size": [3, 4]}, "only a box has a width and a height"),
    ({"size": [3, 0]}, ".bodies[0].size[1]: error"),
    ({"shape": {"polygon": [[0, 0], [1, 1]]}}, ".shape.polygon: error"),
    ({"shape": {"polygon": [[0, 0], [9, 9], [9, 0], [0, 9]]}}, "crosses or touches itself"),
    ({"shape": {"polygon": [[0, 0], [4, 4], [9, 9]]}}, "encloses less than one pixel"),
    ({"shape": {"polygon": [[0, 0], [5, 0], [0, "up"]]}}, ".shape.polygon[2][1]: error"),
    ({"shape": {"polygon": [[0, 0], [14, 0], [14, 0.1], [0, 0.1]]}}, "lights no pixel"),
    ({"shape": {"pixels": ["#x"]}}, ".shape.pixels[0]: error: character 2 is not a pixel"),
    ({"shape": {"pixels": [".."]}}, "every pixel is transparent"),
])
def test_a_bad_shape_is_explained(body, said):
    assert said in refusal("rotframes", {"pegs": ["."], "bodies": [body]})


def test_a_console_with_colours_gets_light_from_the_top_left():
    sprite = sprite_of({"color": "#ff5500", "size": 5}, target="coco3")
    rows = [row.strip(".") for row in sprite["frames"][0] if row.strip(".")]
    assert rows == ["00000", "0###1", "0###1", "0###1", "11111"]
    assert sprite["palette"] == ["#ffaa55", "#aa0000"]


def test_quantize_keeps_a_retouched_sprite_until_its_shape_changes():
    doc = stage("rotframes", stage("simulate", {"pegs": ["."], "drops": [{"x": 50}]}))
    doc["sprites"][0]["frames"][0][7] = "..#####.#####..."
    doc["sprites"][0]["drawn_from"]["size"] = 11.0
    assert stage("quantize", doc)["sprites"] == doc["sprites"]
    assert stage("rotframes", doc)["sprites"] == [sprite_of({})]
    doc["scene"]["bodies"][0]["size"] = 9
    assert stage("quantize", doc)["sprites"] == [sprite_of({"size": 9})]
