"""Pixel art as a body: PNGs as editors save them, and how they turn."""

import json
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

from support import refusal, run
from test_rotframes import cropped, lit, sprite_of

KEY = ["###......", "#.#######", "###...#.#", "......#.."]
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def png(samples, kind, depth, interlaced=False, **chunks):
    """Written here, since Pillow has no interlacing and few depths."""
    data = b""
    for x, y, dx, dy in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in samples[y::dy, x::dx]:
            bits = [int(bit) for sample in row.flat for bit in f"{sample:0{depth}b}"]
            data += b"\0" + np.packbits(bits).tobytes() if bits else b""
    header = struct.pack(">IIBBBBB", samples.shape[1], samples.shape[0], depth, kind, 0, 0,
                         interlaced)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(data), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name.encode() + body
        + struct.pack(">I", zlib.crc32(name.encode() + body)) for name, body in chunks.items())


def key_in(ink, paper, margin=2):
    return np.where(np.pad(lit(KEY), margin)[..., None], ink, paper)


SAVED = {
    **{f"grey{depth}": png(key_in([0], [2 ** depth - 1]), GREY, depth)
       for depth in (1, 2, 4, 8, 16)},
    **{f"indexed{depth}": png(key_in([0], [1], 0), INDEXED, depth, PLTE=bytes(6), tRNS=b"\xff\0")
       for depth in (1, 2, 4, 8)},
    "indexed on magenta": png(key_in([1], [0]), INDEXED, 4, PLTE=b"\xff\0\xff\0\0\0"),
    "cropped on magenta": png(key_in([0, 0, 0], [255, 0, 255], 0), RGB, 8),
    "white on black": png(key_in([255] * 3, [0] * 3), RGB, 8),
    "rgb16": png(key_in([65535, 0, 0], [0, 0, 65535]), RGB, 16),
    "colour key": png(key_in([9, 9, 9], [0, 0, 0], 0), RGB, 8, tRNS=bytes(6)),
    "grey alpha": png(key_in([0, 200], [0, 100], 0), GREY_ALPHA, 8),
    "rgba16": png(key_in([0, 0, 0, 65535], [0] * 4), RGBA, 16),
    "opaque rgba": png(key_in([0, 0, 0, 255], [255] * 4), RGBA, 8),
    "interlaced": png(key_in([1, 2, 3, 255], [0] * 4), RGBA, 8, True),
    "interlaced indexed": png(key_in([1], [0]), INDEXED, 1, True, PLTE=b"\xff\xff\xff\0\0\0"),
    "large canvas": png(key_in([0], [1], 30), GREY, 1),
}


def scene_with(folder, picture, **keys):
    (folder / "art.png").write_bytes(picture)
    scene = {"pegs": ["."], "bodies": [{"shape": {"png": "art.png"}}], **keys}
    (folder / "scene.json").write_text(json.dumps(scene))
    return folder / "scene.json"


def rows_of(pixels):
    return ["".join("#" if pixel else "." for pixel in row) for row in pixels]


def count_islands(pixels):
    unseen, islands = set(map(tuple, np.argwhere(pixels))), 0
    while unseen:
        islands, edge = islands + 1, [unseen.pop()]
        for y, x in edge:
            around = {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)} & unseen
            unseen -= around
            edge += around
    return islands


@pytest.mark.parametrize("name", SAVED)
def test_any_kind_of_png_is_inlined(tmp_path, name):
    first = run("rotframes", scene_with(tmp_path, SAVED[name]))
    assert json.loads(first.stdout)["scene"]["bodies"][0]["shape"] == {"pixels": KEY}
    assert first.stderr == ""
    assert run("rotframes", stdin=first.stdout).stdout == first.stdout


def test_a_doubtful_background_gets_a_warning(tmp_path):
    done = run("rotframes", scene_with(tmp_path, png(key_in([0], [1], 0), GREY, 1)))
    assert json.loads(done.stdout)["scene"]["bodies"][0]["shape"] == {"pixels": KEY}
    assert "#ffffff is a guess at the background" in done.stderr


@pytest.mark.parametrize("seed", range(12))
def test_each_quarter_turn_is_exactly_the_art(seed):
    chance = np.random.default_rng(seed)
    art = cropped(chance.random(chance.integers(5, 12, 2)) < 0.6)
    frames = sprite_of({"shape": {"pixels": rows_of(art)}})["frames"]
    for quarter in range(4):
        assert np.array_equal(cropped(lit(frames[16 * quarter])), np.rot90(art, -quarter))


@pytest.mark.parametrize("seed", range(25))
def test_thin_lines_stay_whole_at_every_angle(seed):
    chance, picture = random.Random(seed), Image.new("1", (11, 11))
    ImageDraw.Draw(picture).line([chance.randrange(11) for _ in range(6)], 1)
    art = np.array(picture)
    for frame in sprite_of({"shape": {"pixels": rows_of(art)}})["frames"]:
        assert count_islands(lit(frame)) == 1
        assert 0.5 * art.sum() <= lit(frame).sum() <= 1.6 * art.sum()


def test_dots_and_eyes_survive():
    face = ["#######...#", "#######....", "##.#.##....", "#######....", "#######...#"]
    for frame in sprite_of({"shape": {"pixels": face}})["frames"]:
        pixels = np.pad(lit(frame), 1)
        assert count_islands(pixels) == 3
        assert count_islands(~pixels) >= 2


@pytest.mark.parametrize("art, frames", [
    (KEY, 64), (["##..", ".##.", "..##"], 32), ([".#..", ".###", "###.", "..#."], 16)])
def test_symmetry_is_found_in_art(art, frames):
    assert len(sprite_of({"shape": {"pixels": art}})["frames"]) == frames


def test_lopsided_art_of_the_promised_size_fits():
    art = ["###########"] * 4 + ["####......."] * 6 + ["####......#"]
    assert len(sprite_of({"shape": {"pixels": art}})["frames"]) == 64


def test_a_console_with_colours_keeps_the_arts(tmp_path):
    picture = png(np.array([[[255, 0, 0, 255], [0, 0, 0, 0], [0, 85, 255, 255]]]), RGBA, 8)
    doc = json.loads(run("rotframes", scene_with(tmp_path, picture, target="coco3")).stdout)
    assert doc["sprites"][0]["palette"] == ["#ff0000", "#0055ff"]
    assert "".join(doc["sprites"][0]["frames"][0]).strip(".") == "0.1"


def test_too_many_colours_are_reduced_with_a_warning(tmp_path):
    colors = [[85 * (n % 4), 85 * (n // 4 % 4), 85 * (n // 16), 255] for n in range(25)]
    picture = png(np.pad(np.reshape(colors, (5, 5, 4)), [(1, 1), (1, 1), (0, 0)]), RGBA, 8)
    done = run("rotframes", scene_with(tmp_path, picture, target="coco3"))
    assert "needs 25 of the console's colours; the 16 most used are kept" in done.stderr
    assert len(json.loads(done.stdout)["sprites"][0]["palette"]) == 16


@pytest.mark.parametrize("picture, said", [
    (b"GIF89a" + bytes(20), "art.png: error: not a PNG file"),
    (SAVED["rgb16"][:60], "art.png: error: damaged PNG: the file ends early"),
    (png(np.zeros((1, 1025, 1), int), GREY, 1), "1025x1 pixels, but the limit is 1024"),
    (png(key_in([3], [0]), INDEXED, 2, PLTE=bytes(6)), "index is beyond the palette"),
    (png(np.zeros((4, 4, 4), int), RGBA, 8), "every pixel is transparent"),
    (png(np.zeros((14, 14, 1), int), GREY, 1), "the largest size that fits is 12x12"),
    (png(np.zeros((90, 40, 1), int), GREY, 1), "art of 40x90 pixels leaves its 16x16 cell"),
], ids=range(7))
def test_a_bad_picture_is_explained(tmp_path, picture, said):
    assert said in refusal("rotframes", b"", scene_with(tmp_path, picture))
