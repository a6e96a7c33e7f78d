"""Hand-made 2600 documents that drive the kernel harder than any simulated show."""

import random

from support import stage

COLORS = ("$1E", "$46", "$88", "$CA", "$5C", "$7E", "$A4")
CELL = 16


def ragged_frame(rng, top=0, bottom=CELL):
    """Random pixels, with both edges of each row lit, so that any shift shows."""
    return ["#" + "".join(rng.choice("#.") for _ in range(CELL - 2)) + "#" if top <= y < bottom
            else "." * CELL for y in range(CELL)]


def stage_set(seed=1, bodies=1, **scene):
    """A document with no segments yet. Every peg row differs from the next, in colour too."""
    rng = random.Random(seed)
    rows = 28 if scene.get("tv", "pal") == "pal" else 24
    document = stage("rotframes", {
        "pegs": ["".join(rng.choice("#.") for _ in range(20)) for _ in range(rows)],
        "bodies": [{"angles": 4}] * bodies,
        "colors": {"background": "$62", "pegs": ["$0A", "$38", "$B6"]}, **scene})
    for sprite in document["sprites"]:
        sprite["frames"] = [ragged_frame(rng) for _ in range(4)]
    return document


def scripted(document, segments, waits, loop=True):
    """Launch k plays segment k, in turn if there are more waits. A segment may be its frames."""
    document["segments"] = [segment if isinstance(segment, dict) else {"frames": segment}
                            for segment in segments]
    document["script"] = {"loop": loop, "entries": [
        {"wait": wait, "segment": k % len(segments), "color": COLORS[k % len(COLORS)]}
        for k, wait in enumerate(waits)]}
    return document


def descent(document):
    """Each y at which a full cell is on screen, in order."""
    return range(1 - CELL, document["field"]["height"])


def trains(document, segments):
    """Fives of bodies that fall a row a frame, with one free row between each two."""
    rest = len(descent(document)) - 4 * (CELL + 1)
    return scripted(document, segments,
                    [CELL + 1 if k % 5 else rest for k in range(len(segments))])


def sweep(**scene):
    """Every x, at each of the four phases against the peg rows."""
    document = stage_set(**scene)
    return trains(document, [[[(16 * k + y // 4) % 160, y, y // 3 % 4] for y in descent(document)]
                             for k in range(10)])


def noise(count, seed=1, **scene):
    """Nothing for the packer to hold on to: about 500 bytes a segment."""
    document, rng = stage_set(seed, **scene), random.Random(seed)
    return trains(document, [[[rng.randrange(160), y, rng.randrange(4)] for y in descent(document)]
                             for _ in range(count)])


def busiest(**scene):
    """Each frame loops the script and launches a body; the other four hit and get new velocities.

    The packed form is given, since the packer would find a cheaper one.
    """
    document = stage_set(sound=True, **scene)
    document["sprites"][0]["frames"] = [ragged_frame(random.Random(i), 0, 1) for i in range(4)]
    frames = [[(158, 1)[age % 2], 40 + 3 * age, age % 4] for age in range(5)]
    packed = bytes(frames[0]) + bytes([0x0F, 96, 96, 32, 0x0F, 256 - 96, 96, 32]) * 2
    return scripted(document, [{"frames": frames, "packed": packed.hex(),
                                "hits": [[age, 90 - 20 * age] for age in range(5)]}], [1])


def flown(start, arcs, hits=(), coarseness=0):
    """A segment under a gravity of 1. An arc is its frames and its new vx, vy and spin, or None."""
    place, velocity = [32 * value + 16 for value in start], [0, 0, 0]
    frames, packed = [list(start)], [240 + coarseness] * (coarseness > 0) + list(start)
    for length, *fresh in arcs:
        packed += [length << 3 | sum(1 << i for i, value in enumerate(fresh) if value is not None),
                   *(value % 256 for value in fresh if value is not None)]
        for age in range(len(frames), len(frames) + length):
            velocity[1] += age % 8 == 7
            velocity = [old if new is None else new for old, new in zip(velocity, fresh)]
            fresh = [None] * 3
            place = [at + (step << shift)
                     for at, step, shift in zip(place, velocity, (0, coarseness, 0))]
            frames.append([place[0] // 32 % 160, place[1] // 32, place[2] // 32 % 4])
    return {"frames": frames, "packed": bytes(packed).hex(), "hits": [list(hit) for hit in hits]}


def busiest_bounces(is_late=False, **scene):
    """As the script loops, a body is launched and four bounce. So many that hit events pay."""
    document = stage_set(sound=True, gravity=1, **scene)
    document["sprites"][0]["frames"] = [ragged_frame(random.Random(i), 0, 1) for i in range(4)]
    length = 1 + is_late
    arcs = [(length, 31, 31, 45), (length, -32, -32, 45)] * 10
    hits = [(age, 130) for age in range(length, 21 * length, length)]
    segments = [flown((159, 60 - 8 * ((k - 1) % 5), 0), arcs, hits) for k in range(20)]
    return scripted(document, segments, [25 * length if k % 5 == 1 else 1 for k in range(20)])


def jumble(seed, count=12, **scene):
    """Bodies of one to sixteen rows that bounce off the field and back, as close as they may."""
    rng = random.Random(seed)
    document = stage_set(seed, bodies=3, **scene)
    height = document["field"]["height"]
    for sprite, tallest in zip(document["sprites"], (2, 7, CELL)):
        spans = [(rng.randrange(CELL - rows + 1), rows)
                 for rows in (rng.randint(1, tallest) for _ in range(4))]
        sprite["frames"] = [ragged_frame(rng, top, top + rows) for top, rows in spans]
    document["segments"] = []
    for _ in range(count):
        x, y, vx, vy, frames = rng.uniform(0, 160), rng.uniform(-24, -8), 0, rng.uniform(0, 3), []
        while y < height + 4 and len(frames) < 150:
            frames.append([int(x % 160), round(y), len(frames) // 2 % 4])
            x, y, vy = x + vx, y + vy, vy + 0.07
            if rng.random() < 0.03:
                vx, vy = rng.uniform(-5, 5), rng.uniform(-1.5, 4.5)
        document["segments"].append({"body": rng.randrange(3), "frames": frames})
    return stage("shuffle", stage("sepmatrix", document), "--set", "show_seconds=0")
