"""Golden tests: tests/cli/diagnostics/*.txt are transcripts of commands and their messages.

A case is a line "$ COMMAND", then its standard error, then "[STATUS]". The commands of a file run
in order, under bash, in a folder that holds diagnostics/files, scene.json's finished document as
doc.json and its cartridge as show.bin. To add a case, write its "$" line, run this test with
UPDATE_GOLDEN=1, and read the difference.
"""

import os
import shutil
import subprocess

import pytest

import samples
from support import ROOT

FOLDER = ROOT / "tests/cli/diagnostics"


def transcribe(command, folder):
    done = subprocess.run(["bash", "-c", command], cwd=folder, env=samples.WITH_PROGRAMS,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert done.returncode == 0 or done.stdout == b"", command
    return f"$ {command}\n{done.stderr.decode()}[{done.returncode}]\n"


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.txt")))
def test_messages(name, tmp_path):
    shutil.copytree(FOLDER / "files", tmp_path, dirs_exist_ok=True)
    (tmp_path / "doc.json").write_bytes(samples.text_after("shuffle"))
    (tmp_path / "show.bin").write_bytes(samples.rom())
    golden = FOLDER / f"{name}.txt"
    commands = [line[2:] for line in golden.read_text().splitlines() if line.startswith("$ ")]
    actual = "\n".join(transcribe(command, tmp_path) for command in commands)
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(actual)
    assert actual.splitlines() == golden.read_text().splitlines()
