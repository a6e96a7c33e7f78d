"""The engines' speed, and how alike their falls are.

Run by itself, after `make bench BENCH=physics`, it prints the comparisons in docs/physics.md.
"""

import bisect
import json
import statistics
from pathlib import Path

from harness import BUILD, MAPS, REPEATS, Row, plain_rate, run

TIMED_DROPS = 20000
COMPARED = {"each": 5000, "groups": 500}  # on each map
ENGINES = ("box2d", "fixed")
BODIES: dict[str, object] = {
    "box": {},
    "circle": {"shape": "circle"},
    "plank": {"size": [14, 3]},
    "L": {"shape": {"polygon": [[0, 0], [3, 0], [3, 8], [8, 8], [8, 11], [0, 11]]}},
    "pixel art": {"shape": {"pixels": ["###......", "#.#######", "###...#.#", "......#.."]}},
}
MEASURES = ("frames", "hits", "exit x")


def drops(peg_map: Path, engine: str, body: object, *args: object) -> str:
    scene = {"pegs": str(peg_map), "engine": engine, "bodies": [body]}
    return run(BUILD / "bench" / "drops", *args, stdin=json.dumps(scene).encode()).stdout.decode()


def speed_row(peg_map: Path, engine: str, plain: float) -> Row:
    rate = max(float(drops(peg_map, engine, {}, TIMED_DROPS)) for _ in range(REPEATS))
    reach, aim = (5, 20) if engine == "fixed" else (None, None)
    return Row(f"{engine} engine on one core, {peg_map.stem}", rate / plain, "x plain loop",
               reach, aim, baseline=f"{rate:,.0f} against {plain:,.0f} drops/s")


class Sample:
    """The same random drops on every map. The measures are of those that left the field."""

    def __init__(self, engine: str, body: object, kind: str = "each") -> None:
        falls = [[float(word) for word in line.split()] for peg_map in MAPS
                 for line in drops(peg_map, engine, body, COMPARED[kind], kind).splitlines()]
        left = [fall[1:4] for fall in falls if fall[0]]
        self.share_left = len(left) / len(falls)
        self.deepest = max(fall[4] for fall in falls)
        self.measures = [sorted(column) for column in zip(*left)]


def distance(one: list[float], other: list[float]) -> float:
    """Kolmogorov and Smirnov's: the widest gap between two cumulative distributions."""
    return max(abs(bisect.bisect(one, value) / len(one) - bisect.bisect(other, value) / len(other))
               for value in {*one, *other})


def measure() -> list[Row]:
    rows = []
    for peg_map in MAPS:
        plain = plain_rate(peg_map)
        rows += [speed_row(peg_map, engine, plain) for engine in ENGINES]
    for kind, what in (("each", ""), ("groups", "groups' ")):
        box2d, fixed = (Sample(engine, {}, kind) for engine in ENGINES)
        rows += [Row(f"fixed against Box2D, {what}{name}", distance(one, other), "KS distance",
                     lower_is_better=True)
                 for name, one, other in zip(MEASURES, box2d.measures, fixed.measures)]
    return rows


def print_comparison(kind: str) -> None:
    print("| body | engine | left | " + " | ".join(MEASURES) + " | deepest |")
    print("|---" * 7 + "|")
    for name, body in BODIES.items():
        box2d, fixed = (Sample(engine, body, kind) for engine in ENGINES)
        for engine, sample in zip(ENGINES, (box2d, fixed)):
            spreads = " | ".join(f"{statistics.mean(values):.1f} ± {statistics.stdev(values):.1f}"
                                 for values in sample.measures)
            print(f"| {name} | {engine} | {sample.share_left:.1%} | {spreads} | "
                  f"{sample.deepest:.2f} |")
        gaps = " | ".join(f"{distance(*pair):.3f}" for pair in zip(box2d.measures, fixed.measures))
        print(f"| | *distance* | | {gaps} | |")


if __name__ == "__main__":
    print_comparison("each")
    print()
    print_comparison("groups")
