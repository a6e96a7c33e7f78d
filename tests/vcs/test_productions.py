"""The 32K demo and the 4K intro in examples/ are what they say they are."""

import json

import pytest

from emulators import verify
from listening import is_in_a_minor
from support import EXAMPLES, run, stage

pytestmark = pytest.mark.unsanitized


def built(scene, tmp_path_factory):
    folder = tmp_path_factory.mktemp(scene.stem)
    rom, document = folder / "show.bin", folder / "show.json"
    assert run("pegfall", "build", scene, "-o", rom, "--doc", document).stderr == ""
    assert '"drops"' not in scene.read_text()
    return rom.read_bytes(), json.loads(document.read_text())


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return built(EXAMPLES / "freefall/freefall.json", tmp_path_factory)


@pytest.fixture(scope="module")
def intro(tmp_path_factory):
    return built(EXAMPLES / "intro/intro.json", tmp_path_factory)


def figures(document):
    return stage("preview", document, "--stats", "--json")


def test_the_demo_has_nine_parts_in_32k_and_lasts_as_long_as_its_song(demo):
    rom, document = demo
    stats = figures(document)
    assert (len(rom), len(document["parts"])) == (32768, 9)
    assert stats["show_frames"] == stats["song_frames"] and stats["show_seconds"] > 170


def test_its_marbles_collide_and_its_chimes_play_the_tune(demo):
    marbles, chimes = map(figures, demo[1]["parts"][3:5])
    assert marbles["body_hits_per_second"] > 1
    assert chimes["on_beat"] == 1 and chimes["beats_struck"] > 0.8


@pytest.mark.emulator
def test_mame_shows_the_demo_across_its_first_join(demo):
    join = demo[1]["parts"][0]["script"]["length"]
    verify(*demo, "--from", join - 50, emulator="mame", frames=150)


def test_the_intro_is_4k_and_bounces_on_the_beat_of_its_song(intro):
    stats = figures(intro[1])
    assert len(intro[0]) == 4096
    assert stats["show_frames"] == stats["song_frames"] and stats["on_beat"] == 1


@pytest.mark.emulator
def test_mame_shows_the_opening_of_the_intro(intro):
    verify(*intro, emulator="mame", frames=200)


@pytest.mark.parametrize("path, frames", [("freefall/freefall.ttt", 8832),
                                          ("intro/intro.ttt", 3072)])
def test_a_song_is_in_tune(path, frames):
    assert is_in_a_minor(json.loads((EXAMPLES / path).read_text()), frames)
