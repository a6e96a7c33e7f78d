"""examples/demo.json is what it says it is."""

import json

import pytest

from emulators import verify
from listening import heard, is_in_a_minor, mixed
from support import EXAMPLES, run, stage


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    rom, document = folder / "demo.bin", folder / "document.json"
    done = run("pegfall", "build", EXAMPLES / "demo.json", "-o", rom, "--doc", document)
    assert done.stderr == ""
    return rom, json.loads(document.read_text())


def test_show_song_and_text_loop_together(demo):
    scene, stats = demo[1]["scene"], stage("preview", demo[1], "--stats", "--json")
    assert max(map(len, scene["text"])) <= 12
    assert demo[1]["script"]["length"] == stats["song_frames"]
    assert len(scene["text"]) * scene["text_frames"] == stats["song_frames"]


def test_the_bounces_play_the_tune_with_no_drop_or_cue_listed(demo):
    assert not {"drops", "cues"} & set(json.loads((EXAMPLES / "demo.json").read_text()))
    stats = stage("preview", demo[1], "--stats", "--json")
    assert stats["on_beat"] == 1 and stats["beats_struck"] > 0.9 and stats["mean_on_screen"] > 3


def test_tune_is_within_a_fifth_of_a_semitone_of_a_minor(demo):
    assert is_in_a_minor(demo[1]["scene"]["music"], 3072)


@pytest.mark.emulator
def test_mame_plays_a_whole_loop(demo):
    rom, document = demo
    verify(rom, document, emulator="mame")
    assert heard(rom, "pal", 3200) == mixed(document, 3200, channel=1)


@pytest.mark.emulator
def test_stella_shows_the_opening(demo):
    verify(*demo, emulator="stella", frames=200, seed=1)
