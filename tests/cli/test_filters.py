"""What every program shares: its command line, its output, and how it treats a document."""

import json
import os
import pty
import re
import subprocess

import pytest

import samples
from samples import FILTERS, PROGRAMS
from support import BIN, ROOT, refusal, run, stage

PARTS = {"falls", "sprites", "segments", "separation", "script"}


@pytest.mark.parametrize("program", PROGRAMS)
def test_help_version_and_wrong_usage(program):
    version = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    assert run(program, "--help").stdout.startswith(f"usage: {program} ".encode())
    assert run(program, "--version").stdout == f"{program} (pegfall) {version}\n".encode()
    wrong = run(program, "--no-such-option", status=2)
    assert wrong.stdout == b"" and wrong.stderr.startswith(f"{program}: error: unknown option")


@pytest.mark.parametrize("program", [*FILTERS, "romlink"])
def test_a_file_standard_input_and_a_dash_are_alike_and_silent(program, tmp_path):
    text = samples.text_after("shuffle")
    (tmp_path / "in.json").write_bytes(text)
    runs = [run(program, stdin=text), run(program, "-", "-o", "-", stdin=text),
            run(program, tmp_path / "in.json", "-o", tmp_path / "out")]
    assert [done.stderr for done in runs] == ["", "", ""]
    assert runs[0].stdout == runs[1].stdout == (tmp_path / "out").read_bytes() != b""
    assert runs[2].stdout == b""


@pytest.mark.parametrize("program", [*FILTERS, "search", "romlink"])
def test_after_an_upstream_failure_it_adds_one_line_and_keeps_the_old_output(program, tmp_path):
    (tmp_path / "out").write_text("old")
    message = refusal(program, b"", "-o", tmp_path / "out")
    assert message == f"{program}: <stdin>: error: the input is empty\n"
    assert os.listdir(tmp_path) == ["out"] and (tmp_path / "out").read_text() == "old"


@pytest.mark.parametrize("program, left", [
    ("simulate", {"falls", "sprites"}),
    ("rotframes", {"falls", "sprites"}),
    ("quantize", {"falls", "sprites", "segments"}),
    ("sepmatrix", PARTS - {"script"}),
    ("shuffle", PARTS),
])
def test_run_again_it_keeps_unknown_keys_and_drops_only_its_dependents(program, left):
    doc = samples.document() | {"mine": {"z": [1.5, "é", None], "a": True}}
    doc["field"]["note"] = 1
    assert stage(program, doc) == {key: doc[key] for key in doc if key not in PARTS - left}


def as_floats(value):
    if isinstance(value, dict):
        return {key: as_floats(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return [as_floats(item) for item in value]
    return (float(value) or -0.0) if type(value) is int else value


@pytest.mark.parametrize("program", [*FILTERS, "romlink"])
def test_equal_values_in_give_equal_bytes_out(program):
    doc = samples.document() | {"mine": {"b": 0, "a": 12}}
    plain, other = run(program, stdin=doc), run(program, stdin=as_floats(doc))
    assert (plain.stdout, plain.stderr) == (other.stdout, other.stderr)


def test_numbers_are_written_in_their_shortest_form_on_one_line():
    numbers = "[12.0, -0.0, 0.10, 1e2, 0.30000000000000004, -2.50, 1.0e-7, 9007199254740993]"
    text = samples.text_after("simulate").decode().replace("{", '{"mine": %s,' % numbers, 1)
    assert ('"mine": [12, 0, 0.1, 100, 0.30000000000000004, -2.5, 1e-07, 9007199254740993]\n'
            in run("rotframes", stdin=text).stdout.decode())


@pytest.mark.parametrize("program, setting, again", [
    ("simulate", "search.count=3", "search"),
    ("quantize", "gravity=100", "simulate"),
    ("rotframes", "bodies[0].size=9", "simulate"),
    ("shuffle", "drops[0].x=16", "simulate"),
    ("romlink", "tv=ntsc", "simulate"),
    ("romlink", "text=HELLO", "simulate"),
    ("sepmatrix", "tolerance=1", "quantize"),
    ("sepmatrix", "bodies[0].angles=32", "quantize"),
    ("romlink", "loop=false", "shuffle"),
    ("romlink", "drops[1].color=#fff", "shuffle"),
])
def test_set_refuses_a_key_that_an_earlier_stage_has_used(program, setting, again):
    message = refusal(program, samples.text_after("shuffle"), "--set", setting)
    assert f"run {again} again with --set {setting}" in message


def test_set_refuses_although_the_earlier_stages_own_part_was_deleted():
    doc = samples.document()
    del doc["falls"]
    assert "run simulate again" in refusal("shuffle", doc, "--set", "gravity=100")


def test_set_and_seed_are_recorded():
    done = run("shuffle", "--seed", 7, "--set", "gravity=160", "--set", "drops[0].name=west",
               "--set", "bodies[0].color=#fff", "--set", "colors.pegs=$4a",
               stdin=samples.text_after("shuffle"))
    scene = json.loads(done.stdout)["scene"]
    assert (scene["seed"], scene["drops"][0]["name"]) == (7, "west")
    assert (scene["bodies"][0]["color"], scene["colors"]["pegs"]) == ("#ffffff", "$4A")
    assert done.stderr == run("romlink", stdin=done.stdout).stderr == ""


@pytest.mark.parametrize("edit, program, warns", [
    ({"edges": "wall"}, "romlink", True),
    ({"edges": "wall"}, "simulate", False),
    ({"max_on_screen": 2}, "romlink", True),
    ({"max_on_screen": 2}, "sepmatrix", False),
    ({"rom": "8k", "seed": 5, "comment": "mine"}, "romlink", False),
])
def test_an_edit_of_the_scene_warns_if_it_comes_too_late(edit, program, warns):
    doc = samples.document()
    doc["scene"] |= edit
    assert ("changed after" in run(program, stdin=doc).stderr) == warns


@pytest.mark.parametrize("options", [[], ["-o", "/dev/stdout"]])
def test_no_binary_goes_to_a_terminal(options):
    screen, terminal = pty.openpty()
    done = subprocess.run([BIN / "romlink", *options], input=samples.text_after("shuffle"),
                          stdout=terminal, stderr=subprocess.PIPE)
    os.write(terminal, b"end")
    assert os.read(screen, 100) == b"end"
    assert done.returncode == 2 and b"-o FILE" in done.stderr
    os.close(screen)
    os.close(terminal)
