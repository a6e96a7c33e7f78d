"""The front command: build, init, and the way to the stages."""

import json
import os
import shutil
import subprocess

import pytest

from support import BIN, STAGES, peg_map, run

SCENE = {"pegs": peg_map(), "search": {"count": 3}, "show_seconds": 8}


def piped(scene, *settings):
    document = run("simulate", *settings, stdin=scene).stdout
    for program in STAGES[1:]:
        document = run(program, stdin=document).stdout
    return document, run("romlink", stdin=document).stdout


@pytest.mark.parametrize("settings", [(), ("--seed", 9, "--set", "tv=ntsc", "--set", "rom=8k")])
def test_build_equals_the_pipe(tmp_path, settings):
    (tmp_path / "scene.json").write_text(json.dumps(SCENE))
    done = run("pegfall", "build", "scene.json", "-o", "show.bin", "--doc", "show.json", "--jobs",
               3, *settings, cwd=tmp_path)
    assert (done.stdout, done.stderr) == (b"", "")
    written = (tmp_path / "show.json").read_bytes(), (tmp_path / "show.bin").read_bytes()
    assert written == piped(SCENE, *settings)


def test_build_keeps_listed_drops_and_does_not_top_them_up():
    scene = {"pegs": ["."], "drops": [{"x": 30.25}, {"x": 90, "spin": 200}], "show_seconds": 3}
    assert run("pegfall", "build", stdin=scene).stdout == piped(scene)[1]


def test_the_map_never_shares_a_stream_with_the_rom(tmp_path):
    scene = {"pegs": ["."], "drops": [{"x": 30}], "show_seconds": 3}
    to_file = run("pegfall", "build", "--map", "-o", tmp_path / "show.bin", stdin=scene)
    to_stdout = run("pegfall", "build", "--map", stdin=scene)
    assert b"free" in to_file.stdout and to_stdout.stderr == to_file.stdout.decode()
    assert to_stdout.stdout == (tmp_path / "show.bin").read_bytes()


def test_a_failed_build_leaves_its_files_as_they_were(tmp_path):
    for name in ("show.bin", "show.json"):
        (tmp_path / name).write_text("old")
    done = run("pegfall", "build", "-o", "show.bin", "--doc", "show.json", cwd=tmp_path, status=1,
               stdin={"pegs": ["."], "drops": [{"x": 30}], "max_bytes": 300})
    assert done.stderr.startswith("pegfall build: <stdin>")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old", "old"]


def test_a_stage_gets_its_arguments_and_gives_its_status():
    arguments = ("--set", "bodies[0].size=7")
    assert (run("pegfall", "rotframes", *arguments, stdin=SCENE).stdout ==
            run("rotframes", *arguments, stdin=SCENE).stdout)
    assert run("pegfall", "shuffle", "--nonsense", status=2).stderr.startswith("shuffle: ")


def test_every_program_can_be_reached_and_is_in_the_help():
    summary = run("pegfall", "--help").stdout.decode()
    for name in {path.name for path in BIN.iterdir()} - {"pegfall"} | {"init", "build", "watch"}:
        assert f"\n  {name} " in summary
        assert name in run("pegfall", "help", name).stdout.decode().splitlines()[0]


def test_the_stages_are_found_through_a_symbolic_link(tmp_path):
    (tmp_path / "pegfall").symlink_to(BIN / "pegfall")

    def output(*args):
        return subprocess.check_output(["pegfall", *args], env={"PATH": str(tmp_path)}, text=True)

    assert output("--bindir") == f"{BIN.resolve()}\n"
    assert output("shuffle", "--version").startswith("shuffle (pegfall) ")


def test_a_lone_copy_says_where_the_stages_belong(tmp_path):
    shutil.copy(BIN / "pegfall", tmp_path)
    assert "must lie beside pegfall" in run(tmp_path / "pegfall", "shuffle", status=1).stderr


def test_init_writes_a_scene_that_builds(tmp_path):
    folder = tmp_path / "my shows" / "première"
    assert run("pegfall", "init", folder).stderr == ""
    assert sorted(os.listdir(folder)) == ["map.pegs", "scene.json"]
    done = run("pegfall", "build", folder / "scene.json")
    assert (len(done.stdout), done.stderr) == (4096, "")


@pytest.mark.parametrize("name", ["scene.json", "map.pegs"])
def test_init_overwrites_nothing(tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert f"{name}: error: it is there" in run("pegfall", "init", cwd=tmp_path, status=1).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


@pytest.mark.parametrize("drops", [[], [{"x": 31, "spin": 40}]], ids=["found", "listed"])
def test_a_cue_on_frame_0_builds_where_the_hint_says_or_without_the_loop(drops):
    cue = {"drop": 0, "start": 0}
    scene = {"pegs": peg_map(), "drops": drops, "search": {"count": 4}, "cues": [cue]}
    run("pegfall", "build", stdin=scene | {"loop": False})
    said = run("pegfall", "build", stdin=scene, status=1).stderr
    assert "a looping show launches its last entry on frame 0" in said
    cue["start"] = int(said.split("the nearest frame that works is ")[1])
    run("pegfall", "build", stdin=scene)
