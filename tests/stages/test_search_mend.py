"""search --mend, and drops[].exit."""

import json
import re

import pytest

from support import peg_map, refusal, run, stage

GRID = {"pegs": peg_map(), "engine": "fixed", "drops": [{"x": x} for x in range(2, 160, 4)]}


def test_it_moves_only_the_stuck_drops_and_reports_each_move():
    done = run("search", "--mend", stdin=GRID)
    mended = json.loads(done.stdout)
    moves = {i: abs(new["x"] - old["x"])
             for i, (old, new) in enumerate(zip(GRID["drops"], mended["drops"], strict=True))
             if new["x"] != old["x"]}
    reported = re.findall(r"moved drop (\d+) by ([\d.]+) pixels", done.stderr)
    assert moves and {int(i): float(by) for i, by in reported} == pytest.approx(moves)
    for i in moves:
        assert "never leaves" in refusal("simulate", GRID | {"drops": [GRID["drops"][i]]})
    assert len(stage("simulate", mended)["falls"]) == len(GRID["drops"])
    again = run("search", "--mend", stdin=mended)
    assert (json.loads(again.stdout), again.stderr) == (mended, "")


def test_no_shorter_move_would_do():
    scene = {"pegs": ["." * 20] * 5 + ["..###".ljust(20, ".")], "engine": "fixed",
             "drops": [{"x": 15}]}
    distance = round(abs(stage("search", scene, "--mend")["drops"][0]["x"] - 15) * 20)
    assert distance > 40
    for step in (distance - 1, distance - 2, distance // 2):
        for x in (15 - step / 20, 15 + step / 20):
            refusal("simulate", scene | {"drops": [{"x": x}]})


def test_a_drop_inside_a_ledge_is_lifted_or_lowered_out_of_it():
    scene = {"pegs": ["." * 20] * 5 + ["#" * 20], "engine": "fixed", "drops": [{"x": 40, "y": 27}]}
    drop = stage("search", scene, "--mend")["drops"][0]
    assert drop["x"] == 40 and 29 < drop["y"] < 30


@pytest.mark.parametrize("engine", ["box2d", "fixed"])
@pytest.mark.parametrize("span", [[72, 88], [152, 168]])
def test_every_drop_lands_in_the_one_cup(engine, span):
    drops = [{"x": x, "exit": span} for x in range(10, 160, 25)]
    mended = stage("search", GRID | {"engine": engine, "drops": drops}, "--mend")
    done = run("simulate", stdin=mended)
    assert done.stderr == ""
    for fall in json.loads(done.stdout)["falls"]:
        assert (fall["path"][-1][0] - span[0]) % 160 <= 16


def test_a_later_drop_s_fault_does_not_hide_that_of_an_earlier_one():
    """The first comes to rest on the peg, but only after the third has started in the second."""
    drops = [{"x": 10, "delay": 50}, {"x": 60, "y": 40}, {"x": 60, "y": 40}]
    scene = {"pegs": ["....", "..#."], "engine": "fixed",
             "drops": [drop | {"group": "three"} for drop in drops]}
    done = run("search", "--mend", stdin=scene)
    assert re.findall(r"moved drop (\d+)", done.stderr) == ["0", "2"]
    assert len(stage("simulate", json.loads(done.stdout))["falls"]) == 3


def test_drops_of_a_group_are_mended_together():
    drops = [{"x": x, "group": "pair", "delay": delay, "exit": [60, 100]}
             for x, delay in ((10, 0), (130, 60))]
    mended = stage("search", GRID | {"target": "coco3", "drops": drops}, "--mend")
    assert all(60 <= fall["path"][-1][0] <= 100 for fall in stage("simulate", mended)["falls"])


@pytest.mark.parametrize("group", [{}, {"group": "pair"}])
def test_a_replaced_drop_keeps_to_its_exit(group):
    drops = [{"name": "a", "x": 70, "exit": [60, 84]} | group,
             {"x": 90, "delay": 20, "exit": [80, 160]} | group]
    scene = stage("search", GRID | {"lanes": 2, "drops": drops}, "--mend")
    replaced = stage("search", scene, "--replace", "a")
    assert replaced["drops"][0] != scene["drops"][0]
    first, second = (fall["path"][-1][0] % 160 for fall in stage("simulate", replaced)["falls"])
    assert 60 <= first <= 84 and second >= 80


def test_simulate_warns_of_a_missed_exit():
    scene = {"pegs": ["." * 20], "engine": "fixed", "drops": [{"x": 10, "exit": [50, 60]}]}
    assert "search --mend" in run("simulate", stdin=scene).stderr
    assert stage("search", scene, "--mend")["drops"][0]["x"] == 50


@pytest.mark.parametrize("change, said", [
    ({"drops": []}, "no drops to mend"),
    ({"drops": [{"x": 9, "exit": [9, 8]}]}, "exit[1]"),
    ({"pegs": ["#" * 20], "drops": [{"name": "a", "x": 9}]}, 'no move makes "a" leave the field'),
    ({"pegs": ["." * 20], "edges": "wall", "drops": [{"x": 9, "exit": [0, 1]}]}, "between 0 and 1"),
])
def test_what_cannot_be_mended_is_refused(change, said):
    assert said in refusal("search", GRID | change, "--mend")
