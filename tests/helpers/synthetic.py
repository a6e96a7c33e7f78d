"""Made-up segments, and brute-force checks of matrices and scripts that share no product code."""

import random

import numpy as np

from support import stage


def blob_frames(rng, cell, count=4):
    """Ragged shapes, so that bounding boxes and lit pixels give different answers."""
    frames = []
    for _ in range(count):
        top, bottom = rng.randint(0, 5), rng.randint(9, 16)
        left = rng.randint(0, 6)
        frames.append(["".join("#" if top <= y < bottom and 0 <= x - left - y // 3 < 4 else "."
                               for x in range(cell)) for y in range(cell)])
    return frames


def bouncing_frames(rng, width, height, bounce):
    x, y, vx, vy, frames = rng.uniform(0, width), -8.0, rng.uniform(-1, 1), 0.5, []
    while y < height - 6:
        frames.append([int(x % width), round(y), len(frames) // 5 % 4])
        x, y, vy = x + vx, y + vy, vy + 0.07
        if vy > 1 and rng.random() < bounce:
            vx, vy = rng.uniform(-1.5, 1.5), -vy * rng.uniform(0, 0.7)
    return frames


def segments_document(count, seed=1, bounce=0.06, target="vcs", **scene):
    """A document as quantize would leave it. Segment i comes from the drop named "d<i>"."""
    rng = random.Random(seed)
    scene = {"target": target, "pegs": ["#"], "bodies": [{"angles": 4}], "seed": seed,
             "drops": [{"name": f"d{i}", "x": 0} for i in range(count)], **scene}
    document = stage("rotframes", scene)
    sprite, field = document["sprites"][0], document["field"]
    sprite["frames"] = blob_frames(rng, len(sprite["frames"][0]))
    document["segments"] = [
        {"fall": i, "body": 0, "hits": [[10, 50], [25 + i, 50]],
         "frames": bouncing_frames(rng, field["width"], field["height"], bounce)}
        for i in range(count)]
    return document


def matrix_document(count, **options):
    return stage("sepmatrix", segments_document(count, **options))


def lit_pixels(document, segment):
    """For each frame, the set of pixels that it lights."""
    shapes = [[(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel != "."]
              for rows in document["sprites"][segment["body"]]["frames"]]
    width = document["field"]["width"]
    return [{((x + i) % width, y + j) for i, j in shapes[a]} for x, y, a in segment["frames"]]


def clashing_delays(rule, leader, follower):
    """Every delay at which the two break the rule. They are lists from lit_pixels."""
    if rule == "outlines":
        return {t - u for t, a in enumerate(leader) for u, b in enumerate(follower[:t + 1])
                if not a.isdisjoint(b)}
    tops = np.array([min(y for _, y in pixels) for pixels in leader])
    bottoms = np.array([max(y for _, y in pixels) for pixels in follower])
    t, u = np.nonzero(bottoms[None, :] + 1 >= tops[:, None])
    return {0, *range(len(leader) - len(follower)), *(t - u)[t >= u].tolist()}


def launches(script):
    """(start, segment) for each entry."""
    starts = np.cumsum([entry["wait"] for entry in script["entries"]]).tolist()
    return list(zip(starts, (entry["segment"] for entry in script["entries"])))


def check_safe(document):
    """Plays enough passes to meet every pair. Returns the bodies on screen in the last one."""
    script, matrix = document["script"], document["separation"]["matrix"]
    lengths = [len(segment["frames"]) for segment in document["segments"]]
    length, reach = script["length"], max(*lengths, *map(max, matrix))
    passes = 2 + reach // length if script["loop"] else 1
    played = [(start + n * length, segment)
              for n in range(passes) for start, segment in launches(script)]
    crowd = np.zeros(passes * length + reach + 1, int)
    for i, (start, segment) in enumerate(played):
        crowd[start:start + lengths[segment]] += 1
        for later, follower in played[i + 1:]:
            if later - start > reach:
                break
            assert later - start >= matrix[segment][follower], (start, segment, later, follower)
    assert crowd.max() <= document["scene"]["max_on_screen"]
    if script["loop"]:
        assert launches(script)[-1][0] == length
    else:
        assert not crowd[length:].any()
    return crowd[(passes - 1) * length:passes * length]


def rounds_of(document):
    order = [entry["segment"] for entry in document["script"]["entries"]]
    count = len(document["segments"])
    return [order[i:i + count] for i in range(0, len(order), count)]


def check_rounds(document):
    rounds, scene = rounds_of(document), document["scene"]
    assert all(len(set(one)) == len(one) for one in rounds), rounds
    assert "show_frames" in scene or len(rounds[-1]) == len(document["segments"])
    order = sum(rounds, [])
    if len(document["segments"]) > 1 and len(order) > 1:
        following = order[1:] + order[:1] if scene["loop"] else order[1:]
        assert all(a != b for a, b in zip(order, following)), order
