"""The fixed engine's ROMs are pinned. `make reproducible` checks them under other compilers."""

import json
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
    sources = [*folder.glob("*.c"), *folder.glob("fixed/*.c"), folder / "box2d/absent.c"]
    subprocess.run(["cc", "-DREAL_SHADOW", f"-I{ROOT}/src", "-o", program, *sources,
                    BUILD / "libpegfall.a", "-ljansson", "-lpng", "-lutf8proc", "-lmd", "-lm"],
                   check=True)
    return program


@pytest.mark.unsanitized
def test_a_build_without_box2d_says_so(shadowed):
    said = run(shadowed, stdin=SCENE, status=1).stderr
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
