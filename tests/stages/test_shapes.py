"""Mixed bodies through the whole pipe."""

import collections
import functools
import json

import numpy as np
import pytest

import emulators
from support import ROOT, peg_map, through
from test_rotframes import lit


@functools.cache
def mixed_show(engine):
    scene = json.loads((ROOT / "tests/pinned/shapes.json").read_text())
    return through("shuffle", {**scene, "pegs": peg_map("ledges"), "engine": engine})


def test_the_bodies_share_the_drops_evenly():
    shares = collections.Counter(fall["body"] for fall in mixed_show("box2d")["falls"])
    assert shares == {0: 3, 1: 3, 2: 3, 3: 3}


@pytest.mark.parametrize("engine", ["box2d", "fixed"])
def test_a_sprite_touches_what_its_body_hits_and_stays_out_of_it(engine):
    doc, margin = mixed_show(engine), 100
    half = np.kron(lit(doc["scene"]["pegs"]), np.ones((4, 4), bool))
    solid = np.pad(np.pad(np.c_[half, half[:, ::-1]], [(margin, margin), (0, 0)]),
                   [(0, 0), (margin, margin)], constant_values=True)
    core = solid & np.roll(solid, 1, 0) & np.roll(solid, -1, 0)
    core &= np.roll(core, 1, 1) & np.roll(core, -1, 1)
    for segment in doc["segments"]:
        sprite, hit_frames = doc["sprites"][segment["body"]], dict(segment["hits"])
        for frame, (x, y, angle) in enumerate(segment["frames"]):
            x -= 160 * (x + sprite["pivot"][0] > 160)
            rows, columns = np.nonzero(lit(sprite["frames"][angle]))
            rows, columns = rows + y + margin, columns + x + margin
            assert not core[rows, columns].any()
            if frame in hit_frames:
                assert any(solid[r - 4:r + 5, c - 4:c + 5].any() for r, c in zip(rows, columns))


def test_a_smaller_body_follows_more_closely():
    def delay(size):
        scene = {"pegs": ["."], "bodies": [{"size": size}], "drops": [{"x": 50, "vy": 40}]}
        return through("sepmatrix", scene)["separation"]["matrix"][0][0]
    assert delay(4) < delay(7) < delay(11)


@pytest.mark.emulator
def test_an_ell_a_plank_a_circle_and_art_play_together():
    doc = mixed_show("box2d")
    assert [len(sprite["frames"]) for sprite in doc["sprites"]] == [64, 32, 1, 16]
    emulators.verify(emulators.link(doc), doc, frames=600)
