"""Runs the built programs as a user's script would."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PEGFALL_BIN", ROOT / "bin"))
BUILD = Path(os.environ.get("PEGFALL_BUILD", ROOT / "build"))
EXAMPLES = ROOT / "examples"
MAPS = sorted((ROOT / "bench" / "maps").glob("*.pegs"))
STAGES = ("simulate", "quantize", "sepmatrix", "shuffle")


def peg_map(name="staggered"):
    return (ROOT / "bench" / "maps" / f"{name}.pegs").read_text().splitlines()


def run(program, *args, stdin=b"", status=0, **options):
    """`stdin` is bytes, text or a JSON value. Asserts the exit status; stderr comes as text."""
    if not isinstance(stdin, (bytes, str)):
        stdin = json.dumps(stdin)
    done = subprocess.run([BIN / program, *map(str, args)], capture_output=True, timeout=600,
                          input=stdin.encode() if isinstance(stdin, str) else stdin, **options)
    done.stderr = done.stderr.decode(errors="replace")
    assert done.returncode == status, done.stderr
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


def stage(program, document, *args):
    return json.loads(run(program, *args, stdin=document).stdout)


def through(last, scene):
    """The document after the pipe's stages up to and including `last`."""
    for program in STAGES[:STAGES.index(last) + 1]:
        scene = run(program, stdin=scene).stdout
    return json.loads(scene)


def refusal(program, document, *args):
    """What the program says when it fails, as it must, with nothing on standard output."""
    done = run(program, *args, stdin=document, status=1)
    assert done.stdout == b""
    return done.stderr
