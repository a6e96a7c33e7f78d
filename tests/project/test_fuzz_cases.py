"""Replays the inputs that `make fuzz` once found faults with, and those that it starts from."""

import runpy
import subprocess

import pytest

from support import BIN, BUILD, ROOT, run

CASES = [(path.parent.name, path) for path in sorted(ROOT.glob("fuzz/cases/*/*"))]
SEEDS = [("scene", path) for path in sorted(ROOT.glob("fuzz/scenes/*"))]


@pytest.mark.parametrize("target, path", CASES + SEEDS, ids=lambda it: getattr(it, "name", it))
def test_case(target, path):
    done = subprocess.run([BUILD / "fuzz/replay", target, path], capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


@pytest.mark.unsanitized
def test_documents_that_it_starts_from_link():
    seeds = list(runpy.run_path(str(ROOT / "fuzz" / "run.py"))["TARGETS"]["romlink"](BIN))
    assert len(seeds) == len(SEEDS)
    assert all(run("romlink", stdin=seed).stdout for seed in seeds)
