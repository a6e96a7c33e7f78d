"""What the benchmark's modules share: rows of the table, timed runs and the plain loop."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("PEGFALL_BIN", ROOT / "bin"))
BUILD = Path(os.environ.get("PEGFALL_BUILD", ROOT / "build"))
MAPS = sorted((ROOT / "bench" / "maps").glob("*.pegs"))
WORK = BUILD / "bench" / "work"

PLAIN_DROPS = 1000
REPEATS = 3


@dataclass
class Row:
    """One figure. A row that misses `reach` fails the benchmark."""

    what: str
    measured: float
    unit: str
    reach: float | None = None
    aim: float | None = None
    lower_is_better: bool = False
    baseline: str = ""
    peak_mb: float | None = None


@dataclass
class Run:
    stdout: bytes
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest process


def run(*argv: object, stdin: bytes = b"") -> Run:
    """Runs a program to its end. A failure raises CalledProcessError."""
    # A child of this process would start with Python's own peak, so GNU time measures it.
    with tempfile.NamedTemporaryFile("r") as report:
        command = ["/usr/bin/time", "-o", report.name, "-f", "%U %S %M", *map(str, argv)]
        start = time.perf_counter()
        done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True)
        seconds = time.perf_counter() - start
        user, system, kilobytes = map(float, report.read().split())
    return Run(done.stdout, seconds, user + system, kilobytes / 1024)


def quickest(*argv: object, stdin: bytes = b"") -> Run:
    """The quickest of a few runs: whatever else the machine does can only add time."""
    return min((run(*argv, stdin=stdin) for _ in range(REPEATS)), key=lambda done: done.seconds)


def plain_rate(peg_map: Path) -> float:
    """The plain loop's drops a second on this map, measured now: the best of a few runs."""
    return max(float(run(BUILD / "bench" / "plain-loop", peg_map, PLAIN_DROPS).stdout)
               for _ in range(REPEATS))
