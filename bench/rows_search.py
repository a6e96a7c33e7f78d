"""search: varied falls, and maps that are hard for it. PAL, Box2D, the default bodies."""

import json
import subprocess
import time
from pathlib import Path
from statistics import mean, pstdev

from harness import BIN, MAPS, ROOT, WORK, Row, plain_rate, run

HARD = ROOT / "bench" / "maps" / "hard"
SEEDS = range(1, 4)


def varied_show(peg_map: Path, seed: int) -> tuple[float, float]:
    """The spread of the falls' lengths in percent, and the mean of the bodies on screen."""
    document = WORK / "variety.json"
    run(BIN / "pegfall", "build", peg_map, "--set", "search.variety=0.5", "--seed", seed,
        "-o", WORK / "variety.bin", "--doc", document)
    lengths = [len(one["frames"]) for one in json.loads(document.read_text())["segments"]]
    stats = json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)
    return 100 * pstdev(lengths) / mean(lengths), stats["mean_on_screen"]


def variety_rows(peg_map: Path) -> list[Row]:
    spreads, bodies = zip(*(varied_show(peg_map, seed) for seed in SEEDS))
    return [
        Row(f"{peg_map.stem}, variety 0.5: spread of the lengths", mean(spreads), "%", 15,
            baseline=f"worst seed {min(spreads):.1f}"),
        Row(f"{peg_map.stem}, variety 0.5: bodies on screen", mean(bodies), "", 3.5,
            baseline=f"worst seed {min(bodies):.2f}"),
    ]


def refusal_row() -> Row:
    start = time.perf_counter()
    done = subprocess.run([BIN / "search", HARD / "closed.pegs"], capture_output=True)
    seconds = time.perf_counter() - start
    if b"found 0 of" not in done.stderr:
        raise RuntimeError("search did not refuse the closed map")
    return Row("time to refuse a closed map", seconds, "s", 3, lower_is_better=True)


def logo_fill_row() -> Row:
    logo = HARD / "logo.pegs"
    rate = plain_rate(logo)
    filled = run(BIN / "pegfall", "build", logo, "--set", "search.count=fill", "--set", "rom=32k",
                 "-o", WORK / "logo.bin")
    return Row("logo: time for a filled 32K", filled.seconds * rate, "drops", 25000, 15000, True,
               f"{filled.seconds:.2f} s; plain loop {rate:,.0f} drops/s", filled.peak_mb)


def measure() -> list[Row]:
    return [*(row for one in MAPS for row in variety_rows(one)), refusal_row(), logo_fill_row()]
