"""No command loses a file: not one that it read, and not an old output when it fails."""

import json
import os
import resource
import shutil
import subprocess

import pytest

import samples
from support import EXAMPLES, ROOT, peg_map

SCENE = {"pegs": "map.pegs", "music": "song.ttt", "rom": "8k", "show_seconds": 3,
         "bodies": [{"shape": {"png": "ball.png"}}], "drops": [{"x": 60}]}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(SCENE))
    (tmp_path / "map.pegs").write_text("\n".join(peg_map()))
    shutil.copy(EXAMPLES / "demo.ttt", tmp_path / "song.ttt")
    shutil.copy(ROOT / "bench/sprites/ball.png", tmp_path)
    (tmp_path / "doc.json").write_bytes(samples.text_after("shuffle"))
    (tmp_path / "show.bin").write_bytes(samples.rom())
    (tmp_path / "old").write_text("old")
    (tmp_path / "soft").symlink_to("scene.json")
    (tmp_path / "dangling").symlink_to("new")
    (tmp_path / "here").symlink_to(".")
    os.link(tmp_path / "map.pegs", tmp_path / "hard")
    return tmp_path


def shell(command, folder, **options):
    return subprocess.run(["bash", "-c", command], cwd=folder, env=samples.WITH_PROGRAMS,
                          stdin=subprocess.DEVNULL, capture_output=True, **options)


def contents(folder):
    return {os.path.join(top, name): os.path.isfile(path := os.path.join(top, name))
            and open(path, "rb").read()
            for top, folders, files in os.walk(folder) for name in folders + files}


def changes_nothing(command, folder, status, **options):
    before = contents(folder)
    done = shell(command, folder, **options)
    assert done.returncode == status, done.stderr
    assert contents(folder) == before
    return done.stderr.decode()


@pytest.mark.parametrize("command", [
    *(f"pegfall build scene.json -o {name}"
      for name in "scene.json map.pegs song.ttt ball.png soft hard here/scene.json".split()),
    "pegfall build soft -o old --doc scene.json",
    "pegfall build -o scene.json < scene.json",
    "simulate scene.json -o scene.json",
    "search map.pegs --set search.count=1 -o map.pegs",
    "search scene.json --set search.count=1 -o song.ttt",
    "romlink doc.json -o doc.json",
    "romlink doc.json >> doc.json",
    "romlink doc.json -o old --sym doc.json",
    "preview doc.json --stats --json -o doc.json",
    "preview scene.json --view sprites -o ball.png",
    "spritec ball.png --effort 1 -o ball.png",
    pytest.param("verify show.bin doc.json --frames 1 --snapshot show.bin",
                 marks=pytest.mark.emulator),
])
def test_an_input_is_not_replaced_by_another_kind_of_file(command, folder):
    assert "both an input" in changes_nothing(command, folder, 2)


@pytest.mark.parametrize("command, name, key", [
    ("search scene.json --set search.count=1 -o soft", "scene.json", "drops"),
    ("shuffle --seed 5 -o doc.json < doc.json", "doc.json", "script"),
])
def test_a_file_may_replace_one_of_its_own_kind(command, name, key, folder):
    before = (folder / name).read_text()
    assert shell(command, folder).returncode == 0
    assert (folder / name).read_text() != before and key in json.loads((folder / name).read_text())


@pytest.mark.parametrize("options", [
    "-o old --sym old", "-o new --sym here/new", "-o new --pro dangling", "--sym new --pro ./new",
    "--export out -o out/pf-show.asm", "--export new -o new", "--sym old >> old"])
def test_two_outputs_do_not_share_a_file(options, folder):
    before = contents(folder)
    done = shell(f"romlink doc.json {options}", folder)
    assert done.returncode != 0
    assert b"two outputs" in done.stderr or b"Is a directory" in done.stderr
    assert ">>" in options or contents(folder) == before


def test_outputs_may_share_a_device(folder):
    changes_nothing("romlink doc.json -o /dev/null --sym /dev/null", folder, 0)


@pytest.mark.parametrize("command", [
    "pegfall build doc.json -o absent/a.bin --doc old",
    "pegfall build doc.json -o /dev/full --doc old",
    "romlink doc.json --sym old --pro new -o absent/a.bin",
    "romlink doc.json --export made/deep --export-data made/data -o absent/a.bin",
    "preview doc.json --view sprites -o new.png --stats > /dev/full",
])
def test_a_command_that_fails_replaces_nothing(command, folder):
    assert "cannot write it" in changes_nothing(command, folder, 1)


def test_an_export_that_fails_midway_leaves_the_one_before(folder):
    assert shell("romlink doc.json --export-data out", folder).returncode == 0
    for path in (folder / "out").glob("*.bin"):
        path.write_text("old")
    changes_nothing("romlink doc.json --export-data out --export scene.json/x", folder, 1)
    changes_nothing("romlink doc.json --export-data out -o /dev/full", folder, 1)


def test_a_new_file_that_does_not_fit_is_reported_with_the_true_reason(folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    assert "new: error: cannot write it: File too large" in changes_nothing(
        "romlink doc.json -o new", folder, 1, preexec_fn=limit)
