"""Scenes and documents that earlier releases saved, in tests/saved/FORMAT, must still open."""

import json
import re

import pytest

from emulators import verify
from exports import dasm, export
from samples import FILTERS
from support import ROOT, run

SAVED_1 = ROOT / "tests" / "saved" / "1"
DOCUMENTS = sorted(ROOT.glob("tests/saved/*/*-document.json"))
each_document = pytest.mark.parametrize("saved", DOCUMENTS, ids=lambda path: path.stem)


def covers(now, then):
    """Equal, but for keys that a later release has added."""
    if isinstance(then, dict):
        return all(key in now and covers(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(covers, now, then))
    return now == then


@each_document
def test_its_scene_still_means_the_same_and_builds(saved, tmp_path):
    scene = saved.with_name(saved.name.replace("-document", ""))
    assert run("pegfall", "build", scene, "--doc", tmp_path / "doc").stderr == ""
    now, then = (json.loads(path.read_text()) for path in (tmp_path / "doc", saved))
    for body in then["scene"]["bodies"]:
        if then["scene"]["target"] == "vcs" and "pixels" in body["shape"]:
            body["color"] = "#aa0000"  # art.png's own, where release 1 gave it the default ones
    assert covers(now["scene"], then["scene"]) and covers(now["field"], then["field"])


@each_document
@pytest.mark.parametrize("program", [*FILTERS, "romlink"])
def test_every_stage_takes_it_without_a_word(saved, program):
    done = run(program, saved)
    assert done.stdout and done.stderr == ""


@pytest.mark.emulator
@each_document
def test_its_cartridge_still_shows_its_frames(saved):
    verify(run("romlink", saved).stdout, json.loads(saved.read_text()), frames=150)


@pytest.mark.parametrize("name", ["full-export.json", "full-export-document.json",
                                  "full-heavy.json", "full-sprites.json"])
def test_what_filled_its_room_still_fits(name, tmp_path):
    done = run("pegfall", "build", SAVED_1 / name, "-o", tmp_path / "rom.bin")
    assert done.stderr == ""


@pytest.mark.emulator
def test_export_that_fits_only_with_plain_marks_shows_its_frames(tmp_path):
    document = json.loads((SAVED_1 / "full-export-document.json").read_text())
    assert int(export(document, tmp_path)["ROM"]) == 1697
    verify(dasm(tmp_path)[1], document, emulator="mame", frames=150)


@pytest.mark.parametrize("keys, released", [
    ({}, [691]), ({"text": ["A"]}, [925]), ({"text": ["A"], "rom": "8k"}, [764, 392])])
def test_code_in_each_bank_is_no_larger_than_it_was(keys, released, tmp_path):
    scene = {"pegs": str(SAVED_1 / "map.pegs"), "drops": [{"x": 13}], "show_seconds": 2} | keys
    said = run("pegfall", "build", "-o", tmp_path / "rom.bin", "--map", stdin=scene).stdout.decode()
    sizes = [int(size) for size in re.findall(r"^  code +(\d+)$", said, re.M)]
    assert len(sizes) == len(released) and all(map(int.__le__, sizes, released))
