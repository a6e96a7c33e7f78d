"""The 2600's full kernel: bodies on screen, and what a 4K intro has room for."""

import json
from statistics import mean

from harness import BIN, MAPS, ROOT, WORK, Row, run

LOOK = {"colors": {"background": ["$70", "$72", "$74", "$72"], "pegs": ["$2E", "$2A"]},
        "bodies": [{"shading": True}]}
LOGO = [""] * 6 + ["...###..####..###..####..##..#....#.....",
                   "...#..#.#....#.....#....#..#.#....#.....",
                   "...###..###..#.##..###..####.#....#.....",
                   "...#....#....#..#..#....#..#.#....#.....",
                   "...#....####..###..#....#..#.####.####.."]
POSTS = [""] * 8 + ["..#.......#.......#.......#.......#....."]


def build(name: str, scene: dict[str, object]) -> dict[str, float]:
    source, rom, document = (WORK / f"full-{name}.{end}" for end in ("scene.json", "bin", "json"))
    source.write_text(json.dumps(scene))
    run(BIN / "pegfall", "build", source, "-o", rom, "--doc", document)
    stats: dict[str, float] = json.loads(run(BIN / "preview", "--stats", "--json", document).stdout)
    return stats


def intro_row() -> Row:
    """As much motion as fills 4K beside a logo, a gradient, lit balls and a song."""
    stats = build("intro", {**LOOK, "pegs": LOGO + POSTS, "rom": "4k", "show_seconds": 20,
                            "bodies": [{"shape": "circle", "shading": True, "color": "$48"}],
                            "music": str(ROOT / "examples" / "demo.ttt"),
                            "search": {"count": "fill"}})
    return Row("full kernel: motion in 4K beside a logo and a song", stats["motion_seconds"], "s",
               0, 20)


def measure() -> list[Row]:
    bodies = [build(one.stem, {**LOOK, "pegs": str(one)})["mean_on_screen"] for one in MAPS]
    return [
        *(Row(f"full kernel: bodies on screen, {one.stem}", its, "")
          for one, its in zip(MAPS, bodies)),
        Row("full kernel: bodies on screen, mean of the three maps", mean(bodies), "", 4.0, 4.5),
        intro_row(),
    ]
