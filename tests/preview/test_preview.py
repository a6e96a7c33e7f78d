"""preview's pictures, decoded and checked pixel by pixel, and its figures."""

import copy
import functools
import io
import json

import numpy
import pytest
from PIL import Image, ImageSequence

import drills
from emulators import link, verify
from support import peg_map, refusal, run, stage, through

BLACK, PANEL, PEG, WHITE = (11, 11, 11), (0x20, 0x24, 0x2E), (0x56, 0x60, 0x78), (255, 255, 255)
SCENE = {"pegs": peg_map(), "search": {"count": 4}, "show_seconds": 8}
HOOK = ["###" + "." * 13, "#" + "." * 15] + ["." * 16] * 14


@functools.cache
def built(last="shuffle", seed=1):
    """Shared between tests: copy it before a change."""
    return through(last, {**SCENE, "seed": seed})


def hooks(tv="pal", **scene):
    """A hook enters at the top, moves right over a peg and across the edge, and leaves below."""
    frames = [[150 + 2 * i - 160 * (i > 4), 3 * i - 1, 0] for i in range(39)]
    return {
        "format": "pegfall/1",
        "scene": {"tv": tv, "pegs": ["", "", "", "", "#"],
                  "colors": {"background": "$00", "pegs": "$0E"}, **scene},
        "sprites": [{"pivot": [1, 1], "angles": 64, "frames": [HOOK]}],
        "segments": [{"fall": 0, "body": 0, "first_frame": 0, "frames": frames}],
        "script": {"entries": [{"wait": 10, "segment": 0, "color": "$44"},
                               {"wait": 50, "segment": 0, "color": "$B8"}]},
    }


def image(document, *args):
    return Image.open(io.BytesIO(run("preview", *args, stdin=document).stdout))


def pixels(picture):
    return numpy.array(picture.convert("RGB"))


def view(document, name, *args):
    return pixels(image(document, "--view", name, *args))


def frame(document, number):
    return view(document, "frame", "--from", number, "--scale", 1)


def where(picture, color):
    rows, columns = numpy.nonzero((picture == color).all(axis=2))
    return set(zip(columns.tolist(), rows.tolist()))


def bodies(picture):
    """The pixels that are not grey."""
    return where((picture.max(axis=2) != picture.min(axis=2))[:, :, None], True)


def film(document, *args):
    gif = image(document, *args)
    assert gif.format == "GIF" and gif.info["loop"] == 0
    return zip(*((pixels(each), each.info["duration"]) for each in ImageSequence.Iterator(gif)))


def stats(document, *args):
    return stage("preview", document, "--stats", "--json", *args)


@pytest.mark.parametrize("number, lit", [
    (9, set()),
    (10, {(150, 0)}),  # its top row is above the field
    (14, {(158, 11), (159, 11), (0, 11), (158, 12)}),
    (16, {(2, 17), (3, 17), (4, 17), (2, 18)}),  # over a peg
    (48, set()),
    (74, {(158, 11), (159, 11), (0, 11), (158, 12), (18, 41), (19, 41), (20, 41), (18, 42)})])
def test_a_frame_has_each_body_where_the_document_says(number, lit):
    picture = frame(hooks(), number)
    assert picture.shape == (112, 160, 3) and bodies(picture) == lit
    pegs = {(x + half, y) for x in range(4) for y in range(16, 20) for half in (0, 80)}
    assert where(picture, picture[19, 80]) == pegs - lit
    assert len(where(picture, BLACK)) == 160 * 112 - len(pegs | lit)


def test_colours_are_the_tv_standards_own():
    red, green, blue = frame(hooks("ntsc"), 10)[0, 150].tolist()  # $44 is red there, orange on PAL
    assert red > 2 * max(green, blue)
    pal, pal60 = (frame(hooks(tv), 10)[0, 150].tolist() for tv in ("pal", "pal60"))
    assert pal == pal60 != [red, green, blue]


@pytest.mark.parametrize("tv, scale, size", [
    ("pal", 1, (160, 112)), ("pal", 6, (960, 672)), ("ntsc", 1, (160, 96)),
    ("ntsc", 6, (960, 672))])
def test_pixels_have_the_tv_standards_shape(tv, scale, size):
    small = frame(hooks(tv), 16)
    large = small.repeat(size[1] // len(small), axis=0).repeat(scale, axis=1)
    assert large.shape[1::-1] == size
    assert (view(hooks(tv), "frame", "--from", 16, "--scale", scale) == large).all()
    (_, second), _ = film(hooks(tv), "--from", 15, "--frames", 2, "--scale", scale)
    assert (second == large).all()


def test_a_pal_gif_has_every_frame_and_keeps_time():
    pictures, delays = film(hooks(), "--frames", 1000, "--scale", 1)
    assert len(pictures) == 1000 and set(delays) == {20, 30}
    assert sum(delays) == pytest.approx(1e6 / 49.861, abs=5)
    for number in (0, 14, 99, 100, 101, 999):  # the 100th starts another worker's share
        assert (pictures[number] == frame(hooks(), number)).all()


def test_a_60_hz_gif_drops_frames_evenly_and_keeps_time():
    pictures, delays = film(hooks("ntsc"), "--scale", 1)
    assert delays == (20,) * 50
    rows = [min(y for _, y in bodies(picture)) for picture in pictures[10:20]]
    assert [(row + 1) // 3 + 10 for row in rows] == [12, 13, 14, 16, 17, 18, 19, 20, 22, 23]


def test_a_seamless_gif_starts_among_the_bodies_of_the_pass_before():
    pictures, _ = film(hooks(), "--seamless", "--scale", 1)
    assert len(pictures) == 60 and not bodies(frame(hooks(), 5))
    assert bodies(pictures[5]) == {(0, 14), (1, 14), (2, 14), (0, 15)}


def test_a_gif_does_not_depend_on_the_number_of_cores():
    one, three = (run("preview", "--frames", 350, "--jobs", jobs, stdin=hooks()) for jobs in (1, 3))
    assert one.stdout == three.stdout


@pytest.mark.emulator
def test_a_gif_frame_equals_the_emulators(tmp_path):
    verify(link(built()), built(), frames=151, snapshot=tmp_path / "mame.png")
    field = pixels(Image.open(tmp_path / "mame.png"))[16:16 + 224]
    pictures, _ = film(built(), "--frames", 151, "--scale", 2)
    assert len(bodies(field)) > 200
    assert (pictures[150] == field.repeat(2, axis=1)).all()


def straight_falls(count):
    """Straight down, each with one hit, at x = 10, 30, 50..."""
    falls = [{"body": 0, "path": [[(10 + 20 * i) % 160, y, 0] for y in range(-10, 130, 10)],
              "hits": [[6, 20]]} for i in range(count)]
    return {"format": "pegfall/1", "scene": {"pegs": ["", "", "", "", "#"]}, "falls": falls}


def test_paths_shows_pegs_trails_hits_and_numbers():
    field = view(straight_falls(2), "paths", "--scale", 6)[70:70 + 672, 16:16 + 960]
    assert where(field, PEG) == {(x + half, y) for x in range(24) for y in range(96, 120)
                                 for half in (0, 480)}
    first, second = field[600, 60], field[600, 180]
    assert len({PANEL, tuple(first), tuple(second)}) == 3
    assert where(field[400:], first) == {(x, y) for x in (59, 60) for y in range(272)}
    assert where(field, WHITE) == {(x + dx, 300 + dy) for x in (60, 180)
                                   for dx in range(-3, 3) for dy in range(-3, 3)}
    zero, one = ((field[:18, x - 8:x + 8] == field[0, x - 8]).all(axis=2) for x in (60, 180))
    assert 0.5 < zero.mean() < 0.9 and 0.5 < one.mean() < 0.9 and (zero != one).any()


def test_paths_gives_each_of_many_falls_a_picture_of_its_own():
    picture = view(straight_falls(300), "paths")
    assert len(where(picture[-34 * 142 - 16:], WHITE)) == 300 * 3 * 3


def test_sprites_shows_each_frame():
    document = hooks(bodies=[{"color": "$44"}])
    document["sprites"][0]["frames"].append([row[::-1] for row in HOOK])
    lit = where(view(document, "sprites", "--scale", 1), frame(document, 10)[0, 150])
    assert lit == {(16 + x, 94 + y) for x, y in [(0, 0), (1, 0), (2, 0), (0, 1),
                                                 (85, 0), (86, 0), (87, 0), (87, 1)]}


def test_matrix_is_lighter_where_the_wait_is_longer():
    document = hooks()
    document["segments"] *= 2
    document["separation"] = {"rule": "rows", "gap": 1, "matrix": [[10, 40], [20, 30]]}
    light = view(document, "matrix").astype(int).sum(axis=2)
    (a, b), (c, d) = light[94:94 + 112:56, 76:76 + 112:56]
    assert a < c < d < b


@pytest.mark.parametrize("age, misses", [(12, 0), (17, 1)])
def test_timeline_marks_a_miss_of_the_launch_on_the_loop_point(age, misses):
    """That body is not in the first pass, which is all that the picture shows."""
    document = drills.scripted(drills.stage_set(sync={"frames": 12}), [
        {"frames": [[40, y, 0] for y in range(30)], "hits": [[age, 60]]}], [120])
    assert len(where(view(document, "timeline"), (0xFF, 0x40, 0x40))) == 8 * 8 * misses


def test_timeline_shows_the_rows_of_each_launch():
    strip = view(hooks(), "timeline")[94:94 + 112, 100:100 + 120]

    def rows(number):
        return numpy.nonzero(strip[:, 2 * number + 1].any(axis=1))[0].tolist()

    assert [rows(number) for number in (9, 10, 14, 47, 48)] == [[], [0], [11, 12], [110, 111], []]


@pytest.mark.parametrize("last, name", [
    ("simulate", "paths"), ("quantize", "paths"), ("sepmatrix", "matrix")])
def test_without_a_view_it_shows_the_most_that_a_document_holds(last, name):
    assert (pixels(image(built(last))) == view(built(last), name)).all()


def test_the_extension_picks_the_format_and_a_still_is_of_a_full_screen(tmp_path):
    for name, kind in (("a.GIF", "GIF"), ("a.png", "PNG")):
        run("preview", "-o", tmp_path / name, "--scale", 1, stdin=hooks())
        assert Image.open(tmp_path / name).format == kind
    assert (pixels(Image.open(tmp_path / "a.png")) == frame(hooks(), 71)).all()


@pytest.mark.parametrize("args", [("--view", "sprites"), ("--view", "matrix"), ("--json",),
                                  ("--frames", 50)])
def test_a_scene_is_built_as_the_pipe_would(args):
    assert run("preview", *args, stdin=SCENE).stdout == run("preview", *args, stdin=built()).stdout


@pytest.mark.parametrize("last, name, words", [
    ("simulate", "sprites", "run rotframes first"),
    ("simulate", "matrix", "run quantize | sepmatrix first"),
    ("quantize", "frame", "run sepmatrix | shuffle first"),
    ("sepmatrix", "timeline", "run shuffle first")])
def test_a_view_that_the_document_cannot_give_names_the_stages(last, name, words):
    assert words in refusal("preview", built(last), "--view", name)


@pytest.mark.parametrize("loop, count, most", [(True, 52, 2028), (False, 2001, 2001)])
def test_a_script_too_crowded_to_draw_is_refused(loop, count, most):
    document = hooks()
    entries = [{"wait": int(i == 0), "segment": 0} for i in range(count)]
    document["script"] = {"loop": loop, "entries": entries}
    assert f"it has {most} bodies in flight" in refusal("preview", document)
    entries.pop()
    assert stats(document)["max_on_screen"] == most - most // count


def test_figures_appear_as_the_document_allows():
    assert stats(built("simulate")) == {"falls": 4}
    assert list(stats(built("sepmatrix"))) == ["falls", "segments", "max_error"]


def test_figures_follow_from_the_document():
    document = hooks()
    document["segments"].append({**document["segments"][0], "frames": [[0, 0, 0]] * 500})
    figures = stats(document)  # the second segment is not played
    assert figures["motion_seconds"] == pytest.approx(39 / 49.861, abs=1e-6)
    assert figures["show_seconds"] == pytest.approx(60 / 49.861, abs=1e-6)
    assert (figures["segments"], figures["mean_on_screen"]) == (2, 2 * 39 / 60)
    assert figures["max_on_screen"] == 2  # only across the loop point


def test_max_error_sees_an_edited_frame():
    document = copy.deepcopy(built("quantize"))
    assert 0.5 <= stats(document)["max_error"] <= 0.75
    document["segments"][2]["frames"][40][1] += 5
    assert 4.25 <= stats(document)["max_error"] <= 5.75


def test_the_rom_figures_are_the_linkers_and_the_table_has_them_all():
    figures = stats(built())
    assert figures["rom_bytes"] == len(link(built())) == figures["rom_used"] + figures["rom_free"]
    motion = figures["bytes_per_frame"] * sum(len(s["frames"]) for s in built()["segments"])
    assert motion == pytest.approx(round(motion), abs=0.01) and 0 < motion < figures["rom_used"]
    lines = run("preview", "--stats", stdin=built()).stdout.decode().splitlines()
    table = {key: float(value) for key, value, *_ in map(str.split, lines)}
    assert table == pytest.approx(figures, abs=0.05)


def test_a_show_that_does_not_link_still_has_figures():
    done = run("preview", "--json", "--set", "max_bytes=300", stdin=built())
    assert "warning: the show does not link" in done.stderr
    assert "mean_on_screen" in json.loads(done.stdout) and b"rom_" not in done.stdout
