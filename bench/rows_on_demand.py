"""What fifty shots of a ball take as an export on demand."""

import json
import re

from harness import BIN, MAPS, WORK, Row, run

HOST_BYTES = 800
SHOTS = 50


def export_bytes(peg_map: str) -> int:
    scene = {"pegs": peg_map, "bodies": [{"shape": "circle", "size": 7}],
             "drops": [{"x": 6 + 3 * shot} for shot in range(SHOTS)]}
    document = run(BIN / "search", "--mend", stdin=json.dumps(scene).encode()).stdout
    for stage in ("simulate", "quantize"):
        document = run(BIN / stage, stdin=document).stdout
    run(BIN / "romlink", "--export", WORK / "shots", "--on-demand", stdin=document)
    return int(re.findall(r"^; ROM +(\d+)", (WORK / "shots/pf-show.asm").read_text(), re.M)[0])


def measure() -> list[Row]:
    return [Row(f"{SHOTS} shots of a ball on demand, {peg_map.stem}", export_bytes(str(peg_map)),
                "bytes", reach=4096 - HOST_BYTES, lower_is_better=True) for peg_map in MAPS]
