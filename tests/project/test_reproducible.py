"""The fixed engine's ROMs are pinned. `make reproducible` checks them under other compilers."""

import json
import os
import re
import subprocess

import pytest

from support import BIN, BUILD, ROOT, peg_map, run

PINNED = ROOT / "tests/pinned"
SCENE = {"pegs": peg_map(), "drops": [{"x": 31, "spin": 40}]}


def test_the_pinned_scenes_make_the_pinned_roms():
    made = subprocess.run([PINNED / "hashes.sh", BIN], capture_output=True, text=True)
    assert made.returncode == 0, made.stderr
    assert made.stdout == (PINNED / "hashes.txt").read_text(), "if that is meant: make pin"


@pytest.fixture(scope="module")
def shadowed(tmp_path_factory):
    """simulate without Box2D, and with a double beside each fixed-point number."""
    program, folder = tmp_path_factory.mktemp("shadowed") / "simulate", ROOT / "src/simulate"
    sources = [*(set(folder.rglob("*.c")) - {folder / "box2d/engine.c"}),
               ROOT / "src/lib/doc/scene_keys.c"]
    subprocess.run(["cc", "-DREAL_SHADOW", "-DWITHOUT_BOX2D", f"-I{ROOT}/src", "-o", program,
                    *sources, BUILD / "libpegfall.a", "-ljansson", "-lpng", "-lutf8proc", "-lmd",
                    "-lm"], check=True)
    return program


@pytest.mark.unsanitized
def test_a_build_without_box2d_defaults_to_fixed_and_refuses_box2d(shadowed):
    assert json.loads(run(shadowed, stdin=SCENE).stdout)["scene"]["engine"] == "fixed"
    said = run(shadowed, stdin={**SCENE, "engine": "box2d"}, status=1).stderr
    assert ".engine: error: this pegfall was built without Box2D" in said
    assert 'set "engine": "fixed"' in said


@pytest.mark.unsanitized
def test_the_shadow_build_reports_drift_and_changes_nothing(shadowed):
    scene = json.dumps({**SCENE, "engine": "fixed"})
    done = run(shadowed, stdin=scene)
    assert done.stdout == run("simulate", stdin=scene).stdout
    drift = re.search(r"(\S+) pixels at the first hit, (\S+) at the end", done.stderr)
    first, last = map(float, drift.groups())
    assert 0 < first < 0.01 and first < last


@pytest.mark.parametrize("headers, goal, used", [
    (["box2d.h", "b2_api.h"], "all", "yes"),  # 2.4
    (["box2d.h", "base.h"], "all", "no"),     # 3
    (["box2d.h", "base.h"], "setup", "no"),
    ([], "all", "no"),
    ([], "setup", "yes"),
])
def test_box2d_is_used_if_its_headers_are_those_of_2_4(headers, goal, used, tmp_path):
    (tmp_path / "box2d").mkdir()
    for name in headers:
        (tmp_path / "box2d" / name).touch()
    rules = f"include src/simulate/build.mk\n{goal}: ; @echo $(BOX2D)\n"
    done = subprocess.run(["make", "-sf-", goal, f"BUILD={tmp_path}", "CXX=c++",
                           f"CPPFLAGS=-nostdinc -I{tmp_path}"], input=rules, text=True, cwd=ROOT,
                          env={"PATH": os.environ["PATH"]}, capture_output=True, check=True)
    assert done.stdout.split() == [used]
