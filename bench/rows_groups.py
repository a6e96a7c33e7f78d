"""Bodies that hit each other: two lanes on the 2600, and a shower on the CoCo 3. Seed 1."""

import json
from pathlib import Path

from harness import BIN, MAPS, ROOT, WORK, Row, Run, plain_rate, run

LANES = ("--set", "lanes=2")
SHOWER = ("--set", "target=coco3", "--set", "search.group=200")


def build(source: Path, *settings: str) -> tuple[Run, dict[str, float]]:
    """The timed build writes the document too, which is a small part of its time."""
    document = WORK / "groups.json"
    timed = run(BIN / "pegfall", "build", source, "-o", WORK / "groups.rom", "--doc", document,
                *settings)
    return timed, json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)


def lane_rows(peg_map: Path) -> list[Row]:
    timed, stats = build(peg_map, *LANES)
    rate = plain_rate(peg_map)
    _, filled = build(peg_map, *LANES, "--set", "search.count=fill")
    name = f"two lanes, {peg_map.stem}"
    return [
        Row(f"{name}: bodies on screen", stats["mean_on_screen"], "", 5.2, 6.5,
            baseline=f"{stats['max_on_screen']} at most"),
        Row(f"{name}: hits between bodies", stats["body_hits_per_second"], "a second", 1.8, 3),
        Row(f"{name}: motion in a filled 4K", filled["motion_seconds"], "s", 100, 160),
        Row(f"{name}: time for a default build", timed.seconds * rate, "drops", 30000, 6000, True,
            f"{timed.seconds:.2f} s; plain loop {rate:,.0f} drops/s", timed.peak_mb),
    ]


def shower_rows(name: str, source: Path, *settings: str) -> list[Row]:
    timed, stats = build(source, *settings)
    once = stats["motion_seconds"] / stats["mean_on_screen"]
    return [
        Row(f"{name}: bodies in view", stats["mean_on_screen"], "", 22, 30,
            baseline=f"one shower lasts {once:.1f} s", peak_mb=timed.peak_mb),
        Row(f"{name}: hits between bodies", stats["body_hits_per_second"], "a second", 8, 20),
        Row(f"{name}: busiest frame", stats["max_load"], "fields", 1, lower_is_better=True),
        Row(f"{name}: show", stats["show_seconds"], "s", 30),
    ]


def measure() -> list[Row]:
    examples = ROOT / "examples"
    return [*(row for peg_map in MAPS for row in lane_rows(peg_map)),
            *shower_rows("default shower", examples / "coco3" / "garlands.pegs", *SHOWER),
            *shower_rows("coco3-marbles.json", examples / "coco3-marbles.json")]
