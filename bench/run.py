"""Measures the project's figures and prints them as one table.

usage: run.py [TOPIC]...    Each rows_TOPIC.py beside this file gives some rows; all by default.
"""

import importlib
import sys
from pathlib import Path

from harness import WORK, Row

HEADINGS = ["figure", "measured", "reach", "aim", "", "peak memory", "baseline"]


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def meets(row: Row, goal: float) -> bool:
    return row.measured <= goal if row.lower_is_better else row.measured >= goal


def verdict(row: Row) -> str:
    if row.reach is not None and not meets(row, row.reach):
        return "MISSED"
    if row.aim is not None and meets(row, row.aim):
        return "aim"
    return "" if row.reach is None else "reach"


def cells(row: Row) -> list[str]:
    memory = "" if row.peak_mb is None else f"{row.peak_mb:.0f} MB"
    return [row.what, f"{number(row.measured)} {row.unit}".rstrip(), number(row.reach),
            number(row.aim), verdict(row), memory, row.baseline]


def print_table(rows: list[Row]) -> None:
    lines = [HEADINGS, *map(cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |")


def main(wanted: list[str]) -> int:
    topics = sorted(path.stem[len("rows_"):] for path in Path(__file__).parent.glob("rows_*.py"))
    for topic in set(wanted) - set(topics):
        print(f"bench: no topic '{topic}'; there are: {' '.join(topics)}", file=sys.stderr)
        return 2
    WORK.mkdir(parents=True, exist_ok=True)
    missed = False
    for topic in wanted or topics:
        print(f"\n{topic}\n", flush=True)
        rows: list[Row] = importlib.import_module(f"rows_{topic}").measure()
        print_table(rows)
        missed |= any(verdict(row) == "MISSED" for row in rows)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
