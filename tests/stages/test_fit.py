"""The key "fit": what it saves, which scenes imply it, and that it stays with its drops."""

import functools

import pytest

from support import peg_map, refusal, run, stage, through

SCENE = {"pegs": peg_map("dense"), "engine": "fixed"}
LISTED = SCENE | {"pegs": peg_map("staggered"), "drops": [{"x": 13}, {"x": 29, "vx": 5}]}


@functools.cache
def silent_falls():
    return stage("simulate", SCENE)


def quantized(**keys):
    falls = silent_falls()
    return stage("quantize", falls | {"scene": falls["scene"] | keys})


@functools.cache
def size(fit, sound):
    document = stage("shuffle", stage("sepmatrix", quantized(fit=fit, sound=sound)))
    return stage("preview", document, "--stats", "--json")["bytes_per_frame"]


def test_each_fit_is_smaller_than_the_one_before():
    assert size("thorough", False) < size("quick", False)
    assert size("hits", True) < 0.95 * size("thorough", True)


def test_marks_add_little_to_arcs_that_are_fitted_for_hits():
    assert size("hits", True) < 1.08 * size("thorough", False)


@pytest.mark.parametrize("keys, fit", [
    ({}, None), ({"sound": True}, "hits"), ({"gravity": 600}, "thorough"),
    ({"sound": True, "gravity": 600, "rom": "4k", "sync": {"frames": 12}}, "hits"),
    ({"sound": True, "max_bytes": 3000}, None),
    ({"max_bytes": 3000, "search": {"count": 24}}, "hits"),
    ({"max_bytes": 3000, "search": {"count": "fill"}}, "hits"),
    ({"sound": True, "effects": [{"flash": "hit"}]}, None),
    ({"sound": True, "fit": "quick"}, "quick"),
    ({"target": "coco3", "sound": True, "pegs": ["#"]}, None)])
def test_scene_without_drops_implies_it(keys, fit):
    assert stage("rotframes", SCENE | keys)["scene"].get("fit") == fit


def test_part_implies_it_only_with_many_falls():
    scene = SCENE | {"sound": True, "parts": [{}, {"search": {"count": 30}}]}
    parts = stage("rotframes", scene)["parts"]
    assert [part["scene"].get("fit") for part in parts] == [None, "hits"]


@pytest.mark.parametrize("keys", [{"sound": True}, {"gravity": 500}, {"max_bytes": 3000}],
                         ids=lambda keys: [*keys][0])
def test_listed_drops_keep_the_quick_fit(keys):
    scene = stage("search", LISTED | keys, "--mend")

    def segments(**more):
        return through("quantize", scene | more)["segments"]

    assert segments() == segments(fit="quick") != segments(fit="hits")


@pytest.mark.parametrize("keys", [{"sound": True, "rom": "4k"}, {"gravity": 400}],
                         ids=lambda keys: [*keys][0])
def test_drops_that_search_found_give_the_same_cartridge_once_they_are_listed(keys):
    scene = SCENE | keys | {"pegs": peg_map("ledges"), "search": {"count": 2}}
    listed = stage("search", scene)
    assert "fit" in listed
    first, again = (run("pegfall", "build", stdin=one).stdout for one in (scene, listed))
    assert first == again


@pytest.mark.parametrize("keys", [{"cues": [{"drop": 0, "start": 300}]}, {"sync": {"frames": 12}},
                                  {"search": {"count": "fill"}}], ids=lambda keys: [*keys][0])
def test_thorough_fit_keeps_the_frames_that_search_relies_on(keys):
    def segments(**more):
        return quantized(**more)["segments"]

    assert segments(fit="thorough", **keys) == segments() != segments(fit="thorough")


def test_document_whose_falls_have_no_drops_does_not_imply_it():
    document = through("shuffle", LISTED)
    del document["digests"]
    document["scene"]["drops"] = []
    assert run("romlink", "--set", "sound=true", stdin=document).stderr == ""
    assert "fit" not in stage("quantize", document, "--set", "sound=true")["scene"]


def test_preview_of_a_scene_has_the_frames_of_its_build():
    scene = SCENE | {"sound": True, "search": {"count": 2}}
    assert (stage("preview", scene, "--stats", "--json") ==
            stage("preview", through("shuffle", scene), "--stats", "--json"))


def test_coco_ignores_it():
    scene = {"target": "coco3", "pegs": ["#"], "drops": [{"x": 100}]}
    assert (through("quantize", scene | {"fit": "hits"})["segments"] ==
            through("quantize", scene)["segments"])


def test_sound_may_be_set_after_quantize_but_not_the_fit():
    document = through("shuffle", LISTED)
    assert run("romlink", "--set", "sound=true", stdin=document).stderr == ""
    assert "quantize" in refusal("romlink", document, "--set", "fit=hits")
