"""Each hint about a show that does not fit is followed here, and must then work."""

import re

import pytest

import samples
from emulators import link
from support import peg_map, refusal, run, stage, through

ELL = {"shape": {"polygon": [[0, 0], [4, 0], [4, 8], [9, 8], [9, 12], [0, 12]]}}
FLAG = {"shape": {"polygon": [[0, 0], [10, 3], [3, 6], [3, 12], [0, 12]]}}


def art(angles, **scene):
    return through("shuffle", {
        "pegs": [], "engine": "fixed", "show_seconds": 0,
        "bodies": [body | {"angles": angles} for body in (ELL, FLAG)],
        "drops": [{"x": 40, "body": 0, "spin": 90}, {"x": 80, "body": 1, "spin": 90}], **scene})


def number_in(said, pattern):
    found = re.search(pattern, said)
    assert found, said
    return int(found[1])


@pytest.mark.parametrize("rom", ["4k", "8k", "auto"])
def test_art_too_large_for_the_kernels_bank_is_told_its_angles_and_not_a_larger_rom(rom):
    said = refusal("romlink", art(120, rom=rom))
    assert "share one bank with the kernel" in said and '"rom"' not in said
    assert link(art(number_in(said, r'at most (\d+) "angles"'), rom=rom))


@pytest.mark.parametrize("keys", [
    {"rom": "4k"}, {"rom": "4k", "show_seconds": 60}, {"playfield": "full"}, {"max_bytes": 2400}],
    ids=str)
def test_too_many_frame_numbers_are_told_angles_whose_bytes_fit_too(keys):
    said = refusal("romlink", art(128, **keys))
    assert "264 frame numbers" in said
    angles = number_in(said, r'at most (\d+) "angles"')
    assert angles >= 8 and link(art(angles, **keys))


def test_no_number_of_angles_is_given_where_none_would_do():
    assert "no one change is enough" in refusal("romlink", art(128, rom="4k", show_seconds=400))
    assert refusal("romlink", art(1, rom="4k", show_seconds=400))


def test_each_hint_for_a_long_show_works():
    document = stage("shuffle", samples.document(), "--set", "show_seconds=2000", "--set", "rom=4k")
    said = refusal("romlink", document)
    assert len(link(document, "--set", f"rom={number_in(said, r'to .([0-9]+)k')}k")) == 16384
    frames = number_in(said, r"shorten the show to (\d+) frames")
    assert len(link(stage("shuffle", document, "--set", f"show_frames={frames}"))) == 4096


def test_shorter_waits_work():
    document = samples.document()
    document["scene"]["rom"] = "4k"
    del document["script"]["length"]
    document["script"]["entries"][1]["wait"] = 300000
    said = refusal("romlink", document)
    document["script"]["entries"][1]["wait"] -= number_in(said, r"waits by (\d+) frames")
    assert len(link(document)) == 4096


def test_each_hint_for_a_budget_works():
    said = refusal("romlink", art(32, max_bytes=1800))
    assert link(art(32, max_bytes=number_in(said, r'"max_bytes" to (\d+)')))
    assert link(art(number_in(said, r'at most (\d+) "angles"'), max_bytes=1800))


@pytest.mark.unsanitized
def test_removing_any_of_the_drops_works():
    scene = stage("search", {"pegs": peg_map("dense"), "engine": "fixed", "rom": "4k",
                             "show_seconds": 0, "search": {"count": 70}})
    drops = number_in(refusal("romlink", through("shuffle", scene)), r"remove (\d+) of the 70")
    scene.pop("search", None)
    for kept in (scene["drops"][drops:], scene["drops"][:-drops]):
        assert len(link(through("shuffle", scene | {"drops": kept}))) == 4096


def test_the_map_is_printed_on_overflow_too(tmp_path):
    done = run("romlink", "--map", "-o", tmp_path / "a", stdin=art(120, rom="4k"), status=1)
    assert re.search(rb"sprites +\d{4}\n.*4K cartridge: \d+ of 4096 bytes used, \d+ too many",
                     done.stdout, re.S)
    assert not (tmp_path / "a").exists()


def test_the_map_of_one_full_bank_does_not_call_the_cartridge_full(tmp_path):
    done = run("romlink", "--map", "-o", tmp_path / "a", stdin=art(120, rom="8k"), status=1)
    excess = number_in(done.stderr, r"need (\d+) bytes more")
    assert done.stdout.endswith(b"F8 cartridge: %d bytes too many for one bank\n" % excess)
