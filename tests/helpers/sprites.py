"""Sprites for spritec's tests, as arrays of colour indexes with CLEAR for transparent."""

import json

import numpy as np
from PIL import Image, ImageDraw

from support import ROOT, run

CLEAR = 255
BENCHMARK = sorted((ROOT / "bench/sprites").rglob("*.png"))
BOXES = sorted((ROOT / "bench/sprites/boxes").glob("*.png"))


def save_sprite(pixels, path):
    picture = Image.fromarray(np.array(pixels, np.uint8), "P")
    picture.putpalette(bytes(range(256)) * 3)
    picture.save(path, transparency=CLEAR)
    return path


def load_sprite(path):
    picture = Image.open(path)
    return np.where(np.array(picture.convert("RGBA"))[:, :, 3] > 0, np.array(picture), CLEAR)


def noise(rng, width, height, colors=16, clear=0.3):
    inks = rng.permutation(16)[:colors]
    return np.where(rng.random((height, width)) < clear, CLEAR, rng.choice(inks, (height, width)))


def shapes(rng, width, height):
    """Overlapping triangles: long runs of a colour, ragged edges and holes."""
    picture = Image.new("L", (width, height), CLEAR)
    for color in [*rng.integers(0, 16, 4).tolist(), CLEAR]:
        corners = [(int(rng.integers(-2, width + 2)), int(rng.integers(-2, height + 2)))
                   for _ in range(3)]
        ImageDraw.Draw(picture).polygon(corners, fill=color)
    return np.array(picture)


def compiled(*args, **options):
    """spritec's JSON, a dictionary for each sprite."""
    lines = run("spritec", "--json", *args, **options).stdout.splitlines()
    return [json.loads(line) for line in lines]


def routine(sprite, kind, parity):
    [found] = [r for r in sprite["routines"] if r["kind"] == kind and r["parity"] in (parity, None)]
    return found
