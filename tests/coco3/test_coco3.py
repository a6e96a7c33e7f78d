"""The CoCo 3 target without an emulator: camera, tiles, and what romlink chooses or refuses."""

import io
import json
import re

import numpy as np
import pytest
from coco3_shows import curtain, jitter, lattice, line, show, texture
from PIL import Image
from support import refusal, run, stage

RED = (255, 0, 0)
BLUE = [{"color": "#0000ff"}]
ONE_BODY = ([(0, line(100, -20, 0, 2, 110))], [(120, 0)])


def picture(document, frame, tmp_path):
    path = tmp_path / "frame.png"
    run("preview", "--view", "frame", "--from", frame, "--scale", 1, "-o", path, stdin=document)
    return np.array(Image.open(io.BytesIO(path.read_bytes())).convert("RGB"))


def rom_map(document, tmp_path):
    done = run("romlink", "--map", "-o", tmp_path / "show.ccc", stdin=document)
    return done.stdout.decode(), done.stderr


def stats(document):
    return json.loads(run("preview", "--stats", "--json", stdin=document).stdout)


def marked_field(paths=(), entries=(), frames=400, **scene):
    """80 by 50 cells, with one red peg at (312, 192): the view is known by where that shows."""
    pegs = ["." * 80] * 24 + ["." * 39 + "#"] + ["."] * 25
    return show([(0, line(0, -50, 0, 0, 1)), *paths], [*entries, (frames, 0)], pegs=pegs,
                tiles={"background": "flat", "pegs": "flat"}, colors={"pegs": "#ff0000"}, **scene)


def view_at(document, frame, tmp_path):
    ys, xs = np.nonzero((picture(document, frame, tmp_path)[:200] == RED).all(axis=2))
    return 319 - xs.max(), 199 - ys.max()


def test_path_moves_in_straight_lines_glides_home_and_repeats(tmp_path):
    path = [{"frame": 10, "x": 20, "y": 10}, {"frame": 30, "x": 90}, {"seconds": 1, "y": 70}]
    document = marked_field(camera={"path": path}, show_frames=400)
    views = {0: (20, 10), 12: (26, 10), 20: (54, 10), 45: (90, 40), 60: (90, 70), 95: (20, 10),
             95 + 45: (90, 40), 399: (20, 10), 400 + 20: (54, 10)}
    assert {frame: view_at(document, frame, tmp_path) for frame in views} == views


def test_camera_of_a_show_that_ends_stays_at_its_last_stop(tmp_path):
    document = marked_field(camera={"path": [{"frame": 0}, {"frame": 50, "x": 100, "y": 30}]},
                            loop=False)
    assert view_at(document, 300, tmp_path) == (100, 30)


def test_default_camera_tours_the_corners_at_two_pixels_a_frame(tmp_path):
    document = marked_field(frames=520, show_seconds=1)
    views = {10: (20, 0), 150: (300, 0), 430: (0, 180)}
    assert {frame: view_at(document, frame, tmp_path) for frame in views} == views


def test_following_camera_centres_its_body(tmp_path):
    document = marked_field([(1, line(200, 120, 1, 1, 200))], [(10, 1)], camera={"follow": "crate"})
    assert view_at(document, 70, tmp_path) == (200 + 60 + 12 - 160, 120 + 60 + 12 - 100)


def test_only_bodies_in_view_count_and_cost():
    near, far = (1, line(100, 20, 0, 0, 50)), (1, line(500, 300, 0, 0, 50))
    camera = {"path": [{"frame": 0}]}
    alone = stats(marked_field([near], [(0, 1)], camera=camera))
    both = stats(marked_field([near, far], [(0, 1), (0, 2)], camera=camera))
    assert both["max_on_screen"] == alone["max_on_screen"] == 1
    assert both["max_load"] == alone["max_load"] > alone["mean_load"] > 0


def test_tiles_repeat_and_pegs_show_the_background_through_their_holes(tmp_path):
    tiles = {"background": {"pixels": ["0.", ".."], "palette": ["#00ff00"]},
             "pegs": {"pixels": ["#."]}}
    document = show(*ONE_BODY, pegs=["#"], tiles=tiles,
                    colors={"background": "#0000ff", "pegs": "#ff0000"})
    pixels = picture(document, 0, tmp_path)
    assert [tuple(pixels[y, x]) for x, y in ((0, 0), (1, 0), (8, 0), (9, 0), (318, 198))] == \
        [RED, (0, 0, 255), (0, 255, 0), (0, 0, 255), (0, 255, 0)]


def test_neighbouring_pegs_share_one_bevel(tmp_path):
    row = picture(show(*ONE_BODY, pegs=["", ".##"]), 0, tmp_path)[12, 8:24]
    assert [tuple(pixel) for pixel in row] == [(170, 170, 255), *[(85, 85, 170)] * 14, (0, 0, 85)]


def test_television_gets_other_codes_for_the_same_colours():
    codes = [stage("shuffle", stage("sepmatrix", show(*ONE_BODY, tv=tv, bodies=BLUE)))
             ["script"]["entries"][0]["color"] for tv in ("ntsc", "composite")]
    assert codes == ["$09", "$0B"]


def test_overlap_is_refused_with_its_entries_and_frame():
    document = show([(0, line(100, 0, 0, 1, 90)), (0, line(100, 100, 0, -1, 90))],
                    [(0, 0), (0, 1)], loop=False, bodies=[{"angles": 1}])
    assert re.search(r"entries 0 and 1 overlap at \(\d+, \d+\) on frame 45\b",
                     refusal("romlink", document))


def test_overlap_across_the_loop_point_and_the_field_s_side_is_refused():
    document = show([(0, line(305, 50, 0, 0, 30)), (0, line(-10, 50, 0, 0, 5))],
                    [(10, 1), (90, 0)], bodies=[{"angles": 1}])
    assert re.search(r"entries 1 and 0 overlap .* on frame 110\b", refusal("romlink", document))


def test_show_that_three_fields_cannot_draw_is_refused():
    said = refusal("romlink", curtain(5, tiles={"background": texture(8, 8, ["#005555"])}))
    assert re.search(r"entries\[\d+\].* frame \d+, .* takes 3\.\d+ fields", said)


def test_seventeen_colours_are_refused():
    blues = [f"#{red}{green}f" for red in "05af" for green in "05af"]
    said = refusal("romlink", show(*ONE_BODY, tiles={"background": texture(24, 24, blues[:14])}))
    assert "but the CoCo 3 shows 16" in said


def test_too_many_different_tiles_are_refused():
    said = refusal("romlink", show(*ONE_BODY, tiles={"background": texture(320, 64, ["#fff"])}))
    assert "more than 255 different tiles" in said


def test_field_that_512k_cannot_scroll_is_refused_with_the_limit():
    said = refusal("romlink", show(ONE_BODY[0], [(2000, 0)], pegs=lattice(40, 200), show_seconds=1))
    limit = int(re.search(r"travels 1400 lines down, but 512K has room for (\d+)", said)[1])
    assert 800 < limit < 1400


def test_tall_field_that_leaves_no_room_for_motion_says_how_much_to_cut():
    def tall(rows):
        paths = [(0, line(24 * i, 0, 0, 0, 3000)) for i in range(6)]
        camera = {"path": [{"frame": 3000}, {"frame": 3200, "y": rows * 8 - 200}]}
        return show(paths, [(0, i) for i in range(6)], loop=False, pegs=["#"] * rows,
                    camera=camera, bodies=[{"angles": 1}])
    said = refusal("romlink", tall(128))
    run("romlink", stdin=tall(128 - int(re.search(r"make the map (\d+) rows less", said)[1])))


def test_moving_camera_is_refused_on_128k():
    said = refusal("romlink", marked_field(frames=520, show_seconds=1, ram="128k"))
    assert ".scene.ram" in said and "512K" in said


def long_motion(segments, **scene):
    return show([(0, line(24 * i % 290, 24 * (i // 12), 0, 0, 3000)) for i in range(segments)],
                [(3000, i) for i in range(segments)], bodies=[{"angles": 1}], **scene)


def test_still_show_takes_512k_only_when_128k_is_too_small(tmp_path):
    text, warnings = rom_map(long_motion(5), tmp_path)
    assert "memory: 128K" in text and "cartridge: 16K" in text and not warnings
    text, warnings = rom_map(long_motion(9), tmp_path)
    assert "memory: 512K" in text and "needs 512K" in warnings
    said = refusal("romlink", long_motion(9, ram="128k"))
    assert "too large for 128K of memory" in said and 'set it to "512k"' in said
    assert "too large for a 16k cartridge" in refusal("romlink", jitter(6, 3000, rom="16k"))


def test_camera_is_blamed_when_scrolling_alone_is_too_slow():
    stops = [{"frame": 0}, {"frame": 20, "x": 160, "y": 160}]
    document = show([(0, [(0, -100, 0)])], [(0, 0)], loop=False, pegs=["." * 60] * 45,
                    tiles={"background": texture(16, 24, ["#005555", "#550000"])},
                    camera={"path": stops}, show_frames=30)
    assert re.search(r"camera: error: frame \d+ takes [\d.]+ fields to scroll",
                     refusal("romlink", document))


def test_map_accounts_for_every_byte(tmp_path):
    document = curtain(2)
    text, _ = rom_map(document, tmp_path)
    parts = [int(size) for size in re.findall(r"^  [a-z ]+ (\d+)(?:  |$)", text.split("memory:")[0],
                                              re.M)]
    figures = stats(document)
    assert min(parts) > 0
    assert (sum(parts), parts[-1]) == (figures["rom_bytes"], figures["rom_free"])


@pytest.mark.parametrize("key, value", [
    ("music", "song.ttt"), ("text", ["HI"]), ("text_frames", 64), ("max_bytes", 9000),
    ("playfield", "mirror")])
def test_keys_of_the_2600_are_refused(key, value):
    said = refusal("rotframes", {"target": "coco3", "pegs": ["#"], key: value})
    assert f'the coco3 target cannot honour "{key}"' in said


@pytest.mark.parametrize("key", ["text", "strip"])
def test_colours_of_the_text_strip_are_refused(key):
    said = refusal("rotframes", {"target": "coco3", "pegs": ["#"], "colors": {key: "#fff"}})
    assert f'.colors.{key}: error: the coco3 target cannot honour "{key}"' in said


@pytest.mark.parametrize("rows, search, seconds", [
    (25, None, [2.5, 4.5]), (75, None, [7.5, 13.5]), (41, {"count": 3}, [4.1, 7.3]),
    (75, {"seconds": [3, 9]}, [3, 9])])
def test_default_time_of_a_fall_grows_with_the_field(rows, search, seconds):
    document = stage("rotframes", {"target": "coco3", "pegs": lattice(40, rows), "search": search})
    assert document["scene"]["search"]["seconds"] == seconds
    assert stage("rotframes", document) == document


@pytest.mark.parametrize("key, value", [("camera", "tour"), ("tiles", {}), ("ram", "128k")])
def test_keys_of_the_coco_3_are_refused_on_the_2600(key, value):
    assert f'cannot honour "{key}"' in refusal("rotframes", {"pegs": ["#"], key: value})


def test_map_may_have_256_rows_and_no_more():
    scene = {"target": "coco3", "bodies": [{"angles": 1}]}
    assert stage("rotframes", {**scene, "pegs": ["#"] * 256 + [""]})["field"]["height"] == 2048
    assert "row 257 of the map, but the limit is 256" in \
        refusal("rotframes", {**scene, "pegs": ["#"] * 256 + ["."]})
