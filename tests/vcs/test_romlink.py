"""What romlink links, refuses and reports. test_kernel.py runs its cartridges."""

import hashlib
import re

import pytest

import drills
import samples
from emulators import link
from support import refusal, run


def two_bodies(first, second, wait=1, loop=False):
    """Each is a list of y, for a body that fills its cell."""
    return drills.scripted(drills.stage_set(), [[[0, y, 0] for y in ys] for ys in (first, second)],
                           [9, wait], loop)


def test_one_free_row_between_bodies_is_enough_and_none_is_not():
    assert len(link(two_bodies([50, 50], [33]))) == 4096
    assert "at frame 10, entries 0 and 1 are too close" in refusal(
        "romlink", two_bodies([50, 50], [34]))


def test_a_later_body_may_not_be_the_lower_one():
    assert "entries 0 and 1 have changed places" in refusal("romlink", two_bodies([0, 0], [50]))


def test_bodies_may_cross_where_they_are_not_seen():
    assert len(link(two_bodies([-40, -40, -20], [-40, -20]))) == 4096


def test_a_clash_across_the_loop_point_is_refused():
    assert "at frame 19, entries 1 and 0 are too close" in refusal(
        "romlink", two_bodies([50], [50] * 10, loop=True))
    assert len(link(two_bodies([50], [50] * 9, loop=True))) == 4096


def test_a_sixth_body_is_refused():
    segments = [[[0, 95 - 17 * k, 0]] * 20 for k in range(6)]
    document = drills.scripted(drills.stage_set(), segments, [1] * 6, loop=False)
    assert "at frame 6, entries 0 and 5 need the same slot" in refusal("romlink", document)


def test_the_matrix_is_not_trusted():
    document = samples.document()
    document["separation"]["matrix"] = [[1, 1], [1, 1]]
    crowded = run("shuffle", stdin=document).stdout
    assert re.search(r"at frame \d+, entries \d+ and \d+", refusal("romlink", crowded))


@pytest.mark.parametrize("segments, size", [(5, 4), (10, 8), (25, 16), (40, 32)])
def test_auto_takes_the_smallest_size_and_the_map_adds_up(segments, size):
    done = run("romlink", "--map", stdin=drills.noise(segments))
    assert len(done.stdout) == size * 1024
    banks = done.stderr.split("bank ")[1:]
    assert [sum(map(int, re.findall(r"^  \w+ +(\d+)$", bank, re.M))) for bank in banks] == [
        4096] * (size // 4)
    free = sum(map(int, re.findall(r"free +(\d+)", done.stderr)))
    assert f"{size * 1024 - free} of {size * 1024} bytes used, {free} free" in done.stderr


def test_the_excess_is_exact_enough_to_act_on():
    def used(count):
        said = run("romlink", "--map", stdin=drills.noise(count)).stderr
        return int(re.search(r"(\d+) of", said)[1])

    said = refusal("romlink", drills.noise(7, rom="4k"))
    excess = int(re.search(r"needs (\d+) bytes more than a 4K cartridge", said)[1])
    assert abs(used(5) + 2 * (used(5) - used(4)) - 4096 - excess) < 40
    assert 'set "rom" to "8k"; or remove 2 of the 7 drops' in said


def test_only_played_segments_are_linked():
    document = drills.noise(5)
    image = link(document)
    document["segments"] += drills.noise(20, seed=2)["segments"]
    assert link(document) == image


@pytest.mark.parametrize("packed", ["", "zz", "00", "ff" * 50, "0102030f000000", None])
def test_a_packed_form_that_does_not_decode_to_the_frames_is_ignored(packed):
    document = samples.document()
    for segment in document["segments"]:
        del segment["packed"]
    repacked = link(document)
    for segment, other in zip(document["segments"], samples.document()["segments"][::-1]):
        segment["packed"] = other["packed"] if packed is None else packed
    assert link(document) == repacked


def test_symbols_and_properties_describe_this_image(tmp_path):
    image = link(drills.noise(10, tv="pal60"), "--sym", tmp_path / "s", "--pro", tmp_path / "p")
    assert (tmp_path / "p").read_text().splitlines() == [
        f'"Cart.MD5" "{hashlib.md5(image).hexdigest()}"', '"Cart.Type" "F8"',
        '"Display.Format" "PAL60"', '""']
    symbols = {name: int(value, 16) for name, value in
               re.findall(r"^(\w+) +([0-9a-f]{4})$", (tmp_path / "s").read_text(), re.M)}
    assert symbols["pfReset"] == int.from_bytes(image[-4:-2], "little")
    assert image[symbols["pfPositionLoop"] - 0xF000:][:2] == b"\xe9\x0f"
    assert image[symbols["pfFrameEnds"] - 0xF000:][:4] == bytes([31] * 4)
    assert symbols["pfScratch"] == 0x80


@pytest.mark.parametrize("name, tv, warns", [
    ("show (NTSC).bin", "pal", True), ("show_pal.bin", "ntsc", True), ("pal.bin", "pal60", False),
    ("show-PAL60.bin", "pal", True), ("show-pal-60.bin", "pal60", False),
    ("opal-palace.bin", "ntsc", False), ("a_ntsc.bin", "ntsc", False),
    ("show_PAL-M.bin", "pal", True), ("show_PAL-M.bin", "ntsc", False),
    ("show_secam.bin", "pal", True), ("show[PAL-N].bin", "pal", True), ("a NTSC50", "ntsc", True),
    ("pal60.bin", "pal", False), ("show_pal_ntsc.bin", "ntsc", False)])
def test_a_name_that_contradicts_the_tv_standard_gets_a_warning(name, tv, warns, tmp_path):
    said = run("romlink", "-o", tmp_path / name, stdin=drills.busiest(tv=tv)).stderr
    assert ("warning" in said) == warns
