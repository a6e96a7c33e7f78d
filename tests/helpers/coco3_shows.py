"""CoCo 3 documents with made-up motion, which reaches places that no fall would."""

import random

from support import stage

CELL = 24


def lattice(columns=40, rows=25):
    return ["".join("#" if row % 4 == 3 and (column + row // 4 * 2) % 5 == 0 else "."
                    for column in range(columns)) for row in range(rows)]


def texture(width, height, colors, seed=1):
    """Art with a third of its pixels set."""
    rng = random.Random(seed)
    marks = "0123456789abcdef"[:len(colors)] + "." * 2 * len(colors)
    return {"pixels": ["".join(rng.choices(marks, k=width)) for _ in range(height)],
            "palette": colors}


def show(paths, entries, loop=True, hits=(), **scene):
    """`paths` are (body, frames), and `entries` (wait, segment). x and the angle wrap."""
    document = stage("rotframes", {"target": "coco3", "pegs": lattice(), "loop": loop, **scene})
    document.pop("digests", None)
    width = document["field"]["width"]
    document["segments"] = [
        {"fall": i, "body": body, "hits": list(hits),
         "frames": [[x % width, y, a % len(document["sprites"][body]["frames"])]
                    for x, y, a in frames]}
        for i, (body, frames) in enumerate(paths)]
    document["script"] = {"entries": [{"wait": w, "segment": s} for w, s in entries]}
    return document


def line(x, y, dx, dy, frames):
    return [(x + int(dx * t), y + int(dy * t), t) for t in range(frames)]


def curtain(rows, columns=13, kinds=3, **scene):
    """Rows of bodies that sway as they fall through pegs and all, over every edge of the screen."""
    length = 76  # 3 lines a frame, from above the screen to below it
    paths = [(i % kinds, [(i * CELL - 12 + t * 2 // 3, 3 * t - CELL, t + i) for t in range(length)])
             for i in range(columns)]
    wait = -(-length // rows)
    entries = [(0 if i else wait, i) for _ in range(4) for i in range(columns)]
    return show(paths, entries, **scene)


def jitter(count, frames, reach=1, **scene):
    """Bodies that shake on the spot, by up to `reach` pixels: no arc describes that for long."""
    rng = random.Random(count)
    pitch = CELL + 2 * reach
    across = 300 // pitch
    paths = [(0, [(pitch * (i % across) + rng.randint(0, 2 * reach),
                   pitch * (i // across) + rng.randint(0, 2 * reach), rng.randrange(256))
                  for _ in range(frames)]) for i in range(count)]
    return show(paths, [(0, i) for i in range(count)],
                **{"loop": False, "bodies": [{"angles": 1}], **scene})
