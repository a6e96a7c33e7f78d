"""The CoCo 3 examples, and the scene keys that every target shares, through the whole pipe."""

import json
import re

import pytest
from coco3_shows import lattice, line, show
from emulators import verify
from support import EXAMPLES, run, stage


def build(scene, tmp_path):
    """Returns the cartridge's path, the document and its statistics."""
    rom, doc = tmp_path / "show.ccc", tmp_path / "show.json"
    if isinstance(scene, dict):
        (tmp_path / "scene.json").write_text(json.dumps({"target": "coco3", **scene}))
        scene = tmp_path / "scene.json"
    assert run("pegfall", "build", scene, "-o", rom, "--doc", doc).stderr == ""
    figures = json.loads(run("preview", "--stats", "--json", doc).stdout)
    return rom, json.loads(doc.read_text()), figures


@pytest.mark.emulator
@pytest.mark.parametrize("name, bodies", [("coco3", 30), ("coco3-scroll", 20)])
def test_example_shows_its_bodies_on_every_frame_and_over_the_loop_point(name, bodies, tmp_path):
    rom, document, figures = build(EXAMPLES / f"{name}.json", tmp_path)
    assert figures["mean_on_screen"] >= bodies and figures["max_load"] <= 1
    assert figures["show_seconds"] >= 60 and figures["rom_bytes"] <= 64 << 10
    assert figures["bytes_per_frame"] <= 0.5
    verify(rom, document, "--from", figures["show_frames"] - 600, every_frame=True, frames=1200)


@pytest.mark.emulator
def test_cued_show_of_exact_length_follows_its_hero(tmp_path):
    scene = {"pegs": lattice(40, 34), "show_frames": 420, "loop": False, "ram": "512k",
             "drops": [{"name": "hero", "x": 100, "spin": 90}], "camera": {"follow": "hero"},
             "cues": [{"drop": "hero", "hit": 1, "frame": 90}]}
    rom, document, figures = build(scene, tmp_path)
    assert figures["show_frames"] == 420
    start, hits = 0, []
    for entry in document["script"]["entries"]:
        start += entry["wait"]
        hits.append(start + document["segments"][entry["segment"]]["hits"][0][0])
    assert 90 in hits
    verify(rom, document, every_frame=True, frames=440)


@pytest.mark.unsanitized
def test_fill_uses_up_the_room_and_keeps_the_poses_compiled(tmp_path):
    scene = {"pegs": lattice(), "rom": "16k", "search": {"count": "fill"}, "show_seconds": 10,
             "bodies": [{}]}
    rom, document, figures = build(scene, tmp_path)
    assert rom.stat().st_size == 16384
    assert figures["falls"] > 25 and figures["max_load"] <= 1
    # The 128K of memory runs out before the cartridge does. A fall takes about 600 bytes of it.
    linked = run("romlink", tmp_path / "show.json", "--map", "-o", rom)
    text = linked.stdout.decode() + linked.stderr
    assert int(re.search(r"memory: 128K, (\d+) bytes free", text)[1]) < 1200
    assert re.search(r"compiled poses +\d+ +(\d+) of \1\n", text)


def test_document_names_the_rule_and_the_default_show_is_full(tmp_path):
    _, document, figures = build({"pegs": lattice(), "show_seconds": 15}, tmp_path)
    assert document["separation"]["rule"] == "outlines"
    assert figures["mean_on_screen"] > 20 and figures["max_load"] <= 1
    assert stage("rotframes", document)["scene"] == document["scene"]


def test_moving_camera_has_no_lulls():
    scene = {"target": "coco3", "pegs": lattice(80), "max_on_screen": 12, "show_frames": 640,
             "bodies": [{"angles": 1}]}
    document = show([(0, line(x, -12, 0, 1, 212)) for x in range(4, 620, 16)], [(0, 0)], **scene)
    script = stage("shuffle", stage("sepmatrix", document))["script"]
    in_view, start = [0] * 640, 0
    for entry in script["entries"]:
        start += entry["wait"]
        x = document["segments"][entry["segment"]]["frames"][0][0] + 12
        for frame in range(start, start + 206):
            camera = 2 * min(frame % 320, -frame % 320)
            in_view[frame % 640] += -4 <= x - camera <= 324
    assert min(in_view) >= 8 and max(in_view) == 12
