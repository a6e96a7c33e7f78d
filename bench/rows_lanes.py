"""How many bodies the two-lane kernel holds: slow drops on an empty map, as close as they go."""

import json

from harness import BIN, ROOT, WORK, Row, run

MUSIC = {"music": str(ROOT / "examples" / "demo.ttt")}
BOXES = {"bodies": [{"shape": "box"}]}


def most_at_once(keys: dict[str, object]) -> float:
    """The cartridge is linked too, so its RAM and its frames' time are checked."""
    drops = [{"x": x, "vy": 40, "spin": 90} for x in (40, 120)]
    scene = {"lanes": 2, "pegs": ["." * 20] * 28, "gravity": 1, "drops": drops, "sound": True,
             "max_on_screen": 10, "show_seconds": 10, **keys}
    document = WORK / "lanes.json"
    run(BIN / "pegfall", "build", "-", "-o", WORK / "lanes.rom", "--doc", document,
        stdin=json.dumps(scene).encode())
    stats = json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)
    return float(stats["max_on_screen"])


def measure() -> list[Row]:
    return [Row("two lanes: bodies at once", most_at_once({}), "", 8, 10),
            Row("two lanes: bodies at once, beside music", most_at_once({**MUSIC}), "", 8, 10),
            Row("two lanes: turning bodies at once", most_at_once({**BOXES}), "", 8, 10),
            Row("two lanes: turning bodies at once, beside music",
                most_at_once({**BOXES, **MUSIC}), "", 7, 10)]
