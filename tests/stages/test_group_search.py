"""search.group: small groups for two lanes, and showers for the CoCo 3."""

import json

import pytest

from emulators import verify
from group_checks import (assert_groups_never_touch, assert_launched_whole, finished, groups_of,
                          shown_contacts, stats)
from support import EXAMPLES, peg_map, refusal, run, stage


def scene(**search):
    return {"pegs": peg_map(), "lanes": 2, "engine": "fixed", "show_seconds": 10, "search": search}


def coco3(**keys):
    return {"target": "coco3", "engine": "fixed", "show_seconds": 1,
            "pegs": (EXAMPLES / "coco3/funnels.pegs").read_text().splitlines(), **keys}


@pytest.fixture(scope="module")
def found():
    return stage("search", scene(count=7))


def test_two_lanes_find_groups_whose_bodies_all_hit(found):
    document = finished(found)
    sizes = [len(members) for members in groups_of(document).values()]
    assert sorted(sizes) == [2, 2, 3]
    assert all(any(len(hit) == 3 for hit in one["hits"]) for one in document["segments"])
    gaps, deepest = shown_contacts(document)
    assert max(gaps) <= 1 and deepest <= 2
    assert_launched_whole(document)
    assert_groups_never_touch(document, 500)
    run("romlink", stdin=document)


def test_groups_do_not_depend_on_the_number_of_cores(found):
    assert stage("search", scene(count=7), "--jobs", 3) == found


def test_topping_up_keeps_the_listed_groups_and_gives_new_names(found):
    listed = [{**drop, "group": drop["group"].replace("-0", "-7")} for drop in found["drops"]]
    drops = stage("search", {**found, "drops": listed}, "--set", "search.count=9")["drops"]
    assert drops[:7] == listed
    assert drops[7]["group"] == drops[8]["group"] not in {drop["group"] for drop in listed}


def test_replace_changes_one_member_and_keeps_the_group_showable(found):
    old = found["drops"]
    new = stage("search", found, "--replace", old[1]["name"])
    assert [i for i, drop in enumerate(new["drops"]) if drop != old[i]] == [1]
    assert all(new["drops"][1][key] == old[1][key] for key in ("name", "group", "delay"))
    document = finished(new)
    assert any(len(hit) == 3 for hit in document["segments"][1]["hits"])
    run("romlink", stdin=document)


@pytest.mark.unsanitized
def test_fill_leaves_no_room_for_another_group():
    figures = stats(finished({**scene(count="fill"), "max_bytes": 1900}))
    assert figures["falls"] >= 4 and figures["rom_free"] < 200


@pytest.mark.parametrize("keys, words", [
    ({"lanes": 1, "search": {"group": 2}}, '"lanes": 2'),
    ({"search": {"group": 11}}, "10 bodies at most"),
    ({"search": {"group": [3, 2]}}, ".search.group[1]"),
    ({"search": {"group": 3, "count": 3}, "max_on_screen": 1}, "no group of 3"),
])
def test_groups_that_cannot_be_are_refused(keys, words):
    assert words in refusal("search", {**scene(), **keys})


def test_a_shower_of_turning_shapes_stays_within_max_on_screen_and_touches():
    document = finished(coco3(search={"group": 30}, max_on_screen=12))
    assert [len(members) for members in groups_of(document).values()] == [30]
    assert {segment["body"] for segment in document["segments"]} == {0, 1, 2}
    gaps, deepest = shown_contacts(document)
    assert len(gaps) > 10 and max(gaps) <= 2 and deepest <= 2
    assert stats(document)["max_on_screen"] <= 12
    assert document["script"]["entries"][0]["wait"] < 120


def test_one_stuck_body_does_not_thin_a_shower_to_a_trickle():
    found = run("search", EXAMPLES / "coco3-marbles.json", "--set", "search.group=30")
    delays = sorted(drop["delay"] for drop in json.loads(found.stdout)["drops"])
    assert len(delays) == 30 and delays[-2] < 200  # the last waits for the others to drain


def build_example(name, tmp_path):
    rom, path = tmp_path / "show.rom", tmp_path / "show.json"
    assert run("pegfall", "build", EXAMPLES / f"{name}.json", "-o", rom, "--doc", path).stderr == ""
    document = json.loads(path.read_text())
    return rom, document, stats(document)


@pytest.mark.emulator
def test_the_2600_marble_run_is_full_and_plays_as_drawn(tmp_path):
    rom, document, figures = build_example("marbles", tmp_path)
    assert figures["mean_on_screen"] >= 5.2 and figures["body_hits_per_second"] >= 1.8
    verify(rom, document, frames=300)


@pytest.mark.emulator
def test_the_coco3_marble_run_drops_no_frame_and_plays_as_drawn(tmp_path):
    rom, document, figures = build_example("coco3-marbles", tmp_path)
    assert figures["mean_on_screen"] >= 22 and figures["body_hits_per_second"] >= 8
    assert figures["max_load"] <= 1 and figures["show_seconds"] >= 30
    verify(rom, document, every_frame=True, frames=300)
