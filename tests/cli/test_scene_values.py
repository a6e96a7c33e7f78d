"""Values of a scene as people write them: nulls, spaces, colours and depth."""

import colorsys
import copy
import io
import json

import pytest
from PIL import Image

from support import ROOT, peg_map, refusal, run, stage, through

SCENE = {"pegs": peg_map(), "drops": [{"x": 31, "spin": 40}], "show_seconds": 0}
SCHEMA = json.loads((ROOT / "schemas/scene.schema.json").read_text())


def normal(scene):
    return stage("rotframes", scene)["scene"]


def keys_of(schema):
    while "$ref" in schema:
        schema = SCHEMA["definitions"][schema["$ref"].split("/")[-1]]
    choices = [schema["items"]] if "items" in schema else schema.get("anyOf", [])
    return {*schema.get("properties", ()), *(key for one in choices for key in keys_of(one))}


@pytest.mark.parametrize("target", ["vcs", "coco3"])
def test_null_is_the_default_of_every_key(target):
    plain = {**SCENE, "target": target, "bodies": [{}], "search": {}, "colors": {}}
    nulls = {**dict.fromkeys(SCHEMA["properties"].keys() - {"comment"}), **copy.deepcopy(plain)}
    for name in "bodies", "drops", "search", "colors":
        inner = nulls[name][0] if isinstance(nulls[name], list) else nulls[name]
        keys = keys_of(SCHEMA["properties"][name]) - {"comment", *inner}
        assert keys
        inner.update(dict.fromkeys(keys))
    assert normal(nulls) == normal(plain)


def test_null_is_the_default_within_art_tiles_and_the_camera():
    def scene(null):
        return {**SCENE, "target": "coco3", "tiles": dict.fromkeys(["pegs"] * null),
                "bodies": [{"shape": {"pixels": ["##", "##"],
                                      **dict.fromkeys(["png", "palette", "polygon"] * null)}}],
                "camera": {"path": [{"frame": 0, **dict.fromkeys(["x", "seconds"] * null)}],
                           **dict.fromkeys(["follow"] * null)}}
    assert normal(scene(True)) == normal(scene(False))


@pytest.mark.parametrize("effect", [
    {"fade": "in"}, {"colors": {"pegs": "$0E"}}, {"cycle": "pegs"}, {"flash": "hit"}], ids=str)
def test_the_keys_of_other_effects_may_be_null(effect):
    nulls = dict.fromkeys(keys_of(SCHEMA["properties"]["effects"]) - {"comment"})
    assert {"cycle", "every", "frames"} < nulls.keys()
    assert normal({**SCENE, "effects": [nulls | effect]}) == normal({**SCENE, "effects": [effect]})
    assert "unknown key" in refusal("rotframes", {**SCENE, "effects": [effect | {"evry": None}]})


def test_the_keys_of_inline_art_may_be_null_beside_a_png(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "tile.png")

    def scene(**keys):
        return {**SCENE, "target": "coco3",
                "tiles": {"pegs": {"png": str(tmp_path / "tile.png"), **keys}}}
    assert normal(scene(pixels=None, palette=None)) == normal(scene())
    assert "unknown key" in refusal("rotframes", scene(pixels=["#"]))


@pytest.mark.parametrize("words", [
    {"tv": "ntsc", "edges": "wall", "loop": "false", "rom": "8k", "search": {"count": "fill"},
     "bodies": [{"shape": "circle", "size": "9", "angles": "auto", "color": ["#fc0", "$4A"]}],
     "playfield": "full", "effects": [{"fade": "in"}, {"flash": "hit"}]},
    {"target": "coco3", "camera": "tour", "tiles": {"pegs": "flat"}},
], ids=["vcs", "coco3"])
def test_spaces_around_a_word_do_not_matter(words):
    def spaced(value):
        if isinstance(value, dict):
            return {key: spaced(item) for key, item in value.items()}
        return [spaced(item) for item in value] if isinstance(value, list) else f" \t{value}\t "
    assert normal({**SCENE, **spaced(words)}) == normal({**SCENE, **words})


def shown(colors, **keys):
    """The red, green and blue that the first pixel of each row of pegs is drawn in."""
    scene = {**SCENE, **keys, "pegs": ["#"] * len(colors), "drops": [{"x": 60}],
             "tiles": {"pegs": "flat"} if keys.get("target") else None, "colors": {"pegs": colors}}
    png = run("preview", "--view", "frame", "--from", 0, "--scale", 1, stdin=scene).stdout
    cell = 8 if keys.get("target") else 4
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    return [picture.getpixel((1, row * cell + 1)) for row in range(len(colors))]


CONSOLES = pytest.mark.parametrize("keys", [{"tv": "pal"}, {"tv": "ntsc"}, {"target": "coco3"}])


@CONSOLES
def test_greys_stay_grey(keys):
    greys = [f"#{digit * 3}" for digit in "0123456789abcdef"]
    drawn = shown(greys, **keys)
    assert all(max(rgb) == min(rgb) for rgb in drawn)
    assert drawn == sorted(drawn) and drawn[-1][0] >= 0xE6


@CONSOLES
def test_hues_stay_hues(keys):
    colors = ["#100020", "#200000", "#002000", "#000020", "#ffdddd", "#ddddff", "#ffff00"]
    for color, rgb in zip(colors, shown(colors, **keys)):
        wanted, hue = (colorsys.rgb_to_hsv(*one)[0] for one in (bytes.fromhex(color[1:]), rgb))
        assert max(rgb) > min(rgb) and abs((hue - wanted + 0.5) % 1 - 0.5) * 360 <= 31, color


def test_a_scene_nested_to_the_limit_passes_every_stage():
    def nested(depth):
        return {**SCENE, "comment": json.loads("[" * (depth - 1) + "]" * (depth - 1))}
    run("romlink", stdin=through("shuffle", nested(32)))
    assert "nest deeper than the limit of 32" in refusal("simulate", nested(33))


def test_a_batari_basic_playfield_is_a_map():
    row = "XX........XX........XX........XX"
    program = f" rem demo\n playfield:\n {'.' * 32}\n {row} ; pegs\nend\n drawscreen\n"
    done = run("rotframes", stdin=program)
    assert json.loads(done.stdout)["scene"]["pegs"][:3] == ["." * 20, "....##........##....",
                                                            "." * 20]
    assert done.stderr == ""


@pytest.mark.parametrize("title", ["playfield:", "Playfield: level 1", "; mine\nplayfield: end"])
def test_a_map_whose_title_starts_like_batari_basic_is_still_a_map(title):
    done = run("rotframes", stdin=f"{title}\n\n #.X\n")
    assert json.loads(done.stdout)["scene"]["pegs"][:2] == ["." * 20, ".#.#" + "." * 16]
    assert "skipping this line as a title" in done.stderr
