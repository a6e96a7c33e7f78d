"""Every script is checked by brute force: the matrix, max_on_screen, the rounds, the loop point."""

import copy
import functools
import random
import re

import pytest

from support import refusal, run, stage
from synthetic import check_rounds, check_safe, launches, matrix_document, rounds_of

cached_document = functools.cache(matrix_document)


def directed(count=12, target="vcs", **scene):
    document = copy.deepcopy(cached_document(count, target=target))
    document["scene"].update(scene)
    return document


def shuffled(document, *args):
    result = stage("shuffle", document, *args)
    check_safe(result)
    return result


def random_scene(rng, target):
    scene = {"seed": rng.randrange(1000), "loop": rng.random() < 0.7,
             "max_on_screen": rng.randint(1, 5) if target == "vcs" else rng.choice([2, 9, 32])}
    if rng.random() < 0.5:
        return scene | {"show_frames": rng.randint(450, 2500)}
    return scene | {"show_seconds": rng.choice([0, 1, 10, 40])}


@pytest.mark.parametrize("target", ["vcs", "coco3"])
@pytest.mark.parametrize("count", [1, 2, 3, 7, 12, 70])
def test_any_script_is_safe_and_made_of_rounds(target, count):
    rng = random.Random(count)
    for _ in range(3 if count > 12 else 8):
        scene = random_scene(rng, target)
        document = shuffled(directed(count, target, **scene))
        check_rounds(document)
        script = document["script"]
        assert script["loop"] == scene["loop"]
        if "show_frames" in scene:
            assert script["length"] == scene["show_frames"]
        else:
            assert script["length"] >= scene["show_seconds"] * document["field"]["frame_rate"]


def test_an_edited_matrix_binds_more_than_neighbours():
    document = directed(6, show_seconds=30)
    document["separation"]["matrix"][0][1] = 700
    document["separation"]["matrix"][4][4] = 1100
    check_rounds(shuffled(document))


@pytest.mark.parametrize("target, count", [("vcs", 1), ("coco3", 3)])
def test_a_loop_may_be_shorter_than_a_segment(target, count):
    document = shuffled(directed(count, target, show_seconds=0))
    assert document["script"]["length"] < min(len(s["frames"]) for s in document["segments"])


def test_the_seed_alone_decides():
    first = run("shuffle", stdin=directed()).stdout
    assert run("shuffle", stdin=first).stdout == first
    other = stage("shuffle", first, "--seed", 2)
    assert other["scene"]["seed"] == 2
    assert rounds_of(other) != rounds_of(stage("shuffle", first))


def test_rounds_show_no_pattern():
    rounds = rounds_of(shuffled(directed(show_seconds=90)))
    order = sum(rounds, [])
    triples = list(zip(order, order[1:], order[2:]))
    assert len(rounds) >= 5 and len(set(triples)) >= len(triples) - 1
    for one, following in zip(rounds, rounds[1:]):
        assert len(set(zip(one, one[1:])) & set(zip(following, following[1:]))) <= 4


def test_the_order_beats_chance():
    document = shuffled(directed(30))
    delays = sum(document["separation"]["matrix"], [])
    mean_wait = document["script"]["length"] / len(document["script"]["entries"])
    assert mean_wait < 0.88 * sum(delays) / len(delays)


def test_outlines_keep_the_screen_full_and_even():
    crowd = check_safe(shuffled(directed(70, "coco3", max_on_screen=16, show_seconds=30)))
    assert crowd.mean() > 15 and crowd.min() >= 10


def test_a_show_that_ends_stays_busy_to_its_last_frame():
    crowd = check_safe(shuffled(directed(loop=False, show_frames=1500)))
    assert len(crowd) == 1500 and crowd.min() >= 1 and crowd[150:-150].mean() > 2


@pytest.mark.parametrize("loop", [True, False])
def test_too_short_a_show_names_the_least_length(loop):
    least = int(re.search(r"make it (\d+) or more",
                          refusal("shuffle", directed(loop=loop, show_frames=5)))[1])
    assert shuffled(directed(loop=loop, show_frames=least))["script"]["length"] == least
    refusal("shuffle", directed(loop=loop, show_frames=least - 1))


def test_a_filled_cartridge_spreads_one_round_rather_than_pay_for_two():
    one_round = shuffled(directed(30, show_seconds=0))["script"]["length"]
    seconds = round(one_round * 1.1 / 49.861)
    assert len(rounds_of(shuffled(directed(30, show_seconds=seconds)))) == 2
    document = shuffled(directed(30, show_seconds=seconds, search={"count": "fill"}))
    assert len(rounds_of(document)) == 1 and check_safe(document).min() >= 1
    assert 0 <= document["script"]["length"] - seconds * 49.861 < 100


def test_colours_go_by_drop_and_by_launch():
    document = directed(3)
    document["scene"]["bodies"][0]["color"] = ["$22", "$44"]
    document["scene"]["drops"][1]["color"] = ["$66", "$88", "$AA"]
    entries = shuffled(document)["script"]["entries"]
    own = [entry["color"] for entry in entries if entry["segment"] == 1]
    others = [entry["color"] for entry in entries if entry["segment"] != 1]
    assert own[:4] == ["$66", "$88", "$AA", "$66"] and others[:3] == ["$22", "$44", "$22"]


@pytest.mark.parametrize("target", ["vcs", "coco3"])
def test_cues_land_on_their_frames_inside_whole_rounds(target):
    rng = random.Random(5)
    for _ in range(12):
        drops = rng.sample(range(12), 3)
        frames = [rng.randint(150, 170) + 135 * i + rng.randint(0, 10) * i for i in (0, 1, 2)]
        cues = [{"drop": f"d{drops[0]}", "start": frames[0]},
                {"drop": f"d{drops[1]}", "hit": 1, "frame": frames[1] + 300},
                {"drop": f"d{drops[2]}", "hit": 2, "frame": frames[2] + 600}]
        scene = random_scene(rng, target) | {"cues": cues, "max_on_screen": 5}
        if "show_frames" in scene:
            scene["show_frames"] += 1300
        document = shuffled(directed(12, target, **scene))
        check_rounds(document)
        assert {(frames[0], drops[0]), (frames[1] + 300 - 10, drops[1]),
                (frames[2] + 600 - 25 - drops[2], drops[2])} <= set(launches(document["script"]))


def test_two_cues_may_name_one_launch():
    cues = [{"drop": "d3", "start": 200}, {"drop": "d3", "hit": 1, "frame": 210}]
    assert launches(shuffled(directed(cues=cues))["script"]).count((200, 3)) == 1


def check_nearest_frame(scene, index, key):
    """The frame that the error offers works, and none between it and the cue's does."""
    message = refusal("shuffle", directed(**scene))
    offered = int(re.search(r"nearest frame that works is (\d+)", message)[1])
    cue = scene["cues"][index]
    away = abs(offered - cue[key])
    for frame in {cue[key] - away + 1, cue[key] + away - 1}:
        refusal("shuffle", directed(**scene | {"cues": [
            other | {key: frame} if other is cue else other for other in scene["cues"]]}))
    cue[key] = offered
    shuffled(directed(**scene))
    return message


def test_clashing_cues_are_both_named():
    cues = [{"drop": "d1", "start": 900}, {"drop": "d2", "start": 500},
            {"drop": "d7", "hit": 1, "frame": 515}]
    message = check_nearest_frame({"cues": cues}, 2, "frame")
    assert '.cues[2]: error: "d7" cannot be cued on frame 515' in message
    assert 'too close to .cues[1], "d2" on frame 500' in message


@pytest.mark.parametrize("scene, cue, reason", [
    ({}, {"start": 0}, "launches its last entry on frame 0"),
    ({"loop": False}, {"hit": 1, "frame": 3}, "that hit comes 10 frames after the launch"),
    ({"show_frames": 900}, {"start": 950}, "the show's last frame is 899"),
    ({"show_frames": 900, "loop": False}, {"start": 880}, "the show ends on 900"),
])
def test_a_cue_outside_the_show_is_explained(scene, cue, reason):
    key = "start" if "start" in cue else "frame"
    assert reason in check_nearest_frame(scene | {"cues": [{"drop": "d1"} | cue]}, 0, key)


def test_all_cues_that_fail_are_reported_and_their_hints_hold_together():
    cues = [{"drop": f"d{i}", "start": 500 + i} for i in range(4)]
    message = refusal("shuffle", directed(cues=[*cues, {"drop": "d5", "hit": 3, "frame": 900}]))
    assert re.findall(r"\.cues\[(\d)\]\S*: error", message) == ["1", "2", "3", "4"]
    for cue, frame in zip(cues[1:], re.findall(r"nearest frame that works is (\d+)", message)):
        cue["start"] = int(frame)
    shuffled(directed(cues=cues))


def test_the_nearest_frame_may_lie_across_the_loop_point():
    cues = [{"drop": f"d{i}", "start": start} for i, start in enumerate((90, 180, 270, 10))]
    document = directed(6, cues=cues, show_frames=900)
    document["separation"]["matrix"] = [[90] * 6] * 6
    assert "works is 810, across the loop point" in refusal("shuffle", document)
    cues[3]["start"] = 810
    shuffled(document)


def test_an_early_cue_does_not_follow_itself_across_the_loop_point():
    cue = {"drop": "d1", "start": 10}
    document = directed(3, cues=[cue])
    document["separation"]["matrix"] = [[90] * 3, [90, 10, 90], [90] * 3]
    assert "nearest frame that works is 90" in refusal("shuffle", document)
    cue["start"] = 90
    check_rounds(shuffled(document))


@pytest.mark.parametrize("seed", range(4))
def test_a_late_cue_is_not_followed_by_itself_at_the_loop_point(seed):
    cues = [{"drop": f"d{i}", "start": start} for i, start in enumerate((90, 180, 450))]
    document = directed(3, cues=cues, show_frames=540, seed=seed)
    document["separation"]["matrix"] = [[90] * 3] * 3
    check_rounds(shuffled(document))


def test_a_late_cue_may_be_listed_before_the_early_one_that_lets_the_loop_close():
    cues = [{"drop": "d0", "start": 560}, {"drop": "d1", "start": 90}]
    document = directed(2, cues=cues, show_frames=600)
    document["separation"]["matrix"] = [[40, 90], [90, 90]]
    assert {(560, 0), (90, 1)} <= set(launches(shuffled(document)["script"]))


def test_cues_that_overfill_the_screen_are_explained():
    cues = [{"drop": f"d{i}", "start": 400 + 2 * i} for i in range(3)]
    document = directed(12, "coco3", cues=cues, max_on_screen=2)
    document["separation"]["matrix"] = [[0] * 12] * 12
    assert "max_on_screen leaves no room beside other cues such as .cues[1]" in refusal(
        "shuffle", document)


def test_a_hit_that_is_not_there_is_refused():
    document = directed(cues=[{"drop": "d1", "hit": 3, "frame": 500}])
    assert 'hit 3 is cued, but "d1" has only 2' in refusal("shuffle", document)


@pytest.mark.parametrize("scene", [{}, {"loop": False}, {"show_frames": 2000},
                                   {"loop": False, "show_frames": 2000}])
def test_keep_holds_the_start_and_reshuffles_the_rest(scene):
    document = shuffled(directed(**scene))
    entries = document["script"]["entries"]
    for keep in 1, 12, 17:
        others = [shuffled(document, "--keep", keep, "--seed", seed) for seed in (8, 9, 10)]
        for other in others:
            check_rounds(other)
            assert other["script"]["entries"][:keep] == entries[:keep]
        assert any(other["script"]["entries"] != entries for other in others)
    assert shuffled(document, "--keep", len(entries), "--seed", 9)["script"] == document["script"]


def test_keep_takes_a_script_written_by_hand():
    start = [{"wait": 100, "segment": 5, "color": "$0E"}, {"wait": 300, "segment": 5}]
    document = directed(cues=[{"drop": "d2", "start": 800}]) | {"script": {"entries": start}}
    script = shuffled(document, "--keep", 2)["script"]
    assert launches(script)[:2] == [(100, 5), (400, 5)] and (800, 2) in launches(script)
    assert script["entries"][0]["color"] == "$0E"


@pytest.mark.parametrize("index", [0, 1])
def test_an_unsafe_kept_wait_is_refused_with_the_least_safe_one(index):
    entries = [{"wait": 150, "segment": 0}, {"wait": 150, "segment": 1}]
    document = directed() | {"script": {"entries": entries}}
    entries[index]["wait"] = 2
    message = refusal("shuffle", document, "--keep", 2)
    assert f".script.entries[{index}]: error: a wait of 2 is too short" in message
    entries[index]["wait"] = int(re.search(r"make it (\d+) or more", message)[1])
    shuffled(document, "--keep", 2)
    entries[index]["wait"] -= 1
    refusal("shuffle", document, "--keep", 2)


def test_a_cue_among_kept_entries_is_refused():
    document = directed(cues=[{"drop": "d2", "start": 200}])
    document["script"] = {"entries": [{"wait": 500, "segment": 0}]}
    assert "the kept entries, which launch until frame 500" in refusal(
        "shuffle", document, "--keep", 1)


def test_keep_needs_that_many_entries():
    assert 'there is no "script"' in refusal("shuffle", directed(), "--keep", 1)
    assert ".script.entries" in refusal("shuffle", shuffled(directed()), "--keep", 5000)


def test_under_a_camera_only_bodies_in_view_count():
    camera = {"path": [{"frame": 0, "x": 0}]}
    document = stage("shuffle", matrix_document(
        30, target="coco3", pegs=["#" + "." * 79], camera=camera, max_on_screen=6, show_seconds=20))
    script, shapes = document["script"], document["sprites"][0]["frames"]
    lit = [[x for row in rows for x, pixel in enumerate(row) if pixel == "#"] for rows in shapes]
    in_flight, in_view = ([0] * script["length"] for _ in range(2))
    for start, segment in launches(script):
        for age, (x, y, a) in enumerate(document["segments"][segment]["frames"]):
            frame = (start + age) % script["length"]
            in_flight[frame] += 1
            in_view[frame] += 0 <= y < 184 and any((x + i) % 640 < 320 for i in lit[a])
    assert max(in_view) == 6 and sum(in_view) / len(in_view) > 4 and max(in_flight) > 9
