"""The Atari 2600's headline figures: PAL, default tolerance, seed 1."""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from harness import BIN, BUILD, MAPS, ROOT, WORK, Row, Run, plain_rate, quickest, run

OTHER_MAPS = sorted((ROOT / "bench" / "maps" / "other").glob("*.pegs"))
FILL = ("--set", "search.count=fill")
MATRIX_SEGMENTS = 400
FIELD_WIDTH = 160


@dataclass
class Build:
    rom: Path
    document: Path
    timed: Run
    drops: float  # what the plain loop simulates in the time that the build took
    stats: dict[str, float]


def build(peg_map: Path, kind: str, *settings: str) -> Build:
    """The timed builds write the cartridge alone; another one gives the document."""
    rom, document = (WORK / f"{peg_map.stem}-{kind}.{ending}" for ending in ("bin", "json"))
    command = (BIN / "pegfall", "build", peg_map, "-o", rom, *settings)
    timed = quickest(*command) if peg_map in MAPS else run(*command)
    drops = timed.seconds * plain_rate(peg_map)
    run(*command, "--doc", document)
    stats = json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)
    return Build(rom, document, timed, drops, stats)


def builds(peg_map: Path) -> dict[str, Build]:
    return {"default": build(peg_map, "default"),
            "4K": build(peg_map, "4k", *FILL),
            "32K": build(peg_map, "32k", *FILL, "--set", "rom=32k")}


def shared_frames(one: list[list[int]], other: list[list[int]]) -> int:
    """How long two falls stay within two pixels, from their start."""
    return next((age for age, (a, b) in enumerate(zip(one, other))
                 if 2 < abs(a[0] - b[0]) < FIELD_WIDTH - 2 or abs(a[1] - b[1]) > 2),
                min(len(one), len(other)))


def repeated_percent(made: Build) -> float:
    """A search could gain motion by nudging a few good falls, whose first bounces then repeat."""
    falls = [segment["frames"] for segment in json.loads(made.document.read_text())["segments"]]
    repeated = sum(max((shared_frames(fall, other) for other in falls[:i]), default=0)
                   for i, fall in enumerate(falls))
    return 100 * repeated / sum(map(len, falls))


def map_rows(name: str, made: list[dict[str, Build]]) -> list[Row]:
    """Of several maps, each row gives the worst."""
    def most(kind: str, key: str) -> float:
        return max(one[kind].stats[key] for one in made)

    def least(kind: str, key: str) -> float:
        return min(one[kind].stats[key] for one in made)

    def time_row(kind: str, what: str, reach: int, aim: int) -> Row:
        slowest = max((one[kind] for one in made), key=lambda one: one.drops)
        seconds = slowest.timed.seconds
        return Row(f"{name}: time for {what}", slowest.drops, "drops", reach, aim, True,
                   f"{seconds:.2f} s; plain loop {slowest.drops / seconds:,.0f} drops/s",
                   slowest.timed.peak_mb)

    return [
        *(Row(f"{name}: bytes a frame, {kind}", most(kind, "bytes_per_frame"), "", 0.30, 0.20, True,
              "IOCaste: 3") for kind in made[0]),
        Row(f"{name}: motion in a filled 4K", least("4K", "motion_seconds"), "s", 150, 240),
        Row(f"{name}: motion in a filled 32K", least("32K", "motion_seconds") / 60, "min", 30, 45),
        *(Row(f"{name}: frames that repeat another fall's start, {kind}",
              max(repeated_percent(one[kind]) for one in made), "%") for kind in ("4K", "32K")),
        Row(f"{name}: bodies on screen", least("default", "mean_on_screen"), ""),
        time_row("default", "a default build", 4000, 1000),
        time_row("32K", "a filled 32K", 25000, 15000),
    ]


def summary_rows(made: list[dict[str, Build]], others: list[dict[str, Build]]) -> list[Row]:
    def bodies(which: list[dict[str, Build]]) -> float:
        return mean(one["default"].stats["mean_on_screen"] for one in which)

    def memory(kind: str) -> float:
        return max(one[kind].timed.peak_mb for one in made + others)

    return [
        Row("bodies on screen, mean of the three maps", bodies(made), "", 3.8, 4.5,
            baseline="IOCaste's method: 2.6 to 2.9"),
        Row("bodies on screen, mean of the other maps", bodies(others), "", 3.8, 4.5),
        Row("memory for a default build", memory("default"), "MB", 100, lower_is_better=True),
        Row("memory for a filled 32K", memory("32K"), "MB", 500, lower_is_better=True),
    ]


def verify_row(kind: str, made: Build) -> Row:
    """verify's failure ends the benchmark."""
    checked = run(BIN / "verify", made.rom, made.document)
    return Row(f"a filled {kind} passes verify", made.stats["show_seconds"], "s of show",
               baseline=f"{made.stats['rom_free']} bytes free", peak_mb=checked.peak_mb)


def through_quantize(peg_map: Path, count: int) -> tuple[bytes, float]:
    """The document, and the processor time that it took."""
    falls = run(BIN / "simulate", peg_map, "--set", f"search.count={count}")
    segments = run(BIN / "quantize", stdin=falls.stdout)
    return segments.stdout, falls.cpu_seconds + segments.cpu_seconds


def matrix_rows(peg_map: Path) -> list[Row]:
    document, _ = through_quantize(peg_map, MATRIX_SEGMENTS)
    report = run(BUILD / "bench" / "matrix", stdin=document).stdout
    ours, theirs, unsafe = map(float, report.split())
    program = quickest(BIN / "sepmatrix", stdin=document)
    return [
        Row(f"{peg_map.stem}: matrix of {MATRIX_SEGMENTS} segments", theirs / ours, "x", 20, 100,
            baseline=f"{ours * 1000:.1f} ms; brute force {theirs * 1000:.0f} ms, "
                     f"unsafe for {unsafe / MATRIX_SEGMENTS ** 2:.1%} of pairs"),
        Row(f"{peg_map.stem}: that sepmatrix run, JSON included", program.seconds * 1000, "ms",
            peak_mb=program.peak_mb),
    ]


def scaling_rows(peg_map: Path) -> list[Row]:
    def whole_build(count: int) -> Run:
        return quickest(BIN / "pegfall", "build", peg_map, "-o", WORK / "scaling.bin",
                        "--set", f"search.count={count}")

    few, many = whole_build(50), whole_build(500)
    before, after = (through_quantize(peg_map, count)[1] for count in (150, 1500))
    return [
        Row("cost of 500 falls over 50, whole build", many.cpu_seconds / few.cpu_seconds, "x", 12,
            lower_is_better=True, peak_mb=many.peak_mb),
        Row("cost of 1,500 falls over 150, up to the matrix", after / before, "x", 12,
            lower_is_better=True),
    ]


def measure() -> list[Row]:
    made, others = [builds(one) for one in MAPS], [builds(one) for one in OTHER_MAPS]
    rows = [row for one, its in zip(MAPS, made) for row in map_rows(one.stem, [its])]
    rows += map_rows(f"worst of {len(others)} others", others)
    rows += summary_rows(made, others)
    rows += [row for one in MAPS for row in matrix_rows(one)]
    rows += scaling_rows(MAPS[-1])
    return rows + [verify_row(kind, made[-1][kind]) for kind in ("4K", "32K")]
