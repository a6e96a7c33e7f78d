"""What leaves room in 4K: a player cut to its song, short launches, and coarser velocities."""

import pytest

import drills
from emulators import link, verify
from listening import heard, modelled
from song_model import DRUM, MELODIC, RELEASE, SLIDE
from songs import instrument, note, random_song, sequence, simple_song
from support import peg_map, stage, through
from test_production import rom_map, show

PLAIN_NOTES = [note(MELODIC, 0, 3), note(), note(MELODIC, 0, 40), note()]


def plain_song(*more, **keys):
    """It needs nothing that the player can leave out, but for what `more` and `keys` add."""
    return simple_song([*PLAIN_NOTES, *more], **{
        "instruments": [instrument(6, [9, 8, 7, 3], 1, 3, [-8, 7, 0, 0])], **keys})


def without(song, *kinds):
    for pattern in song["patterns"]:
        pattern["notes"] = [note() if row["type"] in kinds else row for row in pattern["notes"]]
    return song


def all_but_the_three():
    """No slide, overlay or speeds by pattern, but everything else."""
    song = without(random_song(0, lengths=(1, 7, 21, 70, 70, 70)), SLIDE)
    for drum in song["percussion"]:
        drum["overlay"] = False
    return song | {"oddspeed": 1, "evenspeed": 2}


ONE_NEED_EACH = {
    "drums": plain_song(note(DRUM, 0)),
    "overlays": plain_song(note(DRUM, 1)),
    "releases": plain_song(note(RELEASE), note()),
    "slides": plain_song(note(SLIDE, 0, -3), note()),
    "octaves": simple_song(PLAIN_NOTES),
    "swing": plain_song(oddspeed=3),
    "odd phrases": plain_song(note(), oddspeed=3),
    "speeds": plain_song(globalspeed=False, channels=[sequence(0, 1), sequence(1)], patterns=[
        {"notes": PLAIN_NOTES, "oddspeed": 1, "evenspeed": 4}, {"notes": PLAIN_NOTES}]),
}


def player_bytes(song):
    return rom_map(show(music=song))["code"] - rom_map(show())["code"]


def test_player_grows_only_by_what_the_song_needs():
    least = player_bytes(plain_song())
    assert least <= 200
    assert all(least < player_bytes(song) for song in ONE_NEED_EACH.values())
    assert player_bytes(all_but_the_three()) <= 260


@pytest.mark.emulator
@pytest.mark.parametrize("need", ["none", *ONE_NEED_EACH])
def test_each_cut_of_the_player_plays_by_the_rules(need):
    song = ONE_NEED_EACH.get(need, plain_song())
    assert heard(link(show(music=song)), "pal", 50) == modelled(song, 50)


@pytest.mark.emulator
@pytest.mark.parametrize("song", [all_but_the_three(), without(random_song(1), SLIDE)],
                         ids=["no overlays", "overlays"])
def test_long_song_without_slides_plays_by_the_rules(song):
    assert heard(link(show(music=song)), "pal", 500) == modelled(song, 500)


def launched(count, rows=8, coarseness=0, **scene):
    """Short glides, from each sprite frame and from as many rows."""
    segments = [drills.flown((159 - 2 * k, 3 + k % rows, k % 4), [(3, 40, 50, 20)], [(2, 50)],
                             coarseness) for k in range(count)]
    return drills.scripted(drills.stage_set(gravity=1, **scene), segments, [6] * count)


@pytest.mark.parametrize("count, rows, each", [(26, 8, 11), (27, 8, 10), (27, 9, 11)])
def test_many_falls_that_start_within_eight_rows_take_a_byte_less(count, rows, each):
    assert rom_map(launched(count, rows))["motion"] == count * each


@pytest.mark.emulator
@pytest.mark.parametrize("scene", [{}, {"sound": True, "rom": "8k"}, {"coarseness": 2},
                                   {"playfield": "full"}], ids=str)
def test_short_launches_start_on_their_row_and_frame(scene):
    document = launched(60, **scene)
    assert rom_map(document)["motion"] == rom_map(launched(60, 9, **scene))["motion"] - 60
    verify(link(document), document, emulator="mame", frames=100)


def heavy(gravity, **scene):
    drops = [{"x": x, "vx": 40 - x, "spin": 9 * x} for x in (5, 21, 50, 77, 131)]
    return through("shuffle", {"pegs": peg_map(), "gravity": gravity, "drops": drops,
                               "show_seconds": 2, **scene})


@pytest.mark.emulator
@pytest.mark.parametrize("gravity, scene", [
    (600, {"sound": True}), (2000, {"rom": "8k"}), (2000, {"playfield": "full"}),
    (2000, {"lanes": 2})])
def test_every_kernel_flies_coarser_arcs(gravity, scene):
    document = heavy(gravity, **scene)
    assert {segment["packed"][:2] for segment in document["segments"]} == {
        "f1" if gravity == 600 else "f2"}
    verify(link(document), document, emulator="mame", frames=160)


def test_falls_under_the_strongest_gravity_are_not_stored_frame_by_frame():
    document = heavy(2000)
    coarse = stage("preview", document, "--stats", "--json")["bytes_per_frame"]
    for segment in document["segments"]:
        del segment["packed"]
    assert 1.2 * coarse < stage("preview", document, "--stats", "--json")["bytes_per_frame"]
