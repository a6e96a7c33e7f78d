"""sepmatrix against brute force, under both rules."""

import pytest

from support import refusal, run, stage
from synthetic import clashing_delays, lit_pixels, segments_document


def brute_force(document, rule):
    pixels = [lit_pixels(document, segment) for segment in document["segments"]]
    return [[clashing_delays(rule, leader, follower) for follower in pixels] for leader in pixels]


def least_safe(clashes):
    return [[max(delays, default=-1) + 1 for delays in row] for row in clashes]


def straight(rows):
    return {"body": 0, "frames": [[0, y, 0] for y in rows]}


def with_full_cells(segments):
    document = segments_document(len(segments))
    document["sprites"][0]["frames"] = [["#" * 16] * 16]
    document["segments"] = segments
    return document


def test_a_fast_body_gives_a_slow_one_a_head_start():
    document = with_full_cells([straight(range(0, 103, 17)), straight(range(0, 103, 34))])
    separation = stage("sepmatrix", document)["separation"]
    # The fast one's last frame is its 4th; the slow one's 7th must be over by then.
    assert separation == {"rule": "rows", "gap": 1, "matrix": [[1, 4], [1, 1]]}


def test_rows_match_brute_force_where_a_later_delay_collides_again():
    document = segments_document(14, bounce=0.1)
    clashes = brute_force(document, "rows")
    assert any(len(delays) <= max(delays) for row in clashes for delays in row)
    assert stage("sepmatrix", document)["separation"]["matrix"] == least_safe(clashes)


def test_rows_match_brute_force_far_outside_the_field():
    document = with_full_cells([
        straight(range(-900, -800, 9)), straight(range(5000, 5100, 7)), straight([40]),
        straight([*range(0, -300, -20), *range(-300, 200, 25)]), straight(range(100, -20, -6))])
    matrix = stage("sepmatrix", document)["separation"]["matrix"]
    assert matrix == least_safe(brute_force(document, "rows"))


def test_outlines_match_brute_force_across_the_edge_too():
    document = segments_document(9, target="coco3", edges="wrap", bounce=0.03)
    width = document["field"]["width"]
    for segment in document["segments"]:
        left = segment["frames"][0][0] * 3 // 4 + 40
        segment["frames"] = [[(x - left) % width, y, a] for x, y, a in segment["frames"]]
    separation = stage("sepmatrix", document)["separation"]
    assert separation["rule"] == "outlines"
    assert separation["matrix"] == least_safe(brute_force(document, "outlines"))
    delays = sum(separation["matrix"], [])
    assert 10 < delays.count(0) < len(delays) - 20


def test_the_matrix_does_not_depend_on_the_jobs():
    document = segments_document(50, target="coco3", bounce=0.01)
    assert (run("sepmatrix", "--jobs", 1, stdin=document).stdout ==
            run("sepmatrix", "--jobs", 3, stdin=document).stdout)


def test_running_again_drops_the_script_and_keeps_unknown_keys():
    document = stage("shuffle", stage("sepmatrix", segments_document(3))) | {"mine": [1]}
    again = stage("sepmatrix", document)
    assert "script" not in again and again["mine"] == [1]
    assert again["separation"] == document["separation"]


@pytest.mark.parametrize("program", ["sepmatrix", "shuffle"])
def test_a_scene_is_sent_to_the_stages_before(program):
    assert "run simulate | quantize" in refusal(program, {"pegs": ["#"]})
