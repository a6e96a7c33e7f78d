"""Runs each cmocka program of tests/unit."""

import subprocess

import pytest

from support import BUILD, ROOT


@pytest.mark.parametrize("name", sorted(c.stem for c in (ROOT / "tests/unit").glob("test_*.c")))
def test_unit(name):
    done = subprocess.run([BUILD / "tests/unit" / name], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
