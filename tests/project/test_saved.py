"""Scenes and documents that earlier releases saved, in tests/saved/FORMAT, must still open."""

import json

import pytest

from emulators import verify
from samples import FILTERS
from support import ROOT, run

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
