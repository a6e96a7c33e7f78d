"""The keys that choose the 2600's full kernel, and art that brings its own colours."""

import json
import struct

import pytest

from support import refusal, run, stage

HALF = ["." * 20] * 9 + ["..#......#......#..."]
DROPS = [{"x": 20}, {"x": 52}]
FLAG = {"pixels": ["0000"] * 2 + ["1221"] * 2 + ["1111"] * 4,
        "palette": ["#ff0000", "#0000ff", "#000000"]}


def scene_of(**keys):
    return stage("rotframes", {"pegs": HALF, **keys})["scene"]


def show(last="shuffle", **keys):
    document = {"pegs": HALF, "drops": DROPS, "engine": "fixed", "show_seconds": 5, **keys}
    stages = ["simulate", "quantize", "sepmatrix", "shuffle"]
    for name in stages[:stages.index(last) + 1]:
        document = stage(name, document)
    return document


@pytest.mark.parametrize("right, playfield, columns", [
    ("#" + "." * 19, "repeat", 20), ("." * 19 + "#", "mirror", 20), ("..#" + "." * 17, "full", 40)])
def test_a_whole_map_sets_the_playfield_that_it_needs(right, playfield, columns):
    scene = scene_of(pegs=["#" + "." * 19 + right])
    assert (scene["playfield"], len(scene["pegs"][0])) == (playfield, columns)


def test_one_row_that_is_too_long_gets_a_warning():
    done = run("rotframes", stdin={"pegs": HALF + ["." * 20 + "#"]})
    assert "only this row has more than 20 columns" in done.stderr


@pytest.mark.parametrize("keys, kernel, gap", [
    ({}, "small", 1), ({"colors": {"background": ["$02"]}}, "small", 1),
    ({"bodies": [{"shading": False}]}, "small", 1), ({"playfield": "full"}, "full", 3),
    ({"colors": {"background": ["$02", "$04"]}}, "full", 3),
    ({"bodies": [{"shading": True}]}, "full", 3)])
def test_the_keys_choose_the_kernel_and_the_map_names_it(keys, kernel, gap):
    document = show(**keys)
    assert document["separation"]["gap"] == gap
    assert ("full_kernel" in document.get("requires", [])) == (kernel == "full")
    assert f"{kernel} kernel" in run("romlink", "--map", stdin=document).stderr


def test_a_key_that_changes_the_kernel_after_sepmatrix_is_noticed():
    document = show("sepmatrix")
    assert "too late to change the kernel" in refusal(
        "shuffle", document, "--set", 'colors.background=["$02","$04"]')
    document["scene"]["bodies"][0]["shading"] = True
    assert "the kernel changed after sepmatrix" in run("shuffle", stdin=document).stderr


def test_other_colours_may_still_change_at_the_last_stage():
    document = show(bodies=[{"shading": True}])
    document["scene"]["bodies"][0]["shading"] = ["$1E", "$44"]
    assert run("romlink", "--set", 'colors.background=["$02","$04"]', stdin=document).stderr == ""


def shades(folder, **body):
    """For each frame, the colours of its lit rows."""
    document = show(bodies=[body])
    run("romlink", "--export-data", folder, stdin=document)
    codes = struct.iter_unpack("16B", (folder / "pf-shades.bin").read_bytes())
    return [[code for code, row in zip(rows, frame) if "#" in row]
            for rows, frame in zip(codes, document["sprites"][0]["frames"])]


def test_a_list_runs_from_the_top_row_to_the_bottom_one_at_every_angle(tmp_path):
    frames = shades(tmp_path, shading=["$1E", "$48", "$84"])
    assert frames[0] == [0x1E] * 4 + [0x48] * 3 + [0x84] * 4
    assert {len(rows) for rows in frames} == {11, 13, 15}
    assert {(rows[0], rows[-1]) for rows in frames} == {(0x1E, 0x84)}


@pytest.mark.parametrize("color, top", [("$48", 0x4C), ("$4E", 0x4E), ("$42", 0x46)])
def test_light_stays_above_and_keeps_the_hue(color, top, tmp_path):
    for rows in shades(tmp_path, shading=True, color=color):
        assert rows == sorted(rows, reverse=True) and top == rows[0] > rows[-1] > 0x40


def test_too_many_shades_are_refused():
    colors = [f"${hue:X}{level}" for hue in range(1, 14) for level in "4A"]
    document = show(bodies=[{"shading": True, "color": colors}], show_seconds=90)
    assert "shades take more than" in refusal("romlink", document)


def test_art_takes_the_main_colour_of_each_row_but_not_its_black():
    [body] = scene_of(bodies=[{"shape": FLAG}])["bodies"]
    assert (body["color"], body["shading"]) == ("#0000ff", ["#ff0000"] * 2 + ["#0000ff"] * 6)


@pytest.mark.parametrize("body, scene, color", [
    ({"shape": FLAG, "color": "$1E"}, {}, "$1E"),
    ({"shape": FLAG, "shading": False}, {}, "#0000ff"),
    ({"shape": FLAG | {"pixels": ["0000"] * 4}}, {}, "#ff0000"),
    ({"shape": FLAG}, {"rom": "4k"}, "#0000ff")])
def test_art_of_one_colour_keeps_the_small_kernel(body, scene, color):
    document = json.loads(run("rotframes", stdin={"pegs": HALF, "bodies": [body], **scene}).stdout)
    assert document["scene"]["bodies"][0]["color"] == color and "requires" not in document


@pytest.mark.parametrize("factor, side", [(2, 10), (3, 5), (4, 5), (25, 5)])
def test_enlarged_art_is_taken_at_its_true_size_unless_it_fits_as_it_is(factor, side):
    rows = ["#...#", "#####", ".#.#.", "#####", "#..##"]
    enlarged = ["".join(pixel * factor for pixel in row) for row in rows for _ in range(factor)]
    pixels = scene_of(bodies=[{"shape": {"pixels": enlarged}}])["bodies"][0]["shape"]["pixels"]
    assert pixels == (rows if side == 5 else enlarged)
