"""Hand-made 2600 documents with every effect, for each kernel."""

import random

import drills
import lane_drills

GRADIENT = ["$62", "$04", "$D2", "$22", "$90"]


def every_effect(background="$B4"):
    return {"sync": {"frames": 11, "offset": 3}, "effects": [
        {"fade": "in", "frame": 2, "frames": 12},
        {"fade": "out", "frame": 100, "frames": 9}, {"fade": "in", "frame": 110, "frames": 5},
        {"colors": {"pegs": ["$44", "$C8", "$1E", "$7C"], "background": background}, "frame": 60},
        {"cycle": "pegs", "every": 3, "frame": 20}, {"cycle": "background", "every": 1},
        {"flash": "hit", "frame": 10, "frames": 130}, {"flash": "beat", "frame": 30}]}


def with_hits(document):
    for k, segment in enumerate(document["segments"]):
        segment["hits"] = [[age, 60] for age in range(k, len(segment["frames"]), 23)]
    return document


def ring(gap, shading=None, count=10, **scene):
    """Trains of five at the least gap, which pass every x at every phase."""
    document = drills.stage_set(**scene)
    if shading:
        document["scene"]["bodies"][0]["shading"] = shading
    descent, spacing = drills.descent(document), drills.CELL + gap
    segments = [[[(16 * k + y // 4) % 160, y, y // 3 % 4] for y in descent] for k in range(count)]
    rest = max(spacing, len(descent) - 4 * spacing)
    waits = [spacing if k % 5 else rest if k else 1 for k in range(count)]
    drills.scripted(document, segments, waits, loop=False)
    for k, entry in enumerate(document["script"]["entries"]):
        entry["color"] = drills.COLORS[k % 2]
    return with_hits(document)


def small(**scene):
    return ring(1, **every_effect() | scene)


def full(shading=True, count=5, tv="pal", **scene):
    rng = random.Random(2)
    rows = (28 if tv == "pal" else 24) - 2 * ("text" in scene)
    pegs = ["".join(rng.choice("#.") for _ in range(40)) for _ in range(rows)]
    colors = {"background": GRADIENT, "pegs": ["$0A", "$38", "$B6"]}
    return ring(3, shading, count, tv=tv, pegs=pegs, colors=colors,
                **every_effect(["$B4", "$B2"]) | scene)


def lanes(gradient=False, count=4, **scene):
    keys = every_effect(GRADIENT if gradient else "$B4")
    return with_hits(lane_drills.crowd(count, **keys | scene))
