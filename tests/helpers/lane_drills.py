"""Hand-made documents that drive the two-lane kernel harder than any simulated show."""

import random

import drills
from support import stage

CELL, GAP = 8, 4


def ragged_frame(rng, top=0, bottom=CELL):
    """Random pixels, with both edges of each row lit, so that any shift shows."""
    return ["#" + "".join(rng.choice("#.") for _ in range(CELL - 2)) + "#" if top <= y < bottom
            else "." * CELL for y in range(CELL)]


def stage_set(seed=1, turns=True, rows=CELL, shading=None, mirrors=False, **scene):
    """A document with no segments yet. Its body has four frames, one, or eight mirror pairs."""
    rng = random.Random(seed)
    body = {"shape": "box", "angles": 16 if mirrors else 4 if turns else 1, "shading": shading}
    document = drills.stage_set(seed, lanes=2, **scene)
    document["scene"]["bodies"] = [{key: value for key, value in body.items() if value}]
    document = stage("rotframes", document["scene"])
    document["sprites"][0]["frames"] = [ragged_frame(rng, 0, rows) for _ in range(body["angles"])]
    if mirrors:
        frames = document["sprites"][0]["frames"]
        frames[8:] = [[row[::-1] for row in frame] for frame in frames[:8]]
    return document


def descent(document):
    """Each y at which a full cell is on screen, in order."""
    return range(1 - CELL, document["field"]["height"])


def trains(document, segments, lag, length):
    """Trains of `length` bodies fall a row a frame, in pairs. The second of a pair is `lag` rows
    behind the first, and the pairs are as close as they may be."""
    rows = sum("#" in row for row in document["sprites"][0]["frames"][0])
    starts = [k // 2 * (rows + GAP) + k % 2 * lag for k in range(length)]
    waits = [len(descent(document)) - starts[-1]] + [b - a for a, b in zip(starts, starts[1:])]
    return drills.scripted(document, segments, (waits * len(segments))[:len(segments)])


def sweep(lag=0, **options):
    """Each lane at every x and at each phase against the peg rows, crossing the other lane."""
    document = stage_set(**options)
    frames = len(document["sprites"][0]["frames"])
    return trains(document, [[[(20 * (k // 2) + y // 4 if k % 2 else 20 * (k // 2) + 19 - y // 4)
                               % 160, y, y // 3 % frames] for y in descent(document)]
                             for k in range(16)], lag, 8)


def crowd(count, **options):
    """`count` bodies at once, each of which knocks and changes course on one frame in four."""
    document = stage_set(**options)
    frames = len(document["sprites"][0]["frames"])
    return trains(document, [
        {"frames": [[(16 * k + 2 * abs((y + k) % 8 - 4)) % 160, y, y // 2 % frames]
                    for y in descent(document)],
         "hits": [[age, 60] for age in range(k % 4, 90, 4)]} for k in range(count)], 0, count)


def jumble(seed, count=14, **scene):
    """Bodies of three heights that bounce off the top and back, as close as they may."""
    rng = random.Random(seed)
    document = stage("rotframes", drills.stage_set(seed, lanes=2, **scene)["scene"] |
                     {"bodies": [{"shape": "box", "angles": 4}] * 3})
    top = rng.randint(0, 2)
    for sprite, rows in zip(document["sprites"], (1, 3, rng.randint(3, CELL - top))):
        sprite["frames"] = [ragged_frame(rng, top + i % 2 * (rows < 3), top + rows + (rows < 3))
                            for i in range(4)]
    document["segments"] = []
    for _ in range(count):
        x, y, vx, vy, frames = rng.uniform(0, 160), rng.uniform(-24, -8), 0, rng.uniform(0, 3), []
        while y < document["field"]["height"] + 4 and len(frames) < 150:
            frames.append([int(x % 160), round(y), len(frames) // 2 % 4])
            x, y, vy = x + vx, y + vy, vy + 0.07
            if rng.random() < 0.03:
                vx, vy = rng.uniform(-5, 5), rng.uniform(-1.5, 4.5)
        document["segments"].append({"body": rng.randrange(3), "frames": frames})
    return stage("shuffle", stage("sepmatrix", document), "--set", "show_seconds=0")
