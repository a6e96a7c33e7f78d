"""simulate against the closed form, for both engines, and what it refuses."""

import math

import numpy as np
import pytest

from support import peg_map, refusal, run, stage

G, RATE = 160, 49.861
FLOOR = [""] * 15 + ["#" * 20]  # its top is at y = 60

both_engines = pytest.mark.parametrize("engine", ["box2d", "fixed"])


def scene(engine, pegs, drop, body=None, **keys):
    return {"engine": engine, "pegs": pegs, "drops": [drop], "bodies": [body or {}], **keys}


def fall_of(*args, **keys):
    fall = stage("simulate", scene(*args, **keys))["falls"][0]
    return np.array(fall["path"]), fall["hits"]


def velocity(path, frame):
    """(vx, vy, spin) at a frame whose neighbours are in the same free flight."""
    return (path[frame + 2] - path[frame - 2]) * RATE / 4


def ledge(first, count, row=15):
    return [""] * row + ["." * first + "#" * count]


@both_engines
@pytest.mark.parametrize("tv, gravity", [("pal", 160), ("ntsc", 160), ("pal", 1), ("pal", 2000)])
def test_free_flight_is_the_closed_form(engine, tv, gravity):
    drop = {"x": 150.25, "y": -30, "angle": 10, "vx": 33.3, "vy": -5, "spin": -200}
    doc = stage("simulate", scene(engine, ["."], drop, tv=tv, gravity=gravity))
    path, field = np.array(doc["falls"][0]["path"]), doc["field"]
    t = np.arange(len(path)) / field["frame_rate"]
    exact = np.c_[150.25 + 33.3 * t, -30 - 5 * t + gravity * t * t / 2, 10 - 200 * t]
    assert np.abs(path - exact).max() < 0.05
    assert doc["falls"][0]["hits"] == []
    assert path[-2][1] <= field["height"] + 8.78 < path[-1][1] + 0.01


@both_engines
@pytest.mark.parametrize("shape", ["box", "circle"])
@pytest.mark.parametrize("restitution", [0.3, 0.8])
def test_a_flat_bounce_is_the_closed_form(engine, shape, restitution):
    body = {"shape": shape, "restitution": restitution, "friction": 0}
    path, hits = fall_of(engine, ledge(0, 12), {"x": 6, "vx": 20}, body)
    speed = math.sqrt(2 * G * (60 - 5.5 + 12))
    frame, reported = hits[0]
    slack = 0.2 if engine == "fixed" else 3.5  # Box2D knows the speed only to a frame
    assert frame == math.ceil(speed / G * RATE)
    assert reported == pytest.approx(speed, abs=slack)
    rebound = -restitution * speed + G * ((frame + 3) / RATE - speed / G)
    assert velocity(path, frame + 3) == pytest.approx([20, rebound, 0], abs=slack + 0.2)


@both_engines
def test_a_corner_bounce_is_the_closed_form(engine):
    path, hits = fall_of(engine, ledge(0, 4), {"x": -5, "angle": 20, "vx": 15}, {"friction": 0})
    turn = math.radians(20)
    lever, depth = 5.5 * (math.cos(turn) - math.sin(turn)), 5.5 * (math.cos(turn) + math.sin(turn))
    speed, inertia = math.sqrt(2 * G * (72 - depth)), 11 ** 2 / 6
    impulse = 1.45 * speed / (1 + lever ** 2 / inertia)
    frame = hits[0][0]
    spin = (path[frame + 1][2] - path[frame][2]) * RATE
    assert hits[1][0] > frame + 1
    assert spin == pytest.approx(-math.degrees(impulse * lever / inertia), rel=0.02)


@both_engines
@pytest.mark.parametrize("friction, vx", [(1, 20), (0.02, 30 - 0.02 * 1.45 * 145.9)])
def test_friction_makes_a_ball_roll_or_skid(engine, friction, vx):
    body = {"shape": "circle", "friction": friction}
    path, hits = fall_of(engine, ledge(0, 10), {"x": 4, "vx": 30}, body)
    after = velocity(path, hits[0][0] + 3)
    assert after[0] == pytest.approx(vx, abs=0.3)
    assert after[2] == pytest.approx(math.degrees(2 * (30 - vx) / 5.5), abs=3)


@both_engines
@pytest.mark.parametrize("shape", ["box", "circle"])
def test_neighbouring_pegs_are_one_smooth_solid(engine, shape):
    pegs = [""] * 15 + ["######......########"]
    body = {"shape": shape, "friction": 0}
    path, hits = fall_of(engine, pegs, {"x": 135, "y": 54.4, "vx": 30}, body)
    sliding = path[path[:, 0] < 180]  # over the side of the field
    assert np.abs(np.diff(sliding[:, 0]) - 30 / RATE).max() < 0.02
    assert np.abs(sliding[:, 1] - 54.4).max() < 0.15
    assert all(frame >= len(sliding) for frame, _ in hits)


@both_engines
@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_cliff_of_uneven_rows_is_smooth(engine, shape):
    pegs = ["." * (row % 3 + 1) + "#" * (4 - row % 3) for row in range(28)]
    body = {"shape": shape, "friction": 0, "restitution": 0}
    path, hits = fall_of(engine, pegs, {"x": 26, "y": 8, "vx": -8}, body)
    beside = path[path[:, 1] < 105]
    assert hits == []
    assert np.abs(np.diff(beside[:, 1], 2) - G / RATE ** 2).max() < 0.03


@both_engines
def test_the_fastest_small_body_does_not_pass_through_a_floor(engine):
    drop = {"x": 30, "y": -10000, "vy": 2000, "spin": 3600}
    body = {"size": 1, "restitution": 0, "friction": 1}
    said = refusal("simulate", scene(engine, FLOOR, drop, body, gravity=2000))
    assert "comes to rest" in said and ", 59." in said


@both_engines
def test_the_right_half_repeats_or_mirrors(engine):
    def hit(x, playfield):
        return bool(fall_of(engine, ledge(2, 1), {"x": x}, playfield=playfield)[1])
    assert hit(95, "repeat") and not hit(145, "repeat")
    assert hit(145, "mirror") and not hit(95, "mirror")


@both_engines
def test_a_body_meets_the_pegs_again_beyond_the_side(engine):
    drop = {"vx": 10, "spin": 50}
    home, hits = fall_of(engine, ledge(2, 1), {"x": 4, **drop})
    for laps in (-1, 3):
        away, away_hits = fall_of(engine, ledge(2, 1), {"x": 4 + 160 * laps, **drop})
        assert hits[0] == away_hits[0]
        assert np.abs(away[:55] - home[:55] - [160 * laps, 0, 0]).max() < 0.1


@both_engines
def test_walls_have_no_top(engine):
    drop = {"x": 80, "y": -3000, "vx": 300}
    path, hits = fall_of(engine, ["."], drop, {"restitution": 1, "friction": 0}, edges="wall")
    assert len(hits) == 13
    assert 5.4 < path[:, 0].min() and path[:, 0].max() < 154.6


@both_engines
@pytest.mark.parametrize("drop, keys, said", [
    ({"x": 10, "y": 56, "name": "stuck"}, {}, '"stuck" starts inside a peg, at (10, 56)'),
    ({"x": 3}, {"edges": "wall"}, "drop 1 starts inside a peg or a wall, at (3, -12)"),
    ({"x": 900}, {"edges": "wall"}, "drop 1 starts inside a peg or a wall, at (900, -12)"),
    ({"x": 10, "name": "lazy"}, {}, '"lazy" comes to rest at (10'),
    ({"x": 50, "y": -9000}, {"gravity": 1}, "after 72 s; a fall may last 3600 frames"),
])
def test_a_useless_drop_is_named(engine, drop, keys, said):
    given = {"engine": engine, "pegs": ledge(0, 5), "drops": [{"x": 50}, drop], **keys}
    message = refusal("simulate", given)
    assert message.startswith("simulate: <stdin>: .drops[1]: error: ")
    assert said in message and "hint: " in message


@pytest.mark.parametrize("size", [30, 500])
def test_a_body_that_sticks_for_its_size_is_told_the_largest_that_fits(size):
    given = scene("box2d", peg_map("dense"), {"x": 50, "y": -400}, {"size": size})
    assert "the largest size that fits is 12" in refusal("simulate", given)


@both_engines
def test_the_number_of_cores_changes_nothing(engine):
    drops = [{"x": 25 + n / 20, "vx": 9, "spin": 100} for n in range(120)]
    given = {"engine": engine, "pegs": ledge(9, 1), "drops": drops}
    one, three = (run("simulate", "--jobs", jobs, stdin=given).stdout for jobs in (1, 3))
    assert one == three
