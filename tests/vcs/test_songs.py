"""What the first stage makes of a song and of text, and the model that judges the player."""

import json
import subprocess
from itertools import islice

import pytest

from song_model import DRUM, MELODIC, RELEASE, SILENCE, SLIDE, play
from songs import note, sequence, simple_song
from support import refusal, run, stage

SCENE = {"pegs": ["#"], "drops": [{"x": 40}]}
NOTES = [note(MELODIC, 0, 30), note(SLIDE, 0, 3), note(RELEASE), note(DRUM, 1)]


def first_channel(song, frames):
    return [channels[0] for channels in islice(play(song), frames)]


def test_model_sustains_slides_and_releases():
    song = simple_song([note(MELODIC, 0, 30), note(), note(SLIDE, 0, 3), note(RELEASE)])
    assert first_channel(song, 9) == [
        (4, 31, 9), (4, 30, 8), (4, 30, 7), (4, 30, 8), (12, 1, 7), (12, 1, 8), (12, 1, 3), SILENCE,
        (4, 31, 9)]


def test_model_starts_a_note_early_after_an_overlay_only():
    song = simple_song([note(DRUM, 1), note(MELODIC, 0, 5), note(DRUM, 0), note(MELODIC, 0, 5)])
    assert first_channel(song, 8) == [
        (15, 4, 12), (4, 5, 8), (4, 5, 7), (4, 5, 8), (8, 2, 15), SILENCE, (4, 6, 9), (4, 5, 8)]


def test_model_gives_the_first_row_the_odd_speed():
    song = simple_song([note(DRUM)] * 3, oddspeed=3, evenspeed=1)
    assert [volume for _, _, volume in first_channel(song, 8)] == [15, 0, 0, 15, 15, 0, 0, 15]


def scene_with_song(folder, song_text, **keys):
    (folder / "tune.ttt").write_text(song_text)
    (folder / "scene.json").write_text(json.dumps({**SCENE, "music": "tune.ttt", **keys}))
    return folder / "scene.json"


def test_song_is_inlined(tmp_path):
    song = simple_song(NOTES, metaName="Tést")
    done = run("simulate", scene_with_song(tmp_path, "\ufeff" + json.dumps(song)))
    assert json.loads(done.stdout)["scene"]["music"] == song
    assert done.stderr == ""


@pytest.mark.parametrize("edit, message", [
    (".version = 2", ".version: error: found 2"),
    ("del(.tvmode)", ".tvmode: error: this is missing"),
    (".oddspeed = 0", ".oddspeed: error: found 0, but it should be a whole number from 1 to 127"),
    (".globalspeed = false | .patterns[1].evenspeed = 0", ".patterns[1].evenspeed: error: found 0"),
    (".startpattern1 = 1", ".startpattern1: error: found 1"),
    (".instruments[0].volumes[2] = 16", ".instruments[0].volumes[2]: error: found 16"),
    (".instruments[0].frequencies[0] = 8", ".instruments[0].frequencies[0]: error: found 8"),
    (".instruments[0].sustainStart = 3", ".instruments[0].sustainStart: error: found 3"),
    (".instruments[0].releaseStart = 5", ".instruments[0].releaseStart: error: found 5"),
    (".percussion[1].envelopeLength = 2",
     '.percussion[1].waveforms: error: found 1 value, but "envelopeLength" is 2'),
    (".patterns[0].notes = []", ".patterns[0].notes: error: the list has 0 items"),
    (".patterns[0].notes[1].type = 5", ".patterns[0].notes[1].type: error: found 5"),
    (".patterns[0].notes[3].number = 2",
     '.patterns[0].notes[3].number: error: found 2, but "percussion" has 2 items'),
    (".patterns[0].notes[1].value = -31",
     ".patterns[0].notes[1].value: error: this slide takes the note to -1"),
    (".channels[1].sequence[0].patternindex = 9",
     '.channels[1].sequence[0].patternindex: error: found 9, but "patterns" has 2 items'),
    (".channels[0].sequence[0].gototarget = 1", ".channels[0].sequence[0].gototarget: error:"),
    ("del(.channels[1])", ".channels: error: the list has 1 item, but it should have 2"),
])
def test_fault_is_named_by_file_and_path(tmp_path, edit, message):
    broken = subprocess.run(["jq", edit], input=json.dumps(simple_song(NOTES)), text=True,
                            capture_output=True, check=True).stdout
    assert f"tune.ttt: {message}" in refusal("simulate", b"", scene_with_song(tmp_path, broken))


def test_syntax_error_is_named_by_line(tmp_path):
    assert "tune.ttt:2:" in refusal("simulate", b"", scene_with_song(tmp_path, '{\n"version" 1}'))


def test_slide_that_creeps_out_of_range_in_a_loop_is_found():
    song = simple_song([note(MELODIC, 0, 30)], channels=[sequence(0, 2, goto=1), sequence(1)])
    song["patterns"].append({"notes": [note(SLIDE, 0, 1)]})
    assert ".music.patterns[2].notes[0].value: error: this slide takes the note to 64" in refusal(
        "simulate", {**SCENE, "music": song})


@pytest.mark.parametrize("made_for, tv, change", [
    ("pal", "ntsc", "20% faster"), ("pal", "pal60", "20% faster"), ("ntsc", "pal", "17% slower"),
    ("ntsc", "pal60", None), ("ntsc", "ntsc", None)])
def test_other_tv_standard_gets_one_warning(made_for, tv, change):
    first = run("simulate", stdin={**SCENE, "tv": tv, "music": simple_song(NOTES, tvmode=made_for)})
    assert f"tempo will be {change}" in first.stderr if change else first.stderr == ""
    assert run("rotframes", stdin=first.stdout).stderr == ""


def test_text_takes_eight_rows_from_the_field():
    assert stage("simulate", {**SCENE, "text": "hello"})["field"]["height"] == 104
    assert stage("simulate", {**SCENE, "text": []})["field"]["height"] == 112


@pytest.mark.parametrize("text, message", [
    (["fine", "5 €"], '.text[1]: error: character 3, "€" (U+20AC), is not in the font'),
    (["a\nb"], "give each line as a string of its own"),
    (["a", 7], ".text[1]: error: found 7, but it should be a string"),
    (["a" * 3001], ".text: error: the lines have 3001 characters in all, but the limit is 3000")])
def test_bad_text(text, message):
    assert message in refusal("simulate", {**SCENE, "text": text})
