"""Shows that keep time: PAL, the default box, seed 1."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from harness import BIN, MAPS, ROOT, WORK, Row, plain_rate, run

OTHER_MAPS = sorted((ROOT / "bench" / "maps" / "other").glob("*.pegs"))
TUNE_MAPS = [peg_map for peg_map in MAPS if peg_map.stem != "dense"]
ENGINES = ("fixed", "box2d")
MINUTE = 3000  # frames

Keys = dict[str, object]


@dataclass
class Show:
    stats: dict[str, float]
    drops_a_minute: float  # what the plain loop simulates in the time that a minute of it took


def tune(seed: int, speeds: tuple[int, int] | None, goto: int = -1) -> Keys:
    """A minute of about three notes a second. With no `speeds`, each pattern has its own."""
    rng = random.Random(seed)
    hold, note = {"type": 0}, {"type": 1, "number": 0, "value": 20}

    def pattern() -> Keys:
        rows: list[dict[str, int]] = []
        while len(rows) < 32:
            rows += [note] + [hold] * rng.choice([0, 1, 1, 1, 1, 2, 3, 3, 3, 5])
        return {"notes": rows[:32], "oddspeed": rng.randint(5, 8), "evenspeed": rng.randint(5, 7)}

    order = [{"patternindex": index, "gototarget": -1} for index in (0, 1, 0, 2, 3, 4, 3, 5) * 2]
    order[-1]["gototarget"] = goto
    odd, even = speeds or (6, 6)
    instrument = {"waveform": 4, "envelopeLength": 2, "sustainStart": 0, "releaseStart": 1,
                  "volumes": [8, 0], "frequencies": [0, 0]}
    return {"version": 1, "tvmode": "pal", "oddspeed": odd, "evenspeed": even,
            "globalspeed": bool(speeds), "instruments": [instrument], "percussion": [],
            "patterns": [*(pattern() for _ in range(6)), {"notes": [hold]}],
            "channels": [{"sequence": order}, {"sequence": [{"patternindex": 6}]}]}


def build(peg_map: Path, engine: str, keys: Keys) -> Show:
    scene, document = WORK / "sync-scene.json", WORK / "sync.json"
    scene.write_text(json.dumps({"pegs": str(peg_map), "engine": engine, **keys}))
    timed = run(BIN / "pegfall", "build", scene, "-o", WORK / "sync.bin", "--doc", document)
    stats = json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)
    rate = plain_rate(peg_map) if engine == "fixed" and peg_map in MAPS else 0
    return Show(stats, timed.seconds * rate * MINUTE / stats["show_frames"])


def rows_of(name: str, shows: list[Show], is_tune: bool) -> list[Row]:
    """Each row gives the worst of the shows."""
    def row(key: str, reach: float, aim: float | None) -> Row:
        return Row(f"{name}: {key}", min(show.stats[key] for show in shows), "", reach, aim)

    if is_tune:
        rows = [row("on_beat", 0.95, 1), row("beats_struck", 0.90, 0.98),
                row("mean_on_screen", 2.8, 3.5)]
    else:
        rows = [row("on_beat", 0.98, 1), row("mean_on_screen", 3.0, 3.8)]
    rows.append(row("hits_per_second", 3, None))
    slowest = max(show.drops_a_minute for show in shows)
    if slowest:
        rows.append(Row(f"{name}: time for a minute", slowest, "drops", 40000, 8000, True))
    return rows


def measure() -> list[Row]:
    grid: Keys = {"sync": {"frames": 12}}

    def playing(song: Keys) -> Keys:
        return {"music": song, "sync": {"channel": 0}}

    rows = []
    for engine in ENGINES:
        rows += rows_of(f"12 frames, {engine}", [build(one, engine, grid) for one in MAPS], False)
        rows += rows_of(f"a tune, {engine}",
                        [build(one, engine, playing(tune(1, (6, 6)))) for one in TUNE_MAPS], True)
    rows += rows_of("12 frames, other maps", [build(one, "fixed", grid) for one in OTHER_MAPS],
                    False)
    songs = [tune(2, (7, 5)), tune(3, (7, 4)), tune(4, None), tune(5, None, goto=2)]
    return rows + rows_of("other tunes and maps", [build(one, "fixed", playing(song))
                                                   for one, song in zip(OTHER_MAPS, songs)], True)
