"""Judges a document's groups from its own frames and sprites."""

import itertools

import numpy as np

from support import run, stage


def stats(document):
    return stage("preview", document, "--stats", "--json")


def finished(scene):
    for program in ("simulate", "quantize", "sepmatrix"):
        scene = run(program, stdin=scene).stdout
    return stage("shuffle", scene)


def groups_of(document):
    """The segments of each group, by its name, as (segment number, frame within the group)."""
    groups = {}
    for number, segment in enumerate(document["segments"]):
        drop = document["scene"]["drops"][segment["drop"]]
        if "group" in drop:
            groups.setdefault(drop["group"], []).append(
                (number, drop.get("delay", 0) + segment["first_frame"]))
    return groups


def launches(document):
    """(frame, segment) of each entry."""
    entries = document["script"]["entries"]
    return list(zip(itertools.accumulate(entry["wait"] for entry in entries),
                    (entry["segment"] for entry in entries)))


def assert_launched_whole(document):
    for members in groups_of(document).values():
        starts = [[frame - offset for frame, segment in launches(document) if segment == number]
                  for number, offset in members]
        assert starts[0] and all(other == starts[0] for other in starts)


def lit(document, number, age):
    """The pixels that a segment lights at that age, as rows of (x, y)."""
    segment = document["segments"][number]
    x, y, frame = segment["frames"][age]
    rows = document["sprites"][segment["body"]]["frames"][frame]
    return np.array([(x + across, y + down) for down, row in enumerate(rows)
                     for across, pixel in enumerate(row) if pixel != "."])


def offsets(document, one, other):
    """From each pixel of one body to each of another, the short way round the field."""
    width = document["field"]["width"]
    apart = (one[:, None] - other[None, :]).reshape(-1, 2)
    apart[:, 0] = (apart[:, 0] + width // 2) % width - width // 2
    return apart


def free_pixels(document, one, other):
    return np.abs(offsets(document, one, other)).max(axis=1).min() - 1


def overlap(document, one, other):
    """The least shift, in pixels along the axes and diagonals, that parts them."""
    touching = set(map(tuple, offsets(document, one, other)))
    return next(depth for depth in itertools.count()
                if any((dx * depth, dy * depth) not in touching
                       for dx in (-1, 0, 1) for dy in (-1, 0, 1)))


def shown_contacts(document):
    """The free pixels at each hit between two bodies in view, and the deepest overlap of all."""
    segments, gaps, deepest = document["segments"], [], 0
    width, cell = document["field"]["width"], len(document["sprites"][0]["frames"][0])
    for members in groups_of(document).values():
        for (a, start), (b, other_start) in itertools.combinations(members, 2):
            hits = {hit[0] for hit in segments[a]["hits"] if hit[2:] == [segments[b]["drop"]]}
            for age, (x, y, _) in enumerate(segments[a]["frames"]):
                other_age = age + start - other_start
                if not 0 <= other_age < len(segments[b]["frames"]):
                    continue
                other_x, other_y, _ = segments[b]["frames"][other_age]
                near = abs(y - other_y) < cell and (x - other_x + cell) % width < 2 * cell
                if near or age in hits:
                    pixels = lit(document, a, age), lit(document, b, other_age)
                    deepest = max(deepest, overlap(document, *pixels))
                    gaps += [free_pixels(document, *pixels)] * (age in hits)
    return gaps, deepest


def assert_groups_never_touch(document, frames):
    """Over that many frames from power-on, no pixel is lit by two launches of groups."""
    offset_of = {number: (name, offset) for name, members in groups_of(document).items()
                 for number, offset in members}
    owners, width, script = {}, document["field"]["width"], document["script"]
    for base in range(0, frames, script["length"]) if script["loop"] else [0]:
        for start, number in launches(document):
            name, offset = offset_of.get(number, (number, 0))
            owner = name, base + start - offset
            for age in range(min(len(document["segments"][number]["frames"]),
                                 frames - base - start)):
                for x, y in lit(document, number, age).tolist():
                    assert owners.setdefault((base + start + age, x % width, y), owner) == owner
