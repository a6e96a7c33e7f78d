"""The two-lane kernel shows exactly its document, and romlink refuses what it cannot show."""

import itertools
import re
import subprocess

import pytest

import drills
import lane_drills
from emulators import link, trace, verify
from support import EXAMPLES, refusal, run, through

emulator = pytest.mark.emulator
SONG = {"music": str(EXAMPLES / "demo.ttt")}
GRADIENT = {"colors": {"background": ["$62", "$24", "$C2"], "pegs": ["$0A", "$38"]}}
FADE = {"effects": [{"fade": "in", "frame": 0, "frames": 8}, {"flash": "hit"}]}
AUDC1, RESP0, RESP1, HMP0, HMP1, HMOVE = 0x16, 0x10, 0x11, 0x20, 0x21, 0x2A


@emulator
@pytest.mark.parametrize("lag, options", [
    (0, {"tv": "ntsc", "turns": False, "playfield": "mirror", **GRADIENT}),
    (1, {"tv": "pal", "shading": True, **GRADIENT})])
def test_each_lane_at_every_x_and_phase_at_the_least_gap(lag, options):
    """With no lag, both lanes want to move on the same row."""
    document = lane_drills.sweep(lag, **options)
    for lane in (0, 1):
        assert len({(x, y % 4) for segment in document["segments"][lane::2]
                    for x, y, _ in segment["frames"] if y > 2}) == 160 * 4
    verify(link(document), document, emulator="mame")


@emulator
@pytest.mark.parametrize("lag, options", [
    (0, {"tv": "ntsc", "shading": ["$46", "$88", "$1E"], "playfield": "mirror"}),
    (2, {"tv": "pal60", "turns": False, "rom": "8k"})])
def test_stella_shows_the_same(lag, options):
    document = lane_drills.sweep(lag, **options)
    verify(link(document), document, emulator="stella", seed=lag + 1, frames=60, **{"from": 100})


@emulator
@pytest.mark.parametrize("seed, scene", [
    (1, {"tv": "ntsc"}), (2, {"loop": False, "text": ["A"], "max_on_screen": 6})])
def test_bodies_of_any_height_overtake_and_bounce_out_of_view(seed, scene):
    document = lane_drills.jumble(seed, **scene)
    verify(link(document), document, emulator="mame", frames=400)


@emulator
@pytest.mark.parametrize("count, options", [
    (10, {"turns": False}), (9, {"turns": False, **SONG}), (8, {"shading": True}),
    (7, {"shading": True, **GRADIENT, **SONG}), (8, {"turns": False, **FADE})])
def test_a_full_screen_of_busy_bodies_keeps_its_lines(count, options):
    document = lane_drills.crowd(count, rows=7, tv="ntsc", rom="8k", sound=True, **options)
    verify(link(document), document, emulator="mame", frames=220)


@pytest.mark.parametrize("shading, turns", itertools.product((False, True), repeat=2))
@pytest.mark.parametrize("scene, least", [
    ({}, 8), ({"sound": True}, 8), ({"sound": True, **SONG}, 7), ({"text": ["A"], **SONG}, 4),
    (FADE, 7), ({"sound": True, **SONG, **GRADIENT, **FADE}, 6)])
def test_the_ram_holds_as_many_bodies_as_shuffle_is_told(scene, least, shading, turns):
    def still(count):
        document = lane_drills.stage_set(turns=turns, rows=4, shading=shading, **scene)
        return drills.scripted(document, [[[9 * k, 90 - 8 * k, 0]] * 20 for k in range(count)],
                               [1] * count, loop=False)

    most = int(re.search(r"holds (\d+) at most", refusal("romlink", still(11)))[1])
    assert most >= (least if turns or "text" in scene else 8)
    link(still(most))


def side_by_side(count, wait=1):
    return drills.scripted(lane_drills.stage_set(),
                           [[[20 * k, 50, 0]] * 9 for k in range(count)], [wait] * count, False)


def test_a_third_body_on_a_row_is_refused_with_the_entries_and_the_frame():
    link(side_by_side(2))
    assert "by frame 3, entries 0, 1 and 2 need a third lane" in refusal("romlink", side_by_side(3))


def test_one_row_less_than_the_gap_is_refused():
    def third_at(y):
        document = side_by_side(3)
        document["segments"][2]["frames"] = [[80, y, 0]] * 9
        return document

    link(third_at(50 - 8 - 4))
    assert "need a third lane" in refusal("romlink", third_at(50 - 8 - 3))


def test_three_launches_on_a_frame_are_refused():
    assert "entries 0 to 2 start together" in refusal("romlink", side_by_side(3, wait=0))


def test_a_frame_with_too_much_to_do_is_refused():
    """Every body jumps and knocks on every frame."""
    document = lane_drills.crowd(9, turns=False, rows=7, tv="ntsc", sound=True, **SONG)
    for k, segment in enumerate(document["segments"]):
        segment["frames"] = [[(37 * y + k) % 160, y, 0] for _, y, _ in segment["frames"]]
        segment["hits"] = [[age, 60] for age in range(90)]
    assert re.search(r"frame \d+, with \d bodies, takes the console more time than a frame has",
                     refusal("romlink", document))


@emulator
def test_hmove_is_late_and_left_alone():
    writes = [write for write in trace(link(lane_drills.sweep(1, tv="ntsc")), "ntsc", 130,
                                       [RESP0, RESP1, HMP0, HMP1, HMOVE]).writes
              if write.frame >= 100]
    assert {write.register for write in writes} == {RESP0, RESP1, HMP0, HMP1, HMOVE}
    for move, after in zip(writes, writes[1:]):
        if move.register == HMOVE and move.frame == after.frame:
            assert move.cycle == 74
            assert (after.line - move.line) * 76 + after.cycle - move.cycle > 24


@emulator
def test_a_hit_between_bodies_has_its_own_sound():
    document = side_by_side(2)
    document["scene"] |= {"sound": True, "drops": [{"x": 0}, {"x": 20}]}
    for k, segment in enumerate(document["segments"]):
        segment["frames"] *= 3
        segment["hits"] = [[4 - k, 100], [14 - k, 100, 1 - k]]
    heard = {write.frame: write.value for write in trace(link(document), "pal", 20, [AUDC1]).writes}
    assert (heard[5], heard[6], heard[15], heard[16]) == (12, 12, 4, 4)
    verify(link(document), document, emulator="mame", frames=20)


@emulator
@pytest.mark.parametrize("count, options, is_long", [
    (4, {"tv": "pal", "shading": True, **GRADIENT}, False), (8, {"tv": "ntsc"}, True)])
def test_an_exports_example_plays_the_show(count, options, is_long, tmp_path):
    document = lane_drills.crowd(count, **options)
    run("romlink", "--export", tmp_path, stdin=document)
    assert ("pfHostSyncs" in (tmp_path / "example.asm").read_text()) == is_long
    subprocess.run(["dasm", "example.asm", "-f3", "-oout.bin"], cwd=tmp_path, check=True)
    verify(tmp_path / "out.bin", document, emulator="mame", frames=200)


def test_an_export_that_leaves_no_ram_for_a_stack_is_refused(tmp_path):
    said = refusal("romlink", lane_drills.crowd(10, turns=False), "--export", tmp_path)
    assert "an export with 10 bodies at once needs" in said


def test_plain_tables_have_eight_rows_a_frame(tmp_path):
    document = side_by_side(2)
    run("romlink", "--export-data", tmp_path, stdin=document)
    [sprites] = tmp_path.glob("*prites.bin")
    rows = [row for frame in document["sprites"][0]["frames"] for row in frame]
    assert sprites.read_bytes() == bytes(
        byte for row in rows for byte in (int(row.replace("#", "1").replace(".", "0"), 2), 0))


@emulator
def test_a_part_with_two_lanes_follows_one_with_a_single_lane():
    pair = [{"group": "g", "x": 60, "vx": 30, "vy": 200}, {"group": "g", "x": 80, "vy": 200}]
    document = through("shuffle", {
        "tv": "ntsc", "pegs": ["." * 20] * 24, "show_frames": 60, "sound": True,
        "parts": [{"drops": [{"x": 9, "vy": 200}]}, {"lanes": 2, "drops": pair}]})
    verify(link(document), document, emulator="mame", frames=190)


@emulator
@pytest.mark.parametrize("name, keys", [
    ("mame", {}), ("mame", {"shading": True, "tv": "ntsc"}),
    ("stella", {"effects": [{"fade": "in", "frames": 9}], "tv": "ntsc"})])
def test_frames_that_are_mirror_images_are_stored_once(name, keys):
    document = lane_drills.sweep(3, mirrors=True, **keys)
    del document["script"]["entries"][7:]  # as many as effects leave room for
    document["script"]["entries"][0]["wait"] = 120
    image = link(document)
    for frame in document["sprites"][0]["frames"][:8]:
        rows = [row.replace(".", "0").replace("#", "1") for row in reversed(frame)]
        stored = [bytes(int(row[::step], 2) for row in rows) in image for step in (1, -1)]
        assert sum(stored) == 1
    verify(image, document, emulator=name, frames=130 if name == "mame" else 50)


@emulator
def test_a_key_can_still_reflect_shared_frames_that_spell_a_signature():
    document, signature = lane_drills.sweep(mirrors=True, rom="8k"), bytes.fromhex("ade7ff")
    document["sprites"][0]["frames"][0][2:5] = [
        f"{byte:08b}".replace("0", ".").replace("1", "#") for byte in reversed(signature)]
    image = link(document)
    assert signature not in image
    verify(image, document, emulator="mame", frames=60)
