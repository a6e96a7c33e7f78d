"""What the five-stage pipe costs beside `pegfall build`, which is the same in one process."""

import json

from harness import BIN, MAPS, WORK, Row, quickest, run

DROPS = 400
STAGES = ("simulate", "quantize", "sepmatrix", "shuffle", "romlink")


def measure() -> list[Row]:
    rows = []
    for peg_map in MAPS:
        scene = WORK / f"listed-{peg_map.stem}.json"
        wanted = {"pegs": str(peg_map), "search": {"count": DROPS}}
        scene.write_bytes(run(BIN / "search", stdin=json.dumps(wanted).encode()).stdout)
        build = quickest(BIN / "pegfall", "build", scene)
        pipe = quickest("sh", "-c", " | ".join(f"'{BIN / stage}'" for stage in STAGES),
                        stdin=scene.read_bytes())
        assert pipe.stdout == build.stdout
        rows.append(Row(f"the pipe on {DROPS} listed drops, {peg_map.stem}",
                        pipe.seconds / build.seconds, "x", reach=3, aim=1.5, lower_is_better=True,
                        baseline=f"pegfall build: {build.seconds:.2f} s", peak_mb=pipe.peak_mb))
    return rows
