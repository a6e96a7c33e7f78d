"""Judges a document's groups from its own frames and sprites."""

import functools
import itertools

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
    """The set of pixels that a segment lights at that age."""
    segment = document["segments"][number]
    x, y, frame = segment["frames"][age]
    rows = tuple(document["sprites"][segment["body"]]["frames"][frame])
    return shifted(document, pixels_of(rows), x, y)


@functools.cache
def pixels_of(rows):
    return [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel != "."]


def shifted(document, pixels, dx, dy):
    width = document["field"]["width"]
    return {((x + dx) % width, y + dy) for x, y in pixels}


def free_pixels(document, one, other):
    """Between the nearest two of their pixels, along an axis or a diagonal."""
    return next(gap for gap in itertools.count()
                if any(other & shifted(document, one, dx, dy) for dx, dy
                       in itertools.product(range(-gap - 1, gap + 2), repeat=2)))


def overlap(document, one, other):
    """The least shift, along an axis or a diagonal, that parts them."""
    return next(depth for depth in itertools.count()
                if any(other.isdisjoint(shifted(document, one, dx * depth, dy * depth))
                       for dx, dy in itertools.product((0, -1, 1), repeat=2)))


def shown_contacts(document):
    """The free pixels at each hit between two bodies in view, and the deepest overlap of all."""
    segments, gaps, deepest = document["segments"], [], 0
    width, cell = document["field"]["width"], len(document["sprites"][0]["frames"][0])
    cell = min(cell, 16)  # no body of these tests is larger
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
    owners, script = {}, document["script"]
    for base in range(0, frames, script["length"]) if script["loop"] else [0]:
        for start, number in launches(document):
            name, offset = offset_of.get(number, (number, 0))
            owner = name, base + start - offset
            for age in range(min(len(document["segments"][number]["frames"]),
                                 frames - base - start)):
                for x, y in lit(document, number, age):
                    assert owners.setdefault((base + start + age, x, y), owner) == owner
