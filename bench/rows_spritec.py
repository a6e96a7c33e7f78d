"""The sprite compiler: cycles to draw and erase, bytes of code, and the time that it takes.

The cycles are those that spritec reports; tests/spritec has MAME count the same
routines. DynoSprite's figures are constants, since it is not part of the build.
"""

import json
import random
import statistics
from pathlib import Path
from typing import Any

from PIL import Image  # type: ignore[import]

from harness import BIN, ROOT, WORK, Row, quickest, run

SPRITES = ROOT / "bench" / "sprites"
BOXES = sorted(SPRITES.glob("boxes/*.png"))
DIGITS = sorted(SPRITES.glob("digits/*.png"))

Sprite = dict[str, Any]


def compile_all(paths: list[Path], *options: str) -> list[Sprite]:
    output = run(BIN / "spritec", "--json", *options, *paths).stdout
    return [json.loads(line) for line in output.splitlines()]


def mean_cycles(sprites: list[Sprite]) -> float:
    """Of a draw and its erase, over the sprites and their parities."""
    return statistics.fmean(
        sum(routine.get("odd_cycles" if parity else "cycles", routine["cycles"])
            for routine in sprite["routines"] if routine["parity"] in (parity, None))
        for sprite in sprites for parity in ((0,) if sprite["align"] == "byte" else (0, 1)))


def mean_bytes(sprites: list[Sprite]) -> float:
    return statistics.fmean(sum(routine["bytes"] for routine in sprite["routines"])
                            for sprite in sprites)


def cycles_row(what: str, paths: list[Path], options: str, reach: int | None = None,
               aim: int | None = None, baseline: str = "") -> Row:
    cycles = mean_cycles(compile_all(paths, *options.split()))
    return Row(f"{what}, {options}: draw + erase", cycles, "cycles", reach, aim, True, baseline)


def noise_sprite() -> Path:
    """A hard case for the search: nearly every byte is touched, and many by half."""
    rng, picture = random.Random(1), Image.new("P", (16, 16))
    picture.putpalette(range(3 * 8))
    picture.putdata([rng.randrange(8) for _ in range(16 * 16)])
    picture.save(WORK / "noise.png", transparency=0)
    return WORK / "noise.png"


def time_row(what: str, path: Path) -> Row:
    slowest = max((quickest(BIN / "spritec", "--erase", erase, path)
                   for erase in ("saved", "copy", "flat")), key=lambda done: done.seconds)
    return Row(f"compiling {what}, slowest way to erase", slowest.seconds, "s", 1,
               lower_is_better=True, peak_mb=slowest.peak_mb)


def measure() -> list[Row]:
    return [
        cycles_row("boxes", BOXES, "--erase saved", 1350, 1080,
                   "DynoSprite 1,462; a general routine 3,720"),
        Row("boxes, --erase saved: all routines of a sprite", mean_bytes(compile_all(BOXES)),
            "bytes", 1106, lower_is_better=True, baseline="DynoSprite 1,106"),
        cycles_row("boxes", BOXES, "--erase buffer --hotspot centre", 1461,
                   baseline="DynoSprite 1,462"),
        cycles_row("boxes", BOXES, "--erase copy", 1000, 800),
        cycles_row("boxes", BOXES, "--erase copy --clean-offset 128"),
        cycles_row("boxes", BOXES, "--erase flat", 800, 640),
        cycles_row("boxes", BOXES, "--erase flat --unmasked"),
        cycles_row("15-pixel ball", [SPRITES / "ball.png"], "--erase saved", 2000,
                   baseline="DynoSprite, on a ball of its own: under 2,000"),
        # DynoSprite places text on whole bytes.
        cycles_row("8x16 digits", DIGITS, "--erase saved --align byte", 1000,
                   baseline="DynoSprite, on digits of its own: 1,000"),
        cycles_row("8x16 digits", DIGITS, "--erase saved"),
        time_row("a box", BOXES[2]),
        time_row("16x16 noise", noise_sprite()),
    ]
