"""Scenes and documents with parts, up to the script. tests/vcs runs their cartridges."""

import copy
import io
import json

import pytest
from PIL import Image

from support import EXAMPLES, peg_map, refusal, run, stage, through

SCENE = {
    "engine": "fixed", "gravity": 200, "show_frames": 400, "search": {"count": 3},
    "colors": {"background": "$A0", "pegs": "$0A"},
    "parts": [{"pegs": peg_map(), "search": {"count": 0}, "show_seconds": 1},
              {"pegs": peg_map(), "colors": {"pegs": "$4A"}},
              {"pegs": peg_map("ledges"), "gravity": None, "show_frames": 500}],
}


@pytest.fixture(scope="module")
def document():
    return through("shuffle", SCENE)


def scenes(scene, *args, **options):
    document = json.loads(run("rotframes", *args, stdin=scene, **options).stdout)
    return [part["scene"] for part in document["parts"]]


def with_part(index, **keys):
    scene = copy.deepcopy(SCENE)
    scene["parts"][index].update(keys)
    return scene


def test_each_part_is_an_ordinary_document_of_its_exact_length(document):
    assert document["requires"] == ["parts"]
    assert [(part["script"]["loop"], part["script"]["length"], part["scene"]["music_start"],
             len(part["falls"])) for part in document["parts"]] \
        == [(False, 50, 0, 0), (False, 400, 50, 3), (False, 500, 450, 3)]
    assert stage("shuffle", document["parts"][1]) == document["parts"][1]


def test_the_outer_keys_are_defaults_and_null_undoes_one():
    title, rain, last = scenes(SCENE)
    assert (rain["gravity"], last["gravity"]) == (200, 160)
    assert rain["colors"] == {"background": "$A0", "pegs": "$4A"}
    assert (title["search"]["count"], rain["search"]["count"]) == (0, 3)
    assert scenes({"parts": [{"pegs": []}]})[0]["show_frames"] == 599


def test_a_setting_reaches_one_part_or_is_the_default_of_all():
    changed = scenes(SCENE, "--set", "parts[2].gravity=300", "--set", "gravity=100",
                     "--set", "parts.1.show_seconds=2")
    assert [scene["gravity"] for scene in changed] == [100, 100, 300]
    assert changed[1]["show_frames"] == 100
    assert "numbered 0 to 2" in refusal("rotframes", SCENE, "--set", "parts[3].gravity=1")


def test_a_setting_that_comes_too_late_names_the_part(document):
    said = refusal("shuffle", document, "--set", "parts[2].gravity=300")
    assert ".parts[2].scene.gravity: error: it is too late" in said
    assert "hint: run simulate again with the same --set\n" in said
    done = run("shuffle", "--set", "rom=32k", stdin=document)
    assert done.stderr == ""
    assert {part["scene"]["rom"] for part in json.loads(done.stdout)["parts"]} == {"32k"}


def test_a_part_may_be_a_file_whose_paths_start_from_its_own_folder(tmp_path):
    (tmp_path / "rain").mkdir()
    (tmp_path / "rain/map.pegs").write_text("\n\n..#")
    (tmp_path / "rain/scene.json").write_text('{"pegs": "map.pegs", "gravity": 90} // slow')
    (tmp_path / "show.json").write_text('{"parts": ["rain/scene.json", "rain/map.pegs"]}')
    first, second = scenes(b"", tmp_path / "show.json")
    assert first["pegs"] == second["pegs"] and first["pegs"][2].startswith("..#")
    assert (first["gravity"], second["gravity"]) == (90, 160)


def test_a_parts_own_cartridge_key_is_ignored_with_a_warning_if_it_differs():
    assert run("rotframes", stdin=with_part(1, tv="PAL")).stderr == ""
    done = run("rotframes", stdin=with_part(1, tv="ntsc"))
    assert ".parts[1].tv: warning: ignored" in done.stderr
    assert json.loads(done.stdout)["parts"][1]["scene"]["tv"] == "pal"


def test_patterns_count_from_where_the_part_starts():
    song = {"music": str(EXAMPLES / "demo.ttt"), "pegs": []}
    one = scenes({**song, "parts": [{"show_patterns": 1}]})[0]["show_frames"]
    parts = scenes({**song, "parts": [{"show_frames": 10}, {"show_patterns": 1},
                                      {"show_patterns": 2}]})
    assert [part["show_frames"] for part in parts] == [10, one - 10, 2 * one]


@pytest.mark.parametrize("scene, said", [
    (with_part(1, gravty=1), '.parts[1].gravty: error: unknown key'),
    ({**SCENE, "gravty": 1}, '<stdin>: .gravty: error: unknown key'),
    (with_part(2, show_frames=5), ".parts[2].show_frames: error: 5 frames are too few"),
    (with_part(0, parts=[{}]), ".parts[0].parts: error: a part cannot have parts"),
    ({"parts": [7]}, ".parts[0]: error: found 7, but it should be a scene, or the path of one"),
    ({"parts": ["nowhere.json"]}, '.parts[0]: error: cannot read "nowhere.json"'),
    ({"parts": [{"pegs": []}] * 33}, "from 1 to 32"),
    ({"target": "coco3", "parts": [{"pegs": []}]}, 'the coco3 target cannot honour "parts"'),
    ({"parts": [{"pegs": [], "show_patterns": 1}]}, 'there is no "music"'),
])
def test_a_fault_names_its_part(scene, said):
    assert said in run("preview", "--stats", stdin=scene, status=1).stderr


def test_editing_one_parts_pegs_leaves_the_other_falls(document):
    edited = through("simulate", with_part(1, pegs=peg_map("dense")))
    assert edited["parts"][2]["falls"] == document["parts"][2]["falls"]
    assert edited["parts"][1]["falls"] != document["parts"][1]["falls"]


def test_search_writes_a_scene_that_makes_the_same_show(document):
    found = stage("search", SCENE)
    assert [len(part["drops"]) for part in found["parts"]] == [0, 3, 3]
    assert through("shuffle", found) == document
    name = found["parts"][2]["drops"][0]["name"]
    other = stage("search", found, "--part", 2, "--replace", name)
    assert [a == b for a, b in zip(found["parts"], other["parts"])] == [True, True, False]


def test_jq_may_reorder_the_parts(document):
    done = run("preview", "--json", stdin={**document, "parts": document["parts"][::-1]})
    assert [part["show_frames"] for part in json.loads(done.stdout)["parts"]] == [500, 400, 50]
    assert "changed after" not in done.stderr


def frame(document, *args):
    return run("preview", "--view", "frame", *args, stdin=document).stdout


def test_preview_plays_one_part_after_another_and_loops(document):
    alone = frame(document["parts"][2], "--from", 200)
    assert alone != frame(document["parts"][1], "--from", 200)
    assert alone == frame(document, "--from", 650) == frame(document, "--from", 950 + 650)
    assert alone == frame(SCENE, "--part", 2, "--from", 200)


def test_the_figures_are_totals_and_each_parts(document):
    stats = stage("preview", document, "--json")
    assert (stats["show_frames"], stats["falls"]) == (950, 6)
    assert stats["mean_on_screen"] == pytest.approx(
        sum(part["mean_on_screen"] * part["show_frames"] for part in stats["parts"]) / 950, 1e-4)


@pytest.mark.parametrize("view", ["sheet", "paths", "sprites", "matrix", "timeline"])
def test_a_view_covers_every_part(document, view):
    def height(parts):
        png = run("preview", "--view", view, stdin={**document, "parts": parts}).stdout
        return Image.open(io.BytesIO(png)).height
    assert height(document["parts"]) > height(document["parts"][:2]) > height(document["parts"][:1])


def test_parts_that_fill_share_the_free_room():
    filling = {"pegs": peg_map(), "search": {"count": "fill"}}
    scene = {"engine": "fixed", "rom": "4k", "transition": "cut", "show_frames": 1000,
             "music": str(EXAMPLES / "demo.ttt"),
             "parts": [filling, {**filling, "show_frames": 500}]}
    document = through("shuffle", scene)
    longer, shorter = (len(part["falls"]) for part in document["parts"])
    stats = stage("preview", document, "--json")
    assert 3 < shorter < longer < 40 and longer <= 2 * shorter + 1
    assert stats["rom_free"] < 200
    assert run("romlink", stdin=document).stdout == run("pegfall", "build", stdin=scene).stdout
