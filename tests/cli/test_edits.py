"""A document that jq has edited means what it says, or a stage says why not."""

import copy
import json

import pytest

from support import peg_map, refusal, run, stage, through

SCENE = {
    "pegs": peg_map(),
    "bodies": [{"name": "box"}, {"name": "ball", "shape": "circle"}],
    "drops": [{"name": "a", "x": 31, "spin": 40, "color": "$22", "body": "box"},
              {"name": "b", "x": 75, "vx": 3, "color": "$44", "body": "ball"},
              {"name": "c", "x": 120, "vx": -5, "color": "$66", "body": "box"}],
    "cues": [{"drop": "c", "start": 200}],
    "show_frames": 900,
}


@pytest.fixture(scope="module")
def simulated():
    return through("simulate", SCENE)


def finish(document):
    for program in ("quantize", "sepmatrix", "shuffle"):
        document = stage(program, document)
    return document


@pytest.mark.parametrize("links", [True, False], ids=["linked", "as released"])
@pytest.mark.parametrize("order", [[1, 2], [2, 1, 0]])
def test_cues_and_colours_follow_their_own_drop(simulated, order, links):
    falls = [{key: value for key, value in simulated["falls"][i].items() if links or key != "drop"}
             for i in order]
    document = finish({**simulated, "falls": falls})
    frame, cued = 0, []
    for entry in document["script"]["entries"]:
        frame += entry["wait"]
        drop = SCENE["drops"][order[entry["segment"]]]
        assert entry["color"] == drop["color"]
        cued += [drop["name"]] * (frame == 200)
    assert cued == ["c"]


def test_a_cue_whose_fall_is_gone_is_refused(simulated):
    document = stage("sepmatrix", stage("quantize", {**simulated, "falls": simulated["falls"][:2]}))
    assert 'the drop "c" has no segment' in refusal("shuffle", document)


def test_swapping_two_bodies_names_is_noticed(simulated):
    edited = copy.deepcopy(simulated)
    edited["scene"]["bodies"][0]["name"], edited["scene"]["bodies"][1]["name"] = "ball", "box"
    said = run("quantize", stdin=edited).stderr
    assert "or names in .scene.bodies did" in said and "run simulate again" in said
    again = stage("simulate", edited)
    assert [fall["body"] for fall in again["falls"]] == [1, 0, 1]
    assert run("quantize", stdin=again).stderr == ""


def test_swapping_two_drops_names_leads_from_the_cues_to_the_drops(simulated):
    edited = finish(simulated)
    edited["scene"]["drops"][0]["name"], edited["scene"]["drops"][2]["name"] = "c", "a"
    said = run("romlink", stdin=edited).stderr
    assert "or names in .scene.drops did" in said and "run shuffle again" in said


def test_a_table_means_the_same_however_its_numbers_are_written(simulated):
    edited = copy.deepcopy(simulated)
    edited["falls"][0]["path"][0] = [str(number) for number in edited["falls"][0]["path"][0]]
    edited["falls"][1]["path"][1][0] += 1e-9
    assert finish(edited)["segments"] == finish(simulated)["segments"]


def test_a_rename_throughout_changes_nothing(simulated):
    scene = json.loads(json.dumps(simulated["scene"]).replace('"ball"', '"marble"'))
    assert run("quantize", stdin={**simulated, "scene": scene}).stderr == ""


def test_a_misspelt_key_in_the_script_draws_a_warning_and_another_does_not(simulated):
    document = finish(simulated)
    document["script"]["entries"][1].update(colour="$0E", my_note=1)
    said = run("romlink", stdin=document).stderr.splitlines()
    assert len(said) == 1 and '.script.entries[1].colour' in said[0] and '"color"' in said[0]


def test_too_many_entries_are_told_the_limit(simulated):
    document = finish(simulated)
    document["script"]["entries"] = [{"wait": 1, "segment": 0}] * 200001
    assert "has 200001 items, but it should have from 0 to 200000" in refusal("romlink", document)
