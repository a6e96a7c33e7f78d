"""Peg maps as PNG pictures, and scenery."""

import json

import pytest
from PIL import Image

from emulators import verify
from support import peg_map, refusal, run, stage, through

RED, BLUE, WHITE = (200, 40, 40), (40, 40, 200), (255, 255, 255)
PEGS = {(3, 5): RED, (4, 5): RED, (30, 5): BLUE, (21, 9): BLUE}


def save(folder, size=(40, 28), factor=1, mode="RGB", pegs=PEGS):
    picture = Image.new("RGBA", size, (*WHITE, 0 if mode == "RGBA" else 255))
    for place, color in pegs.items():
        picture.putpixel(place, color)
    picture = picture.resize((size[0] * factor, size[1] * factor), Image.NEAREST)
    (picture.convert("RGB").quantize() if mode == "P" else picture.convert(mode)).save(
        folder / "map.png")
    return {"pegs": str(folder / "map.png")}


def cells(scene):
    return {(x, y) for y, row in enumerate(scene["pegs"]) for x, mark in enumerate(row)
            if mark == "#"}


@pytest.mark.parametrize("target, rows", [("vcs", 28), ("coco3", 25)])
@pytest.mark.parametrize("mode, factor", [("RGB", 1), ("RGBA", 3), ("P", 8)])
def test_a_picture_gives_its_pegs_and_its_rows_colours(tmp_path, target, rows, mode, factor):
    done = run("rotframes", stdin={**save(tmp_path, (40, rows), factor, mode), "target": target})
    scene = json.loads(done.stdout)["scene"]
    assert done.stderr == "" and cells(scene) == set(PEGS)
    assert scene["colors"]["pegs"] == ["#c82828"] * 9 + ["#2828c8"] * (rows - 9)


def test_the_left_half_may_stand_alone_and_rows_may_be_missing(tmp_path):
    half = stage("rotframes", save(tmp_path, (20, 28), 2, pegs={(3, 5): RED}))["scene"]
    assert (half["playfield"], cells(half), len(half["pegs"][0])) == ("repeat", {(3, 5)}, 20)
    assert cells(stage("rotframes", save(tmp_path, (40, 10), 4))["scene"]) == set(PEGS)


def test_the_scenes_colours_win_and_a_black_logo_is_seen(tmp_path):
    given = stage("rotframes", {**save(tmp_path), "colors": {"pegs": "$4A"}})["scene"]
    assert given["colors"]["pegs"] == "$4A"
    black = stage("rotframes", save(tmp_path, pegs={(3, 5): (0, 0, 0)}))["scene"]
    assert set(black["colors"]["pegs"]) == {"#8c8c8c"}


def test_a_wrong_size_is_told_sizes_that_work(tmp_path):
    said = refusal("rotframes", save(tmp_path, (50, 50)))
    assert "the picture is 50x50" in said and "40x28, 80x56 or 160x112, or 20x28" in said


def test_detail_finer_than_a_cell_draws_a_warning(tmp_path):
    assert "finer than a cell of 4x4" in run("rotframes", stdin=save(tmp_path, (160, 112))).stderr


@pytest.mark.parametrize("in_a_part", [False, True])
def test_search_keeps_what_the_picture_decided(tmp_path, in_a_part):
    mirrored = {(x, y): RED for y in (5, 11, 17) for x in (y, 39 - y)}
    scene = {**save(tmp_path, pegs=mirrored), "search": {"count": 1}, "engine": "fixed"}
    scene = {"parts": [scene]} if in_a_part else scene
    assert through("simulate", stage("search", scene)) == through("simulate", scene)


@pytest.mark.emulator
@pytest.mark.parametrize("keys", [{}, {"playfield": "full"}, {"target": "coco3"}],
                         ids=["small", "full", "coco3"])
def test_scenery_is_drawn_and_bodies_pass_in_front_of_it(keys):
    plain = {**keys, "pegs": peg_map(), "drops": [{"x": 31, "spin": 40}], "show_seconds": 0}
    scene = {**plain, "pegs": ["", "+" * 20, "+" * 20, *peg_map()[3:]]}
    document, bare = through("shuffle", scene), through("shuffle", plain)
    assert "scenery" in document["requires"] and document["falls"] == bare["falls"]
    rom = run("romlink", stdin=document).stdout
    assert rom != run("romlink", stdin=bare).stdout
    verify(rom, document, frames=60)


def test_a_picture_stands_for_a_scene_as_a_map_does(tmp_path):
    scene = save(tmp_path, factor=4)
    assert json.loads(run("rotframes", scene["pegs"]).stdout) == stage("rotframes", scene)
