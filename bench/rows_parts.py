"""What a production of six parts takes of an 8K cartridge."""

import json
import re

from harness import BIN, MAPS, ROOT, WORK, Row, run

SONG_BYTES = 1000
PARTS = 6


def bytes_used(scene: dict[str, object]) -> int:
    """With the song's tables counted as SONG_BYTES, whatever they take."""
    document = WORK / "parts.json"
    run(BIN / "pegfall", "build", "--doc", document, "-o", WORK / "parts.bin", "-",
        stdin=json.dumps(scene).encode())
    said = run(BIN / "romlink", "--map", "-o", WORK / "parts.bin", document).stdout.decode()
    song = sum(map(int, re.findall(r"music +(\d+)", said)))
    return sum(map(int, re.findall(r"(\d+) of \d+ bytes used", said))) - song + SONG_BYTES


def measure() -> list[Row]:
    maps = [*MAPS, *sorted((ROOT / "bench/maps/other").glob("*.pegs"))][:PARTS]
    rows = []
    for transition in ("fade", "cut"):
        scene: dict[str, object] = {
            "music": str(ROOT / "examples/demo.ttt"), "show_seconds": 10, "transition": transition,
            "parts": [{"pegs": str(peg_map)} for peg_map in maps]}
        rows.append(Row(f"six parts of 10 s and a 1,000-byte song, {transition}", bytes_used(scene),
                        "bytes", reach=8192, lower_is_better=True))
    return rows
