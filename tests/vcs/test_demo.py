"""examples/demo.json is what it says it is."""

import json
import math

import pytest

from emulators import verify
from listening import heard, mixed, modelled
from support import EXAMPLES, run, stage

PAL_AUDIO_CLOCK = 3546894 / 114
CLOCKS_PER_WAVE = {1: 15, 4: 2, 12: 6}  # by AUDC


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
    song = demo[1]["scene"]["music"]
    song = song | {"percussion": [drum | {"volumes": [0] * 99} for drum in song["percussion"]]}
    tones = {(waveform, pitch) for both in modelled(song, 3072)
             for waveform, pitch, volume in both if volume}
    assert len(tones) > 20
    for waveform, pitch in tones:
        hertz = PAL_AUDIO_CLOCK / CLOCKS_PER_WAVE[waveform] / (pitch + 1)
        semitones = 12 * math.log2(hertz / 432)
        assert abs(semitones - round(semitones)) < 0.2
        assert round(semitones) % 12 in (0, 2, 3, 5, 7, 8, 10)


@pytest.mark.emulator
def test_mame_plays_a_whole_loop(demo):
    rom, document = demo
    verify(rom, document, emulator="mame")
    assert heard(rom, "pal", 3200) == mixed(document, 3200, channel=1)


@pytest.mark.emulator
def test_stella_shows_the_opening(demo):
    verify(*demo, emulator="stella", frames=200, seed=1)
