"""What music, hit sounds and strong gravity take of a 4K cartridge: PAL, seed 1."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

from harness import BIN, MAPS, ROOT, WORK, Row, run

HOLD, SLIDE = 0, 4  # TIATracker's types of note
SOUND, FILL = ("--set", "sound=true"), ("--set", "search.count=fill")
GRAVITY_GOALS = {600: (0.40, 0.33), 2000: (1.0, 0.7)}


def document_of(peg_map: Path, *settings: str) -> Any:
    document = WORK / "room.json"
    run(BIN / "pegfall", "build", peg_map, "-o", WORK / "room.bin", "--doc", document, *settings)
    return json.loads(document.read_text())


def with_keys(document: Any, **keys: object) -> bytes:
    return json.dumps(document | {"scene": document["scene"] | keys}).encode()


def stats(document: bytes) -> Any:
    return json.loads(run(BIN / "preview", "--stats", "--json", stdin=document).stdout)


def mapped_bytes(document: bytes, use: str) -> int:
    """Of the export if the scene has a max_bytes, or else of the cartridge."""
    said = run(BIN / "romlink", "--map", "-o", WORK / "room.bin", stdin=document).stdout.decode()
    return sum(map(int, re.findall(rf"^  {use} +(\d+)$", said.split("as an export")[-1], re.M)))


def code_bytes(document: bytes) -> int:
    return mapped_bytes(document, "code")


def plain_song() -> Any:
    """The demo's song, without its slides, overlays and speeds by pattern."""
    song = json.loads((ROOT / "examples" / "demo.ttt").read_text())
    for drum in song["percussion"]:
        drum["overlay"] = False
    for pattern in song["patterns"]:
        for note in pattern["notes"]:
            note["type"] = HOLD if note["type"] == SLIDE else note["type"]
    return song | {"globalspeed": True}


def player_row(document: Any) -> Row:
    added = code_bytes(with_keys(document, music=plain_song())) - code_bytes(with_keys(document))
    return Row("music player, no slide, overlay or pattern speeds", added, "bytes", 260, 200, True)


def packed_again(document: Any, **keys: object) -> bytes:
    data = with_keys({key: document[key] for key in document if key != "digests"}, **keys)
    for stage in ("quantize", "sepmatrix", "shuffle"):
        data = run(BIN / stage, stdin=data).stdout
    return data


def percent_added(marked: bytes, unmarked: bytes) -> float:
    return float(100 * (stats(marked)["bytes_per_frame"] / stats(unmarked)["bytes_per_frame"] - 1))


def marks_row(name: str, document: Any) -> Row:
    """Arcs that are fitted for hits may be larger, so the falls are also packed without any."""
    marked, silent = with_keys(document), with_keys(document, sound=False)
    hitless = packed_again(document, sound=False, fit="thorough", search=None)  # not as a fill
    added = max(percent_added(marked, unmarked) for unmarked in (silent, hitless))
    return Row(f"{name}: what marking hits adds to the motion", added, "%", 8, 3, True,
               f"and {code_bytes(marked) - code_bytes(silent)} bytes of code, with the sound's")


def listed_row(name: str, document: Any) -> Row:
    fitted = json.loads(packed_again(document, sound=True, fit="hits"))
    unfitted = percent_added(with_keys(document, sound=True), with_keys(document))
    return replace(marks_row(f"{name}, a silent show's drops", fitted),
                   baseline=f"{unfitted:.1f}% with the quick fit")


def lanes_row() -> Row:
    documents = [document_of(one, *SOUND, "--set", "lanes=2") for one in MAPS]
    added = max(percent_added(with_keys(one), with_keys(one, sound=False)) for one in documents)
    return Row("two lanes: what marking hits adds, the worst map", added, "%",
               baseline="in the same arcs, since others may not keep to their lanes")


def export_row(documents: Iterable[Any]) -> Row:
    def motion(document: Any) -> int:
        return mapped_bytes(with_keys(document, max_bytes=4000), "motion")

    def unmarked(document: Any) -> Any:
        return document | {"segments": [one | {"hits": []} for one in document["segments"]]}

    added = max(100 * (motion(one) / motion(unmarked(one)) - 1) for one in documents)
    return Row("export of twelve falls: what marking hits adds, the worst map", added, "%")


def gravity_rows(gravity: int) -> list[Row]:
    made = [stats(with_keys(document_of(one, "--set", f"gravity={gravity}"))) for one in MAPS]
    reach, aim = GRAVITY_GOALS[gravity]
    rows = [Row(f"{one.stem}: bytes a frame at gravity {gravity}", its["bytes_per_frame"], "",
                reach, aim, True, f"{its['mean_on_screen']:.2f} bodies on screen")
            for one, its in zip(MAPS, made)]
    return rows + [Row(f"bytes a frame at gravity {gravity}, mean of the three maps",
                       mean(row.measured for row in rows), "", reach, aim, True)]


def measure() -> list[Row]:
    documents = {one.stem: document_of(one) for one in MAPS}
    return [player_row(documents[MAPS[0].stem]),
            *(marks_row(one.stem, document_of(one, *SOUND)) for one in MAPS),
            *(listed_row(name, document) for name, document in documents.items()),
            *(marks_row(f"{one.stem}, filled 4K", document_of(one, *SOUND, *FILL)) for one in MAPS),
            lanes_row(), export_row(documents.values()),
            *(row for gravity in GRAVITY_GOALS for row in gravity_rows(gravity))]
