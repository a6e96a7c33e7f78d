"""The CoCo 3's figures. Times are MAME's cycles, so they do not depend on this machine."""

import json
from typing import Any

from coco3_probe import CYCLES_A_MILLISECOND, link, probe
from harness import BIN, ROOT, WORK, Row, run

Scene = dict[str, Any]

SWEEP_FRAMES = 160  # of the camera, each way
PANS = {
    "across": {"x": 2 * SWEEP_FRAMES},
    "down": {"y": SWEEP_FRAMES},
}
BRICKS = {"pixels": ["0" * 16, *["0" + "1" * 15] * 7, "0" * 16, *["1" * 8 + "0" + "1" * 7] * 7],
          "palette": ["#000000", "#000055"]}
STAGES = ("simulate", "quantize", "sepmatrix", "shuffle")
SEEDS = (1, 2, 3)


def lattice(columns: int, rows: int) -> list[str]:
    """A peg in every fifth cell of every fourth row."""
    return ["".join("#" if row % 4 == 3 and (column + row // 4 * 2) % 5 == 2 else "."
                    for column in range(columns)) for row in range(rows)]


def through(document: bytes, *stages: str) -> bytes:
    for stage in stages:
        document = run(BIN / stage, stdin=document).stdout
    return document


def figures(document: bytes) -> dict[str, float]:
    stats: dict[str, float] = json.loads(
        run(BIN / "preview", "--stats", "--json", stdin=document).stdout)
    return stats


def verify(document: bytes, *flags: str) -> None:
    rom = WORK / "coco3.ccc"
    rom.write_bytes(link(document).image)
    run(BIN / "verify", rom, "-", *flags, stdin=document)


def fullest(scene: Scene, least: int) -> dict[str, float]:
    """Raises max_on_screen for as long as every frame gets its picture, and has MAME confirm it."""
    matrix = through(json.dumps(scene).encode(), *STAGES[:-1])
    best = b""
    for limit in range(least, 65):
        document = run(BIN / "shuffle", "--set", f"max_on_screen={limit}", stdin=matrix).stdout
        if figures(document)["max_load"] > 1:
            break
        best = document
    verify(best, "--every-frame")
    return figures(best)


def crowd_rows(what: str, scene: Scene, reach: int, aim: int) -> list[Row]:
    common = {"target": "coco3", "ram": "512k", "sound": True, "show_seconds": 20}
    stats = fullest({**common, **scene}, reach)
    return [Row(f"coco3: mean bodies in view at 60 Hz, {what}", stats["mean_on_screen"], "bodies",
                reach, aim, baseline=f"at most {stats['max_on_screen']}")]


def busy_milliseconds(stop: Scene, tiles: Scene) -> list[float]:
    """Each picture's time in a show without bodies, while the camera goes to `stop` and back."""
    scene = {"target": "coco3", "pegs": lattice(80, 50), "tiles": tiles, "show_seconds": 0,
             "drops": [{"x": 0}],
             "camera": {"path": [{"frame": 0}, {"frame": SWEEP_FRAMES, **stop},
                                 {"frame": 2 * SWEEP_FRAMES, "x": 0, "y": 0},
                                 {"frame": 3 * SWEEP_FRAMES}]}}
    document = json.loads(through(json.dumps(scene).encode(), "rotframes"))
    document["segments"] = [{"fall": 0, "body": 0, "hits": [], "frames": [[0, -100, 0]]}]
    document["script"] = {"entries": [{"wait": 3 * SWEEP_FRAMES, "segment": 0}]}
    fields = probe(link(json.dumps(document).encode()), 3 * SWEEP_FRAMES)
    return [each.cycles / CYCLES_A_MILLISECOND for each in fields]


def time_row(what: str, times: list[float], written: float, reach: float | None,
             aim: float | None) -> Row:
    return Row(f"coco3: {what}", sum(times) / len(times), "ms", reach, aim, lower_is_better=True,
               baseline=f"worst frame {max(times):.2f}; DynoSprite {written}")


def scroll_rows() -> list[Row]:
    moving, resting = slice(4, 2 * SWEEP_FRAMES), slice(2 * SWEEP_FRAMES + 4, None)
    across = busy_milliseconds(PANS["across"], {})
    bricks = {"background": BRICKS}
    return [
        time_row("2-byte scroll step, default tiles", across[moving], 4.3, 4.3, 2),
        time_row("2-byte scroll step, every tile painted",
                 busy_milliseconds(PANS["across"], bricks)[moving], 4.3, 4.3, 2),
        time_row("2-line scroll step, default tiles",
                 busy_milliseconds(PANS["down"], {})[moving], 5.0, None, None),
        time_row("2-line scroll step, every tile painted",
                 busy_milliseconds(PANS["down"], bricks)[moving], 5.0, None, None),
        time_row("empty frame, scrolling player", across[resting], 1.4, 1.4, 0.3),
    ]


def example(name: str, seed: int) -> bytes:
    falls = run(BIN / "simulate", "--set", f"seed={seed}", ROOT / "examples" / f"{name}.json")
    return through(falls.stdout, *STAGES[1:])


def example_rows(name: str, seeds: tuple[int, ...], bodies: int, aim: int | None) -> list[Row]:
    """Each figure is the worst of the seeds'. MAME plays the first seed's show."""
    documents = [example(name, seed) for seed in seeds]
    verify(documents[0], "--every-frame")
    stats = [figures(document) for document in documents]

    def row(what: str, key: str, unit: str, reach: float, goal: float | None, low: bool) -> Row:
        worst = (max if low else min)(each[key] for each in stats)
        return Row(f"coco3: {what}, examples/{name}.json", worst, unit, reach, goal, low)
    return [row("mean bodies in view", "mean_on_screen", "bodies", bodies, aim, False),
            row("busiest frame", "max_load", "fields", 1, None, True),
            row("motion", "bytes_per_frame", "bytes a frame", 1.0, 0.5, True),
            row("length", "show_seconds", "s", 60, None, False),
            row("cartridge", "rom_bytes", "bytes", 65536, None, True)]


def measure() -> list[Row]:
    WORK.mkdir(parents=True, exist_ok=True)
    return [*crowd_rows("still", {"pegs": lattice(40, 25)}, 20, 32),
            *crowd_rows("scrolling", {"pegs": lattice(80, 25), "search": {"count": 72}}, 12, 20),
            *scroll_rows(), *example_rows("coco3", SEEDS[:1], 30, 32),
            *example_rows("coco3-scroll", SEEDS, 20, None)]
