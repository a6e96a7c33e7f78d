"""The key "fit_hits": what it saves, which scenes imply it, and that it stays with its drops."""

import functools
import json

import pytest

from support import ROOT, peg_map, refusal, run, stage, through

SCENE = {"pegs": peg_map("dense"), "engine": "fixed"}
LISTED = SCENE | {"pegs": peg_map("staggered"), "drops": [{"x": 13}, {"x": 29, "vx": 5}]}


def with_keys(document, **keys):
    return document | {"scene": document["scene"] | keys}


@functools.cache
def silent_falls():
    return stage("simulate", SCENE)


def test_hits_take_few_bytes_in_arcs_that_are_fitted_for_them():
    def size(fit_hits, sound):
        document = stage("quantize", with_keys(silent_falls(), fit_hits=fit_hits, sound=sound))
        document = stage("shuffle", stage("sepmatrix", document))
        return stage("preview", document, "--stats", "--json")["bytes_per_frame"]

    fitted = size(True, True)
    assert fitted < 1.08 * size(False, False)
    assert fitted < 0.98 * size(False, True)


@pytest.mark.parametrize("scene, is_implied", [
    (SCENE, False), (LISTED, False), (SCENE | {"sound": True}, True),
    (LISTED | {"sound": True}, True), (SCENE | {"max_bytes": 3000}, True),
    (SCENE | {"sound": True, "rom": "4k", "sync": {"frames": 12}}, True),
    (SCENE | {"sound": True, "effects": [{"flash": "hit"}]}, False),
    (SCENE | {"sound": True, "fit_hits": False}, False),
    ({"target": "coco3", "sound": True, "pegs": ["#"]}, False)])
def test_scenes_that_imply_it(scene, is_implied):
    assert stage("rotframes", scene)["scene"].get("fit_hits", False) == is_implied


@pytest.mark.parametrize("keys", [
    {"cues": [{"drop": 0, "start": 300}]}, {"sync": {"frames": 12}}, {"max_bytes": 3000},
    {"rom": "4k"}, {"search": {"count": "fill"}}, {"lanes": 2}], ids=lambda keys: [*keys][0])
def test_sound_leaves_the_frames_of_listed_drops_that_may_depend_on_them(keys):
    def segments(**more):
        return through("quantize", LISTED | keys | more)["segments"]

    assert segments(sound=True) == segments() != segments(sound=True, fit_hits=True)


def test_export_that_a_release_filled_keeps_its_frames():
    saved = json.loads((ROOT / "tests" / "saved" / "1" / "full-export-document.json").read_text())
    again = stage("quantize", stage("simulate", saved))
    assert [one["frames"] for one in again["segments"]] == [
        one["frames"] for one in saved["segments"]]


def test_drops_that_search_found_give_the_same_cartridge_once_they_are_listed():
    scene = SCENE | {"sound": True, "rom": "4k", "search": {"count": 3}}
    listed = stage("search", scene)
    assert listed["fit_hits"] is True
    assert run("pegfall", "build", stdin=listed).stdout == run("pegfall", "build", stdin=scene).stdout


def test_preview_of_a_scene_has_the_frames_of_its_build():
    scene = LISTED | {"sound": True}
    assert (stage("preview", scene, "--stats", "--json") ==
            stage("preview", through("shuffle", scene), "--stats", "--json"))


def test_sound_may_be_set_after_quantize_but_not_this_key():
    document = through("shuffle", LISTED)
    assert run("romlink", "--set", "sound=true", stdin=document).stderr == ""
    assert "quantize" in refusal("romlink", document, "--set", "fit_hits=true")
