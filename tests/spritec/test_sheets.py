"""spritec for an engine: sprite sheets, hotspots, the table of routines, and object files."""

import json
import re

import numpy as np
import pytest
from PIL import Image

import m6809
from sprites import compiled
from support import run

KEY, RED, BLUE = (255, 0, 255), (250, 0, 0), (0, 0, 160)
QUICK = ("--effort", 1, "--palette", "#000,#f00,#00a")


@pytest.fixture
def sheet(tmp_path):
    """Three cells of 4x2 across and two down, in RGB. Cells 0, 2 and 4 have a pixel."""
    pixels = np.full((4, 12, 3), KEY, np.uint8)
    pixels[0, 1], pixels[1, 11], pixels[3, 4] = RED, BLUE, RED
    Image.fromarray(pixels, "RGB").save(tmp_path / "ships.png")
    return tmp_path / "ships.png"


def described(sheet, **keys):
    path = sheet.with_name("sheet.json")
    path.write_text(json.dumps({"png": sheet.name, "transparent": "#f0f", **keys}))
    return path


def pictures(*args):
    """{name: its rows}, from the source's comments."""
    source = run("spritec", *QUICK, *args).stdout.decode()
    return {name: re.findall(r"([.0-9A-F]+)\n", rows) for name, rows in
            re.findall(r"^; (\w+): \d+x\d+ pixels.*\n;\n((?:;.*\n)+)", source, re.M)}


def test_a_grid_gives_each_cell_that_is_not_empty(sheet):
    assert pictures(sheet, "--grid", "4x2", "--transparent", "#ff00ff") == {
        "ships_0": [".1..", "...."], "ships_2": ["....", "...2"], "ships_4": ["....", "1..."]}


def test_a_sheets_file_names_cells_and_rectangles_and_their_hotspots(sheet):
    path = described(sheet, grid=[4, 2], hotspot="centre", sprites=[
        {"name": "ship"}, {"name": "big shot", "cell": 4, "hotspot": [0, 1]},
        {"name": "dot", "at": [10, 1], "size": [2, 1]}])
    assert pictures(path) == {"ship": [".1..", "...."], "big_shot": ["....", "1..."], "dot": [".2"]}
    assert [sprite["hotspot"] for sprite in compiled(path, *QUICK)] == [[2, 1], [0, 1], [1, 0]]


def test_an_index_as_the_key_of_an_rgb_file_draws_a_warning(sheet):
    assert "not indexed, so the transparent index 0" in run(
        "spritec", sheet, *QUICK, "--transparent", 0).stderr


def test_a_key_that_no_pixel_has_draws_a_warning_whose_colour_works(sheet):
    said = run("spritec", sheet, *QUICK, "--transparent", "#ff00fe").stderr
    key = re.search(r'no pixel has .* the top left one is "(.*)"', said)[1]
    assert key == "#ff00ff" and run("spritec", sheet, *QUICK, "--transparent", key).stderr == ""


def test_a_listed_sprite_that_is_empty_draws_a_warning(sheet):
    path = described(sheet, grid=[4, 2], sprites=[{"name": "ship"}, {"name": "rock"}])
    assert '.sprites[1]: warning: "rock", of 4x2 at (4, 0), is all transparent' in run(
        "spritec", path, *QUICK).stderr


@pytest.mark.parametrize("keys, said", [
    ({"grid": [5, 2]}, "12x4 pixels are no whole number of 5x2 cells"),
    ({"gird": [4, 2]}, 'sheet.json: .gird: error: unknown key "gird"'),
    ({"sprites": [{"name": "a", "at": [11, 0], "size": [2, 2]}]}, "leaves the picture's 12x4"),
    ({"sprites": [{"name": "a"}]}, 'give it "at" and "size", or give the sheet a "grid"'),
    ({"grid": [4, 2], "sprites": [{"name": "a", "cell": 6}]}, "leaves the picture"),
    ({"grid": [4, 2], "hotspot": [4, 0]}, "the hotspot (4, 0) lies outside"),
    ({"grid": [4, 2], "sprites": [{"name": "a"}, {"name": "a"}]}, "two of its sprites' labels"),
])
def test_a_wrong_sheet_is_refused(sheet, keys, said):
    done = run("spritec", described(sheet, **keys), *QUICK, status=1)
    assert said in done.stderr and done.stdout == b""


@pytest.mark.parametrize("align", ["pixel", "byte"])
def test_the_table_points_at_each_sprites_routines(sheet, align):
    args = (described(sheet, grid=[4, 2]), *QUICK, "--erase", "buffer", "--align", align)
    source = run("spritec", *args, "--table", "fleet").stdout.decode()
    program = m6809.assemble(" org $1000\n" + source)
    memory = m6809.image(program, 0)
    table = np.frombuffer(memory, ">u2", offset=program.symbols["fleet"]).reshape(-1, 4)
    for sprite, (*addresses, size) in zip(compiled(*args), table, strict=True):
        *draws, erase = (bytes.fromhex(routine["code"]) for routine in sprite["routines"])
        for address, code in zip(addresses, (draws[0], draws[-1], erase)):
            assert memory[address:].startswith(code)
        assert size == sprite["buffer_bytes"]


def test_an_object_has_everything_in_a_section_and_exports_every_label(sheet):
    args = (described(sheet, grid=[4, 2]), *QUICK, "--erase", "buffer")
    source = run("spritec", *args, "--object").stdout.decode()
    section = re.compile(r"^ +section (\w+)\n(.*?)^ +endsection\n", re.M | re.S)
    assert not re.search(r"^[^;\n]", section.sub("", source), re.M)
    for name, body in section.findall(source):
        assert re.findall(r"export (\w+)", body) == re.findall(r"^\w+", body, re.M)
        assert (name == "_constants") == (" equ " in body)
    bare = re.sub(r"^ +(section|endsection|export).*\n", "", source, flags=re.M)
    assert bare.split() == run("spritec", *args).stdout.decode().split()
