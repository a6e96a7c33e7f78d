"""Music, hit sounds and text in whole cartridges."""

import re
from collections import Counter
from itertools import product

import pytest

from emulators import EMULATORS, link, stella_rominfo, trace, verify
from listening import heard, knocks, mixed, modelled
from song_model import DRUM, MELODIC, RELEASE
from songs import drum, instrument, note, random_song, sequence, simple_song
from support import peg_map, refusal, run, stage, through
from synthetic import segments_document

HMOVE, PLACING = 0x2A, (0x10, 0x11, 0x20, 0x21, 0x2B)  # RESPx, HMPx and HMCLR
STACK_BYTES = 6
EVERY_GLYPH = ["ABCDEFGHIJKL", "MNOPQRSTUVWXYZ0123456789.,:;!?'\"-+=/()*#%&@_<>[]$^", "a b"]
HIT_SPEEDS = (5, 30, 50, 70, 90, 110, 500)  # one of each loudness


def show(count=3, **scene):
    """A short looping show of made-up segments, each with a hit of every loudness."""
    document = segments_document(count, **{"show_seconds": 2, "pegs": peg_map()[:22], **scene})
    for i, segment in enumerate(document["segments"]):
        segment["hits"] = [[6 * n + i, speed] for n, speed in enumerate(HIT_SPEEDS)]
    return stage("shuffle", stage("sepmatrix", document))


def for_tv(song, tv):
    return {**song, "tvmode": "pal" if tv == "pal" else "ntsc"}


def song_frames(song):
    scene = {"pegs": ["#"], "drops": [{"x": 40}], "music": song}
    return stage("preview", stage("simulate", scene), "--stats", "--json")["song_frames"]


def rom_map(document):
    """The bytes that the ROM map gives for each purpose, over all banks."""
    sizes = Counter()
    said = run("romlink", "--map", "-o", "/dev/null", stdin=document).stdout.decode()
    for purpose, size in re.findall(r"^  (\w+) +(\d+)$", said, re.M):
        sizes[purpose] += int(size)
    return sizes


@pytest.mark.emulator
@pytest.mark.parametrize("seed, tv, rom", [
    (0, "pal", "4k"), (1, "ntsc", "8k"), (2, "pal60", "32k"), (3, "pal", "4k")])
def test_generated_song_plays_by_the_rules_twice_through(seed, tv, rom):
    song = random_song(seed)
    frames = 2 * song_frames(song) + 50
    cartridge = link(show(music=for_tv(song, tv), tv=tv, rom=rom))
    assert heard(cartridge, tv, frames) == modelled(song, frames)


@pytest.mark.emulator
def test_longest_envelopes_play_to_their_ends():
    ramp = [1 + step % 15 for step in range(127)]
    song = simple_song(
        [*(row for number in range(3) for row in (note(MELODIC, number, 9), note(), note(RELEASE))),
         note(DRUM, 0), note(), note(DRUM, 1), note(), note(MELODIC, 1, 3)],
        oddspeed=127, evenspeed=9,
        instruments=[instrument(4, ramp, 5, 126), instrument(6, ramp[::-1], 0, 1),
                     instrument(1, ramp, 100, 127, [-8] * 127)],
        percussion=[drum([(8, step % 32, 9) for step in range(127)]),
                    drum([(7, step % 31, 5) for step in range(127)], overlay=True)])
    assert heard(link(show(music=song)), "pal", 1100) == modelled(song, 1100)


@pytest.mark.emulator
def test_song_without_notes_is_silent():
    song = simple_song([note(), note(RELEASE)], instruments=[], percussion=[])
    assert set(heard(link(show(music=song)), "pal", 10)) == {((0, 0, 0), (0, 0, 0))}


@pytest.mark.emulator
def test_song_and_text_go_on_after_the_show_has_ended():
    song = random_song(0)
    document = show(music=song, text=["the", "end"], text_frames=60, loop=False)
    cartridge, frames = link(document), document["script"]["length"] + 130
    assert heard(cartridge, "pal", frames) == modelled(song, frames)
    verify(cartridge, document, emulator="mame", frames=frames)


@pytest.mark.emulator
def test_song_that_spells_a_cartridge_signature_is_stored_another_way():
    """The envelope packs to $85 $3F, twice: a store to a 3F cartridge's hotspot."""
    song = simple_song([note(MELODIC, 0, 5)] + [note()] * 3, instruments=[
        instrument(4, [15, 5, 15, 5, 0], 3, 4, [-5, 0, -5, 0, 0])])
    cartridge = link(show(music=song, rom="8k"))
    assert stella_rominfo(cartridge)["Bankswitch Type"].startswith("F8")
    assert heard(cartridge, "pal", 20) == modelled(song, 20)


@pytest.mark.emulator
def test_hits_of_the_simulation_sound_on_their_frames():
    document = through("shuffle", {"pegs": peg_map(), "sound": True, "show_seconds": 1,
                                   "drops": [{"x": 21, "vx": 20}, {"x": 50, "vx": -10}]})
    frames = document["script"]["length"] + 150
    assert len({volume for _, _, volume in knocks(document, frames)}) > 5
    assert heard(link(document), "pal", frames) == mixed(document, frames, 1)


@pytest.mark.emulator
@pytest.mark.parametrize("channel, keys", [
    (0, {"sound_channel": 0, "rom": "8k"}), (1, {"sound_channel": 1}),
    (0, {"music": simple_song([note(MELODIC, 0, 7)], channels=[sequence(1), sequence(0)])})])
def test_hit_borrows_a_channel_and_gives_it_back(channel, keys):
    document = show(**{"music": random_song(1), "sound": True, **keys})
    frames = 2 * document["script"]["length"]
    assert heard(link(document), "pal", frames) == mixed(document, frames, channel)


@pytest.mark.emulator
@pytest.mark.parametrize("rom, music, sound, text", [
    variant for variant in product(("4k", "16k"), *[(False, True)] * 3) if any(variant[1:])])
def test_each_kernel_variant_shows_its_document(rom, music, sound, text):
    document = show(rom=rom, music=music and random_song(0), sound=sound,
                    text=["Hi", "there"] if text else [], text_frames=60)
    verify(link(document), document, emulator="mame", frames=150, seed=1 + music + 2 * sound)


def costliest_song():
    """Every other frame, both channels end a phrase, end an overlay drum, and end a phrase again
    to find a note that has no code: commoner notes, played last, take all of those."""
    song = simple_song([note(DRUM, 1)], oddspeed=1, evenspeed=1)
    song["instruments"].append(song["instruments"][0])
    song["patterns"][1:] = [{"notes": [note(MELODIC, 1, 40)]},
                            {"notes": [note(MELODIC, 0, pitch) for pitch in range(64)] * 2}]
    return song | {"channels": [sequence(0, 1, 0, 1, 2)] * 2}


def busiest_show(tv):
    """Five bodies that all jump and hit on every frame, under the costliest song."""
    song = for_tv(costliest_song(), tv)
    document = segments_document(5, tv=tv, pegs=peg_map()[:22], rom="8k", music=song, sound=True,
                                 text=EVERY_GLYPH, text_frames=60, show_seconds=2,
                                 colors={"background": "$B2", "strip": "$62",
                                         "text": ["$2E", "$4C", "$3A"]})
    height = document["field"]["height"]
    for i, segment in enumerate(document["segments"]):
        segment["frames"] = [[(y * y * 37 + i) % 160, y, y * y % 4] for y in range(-8, height - 6)]
        segment["hits"] = [[age, age] for age in range(len(segment["frames"]))]
    return stage("shuffle", stage("sepmatrix", document))


@pytest.mark.emulator
@pytest.mark.parametrize("emulator", EMULATORS)
@pytest.mark.parametrize("tv", ["pal", "pal60", "ntsc"])
def test_everything_together_keeps_the_picture_and_the_line_count(tv, emulator):
    document = busiest_show(tv)
    assert stage("preview", document, "--stats", "--json")["max_on_screen"] == 5
    verify(link(document), document, emulator=emulator, seed=1,
           frames=500 if emulator == "mame" else 130)


@pytest.mark.emulator
def test_busiest_frame_leaves_time_on_both_timers_and_room_for_the_stack():
    lua = """
    local waiting = true
    tap_writes(0x296, 0x296, function() waiting = false end)
    tap_reads(0x284, 0x284, function(_, ticks)
      if not waiting then note("ticks", ticks) end
      waiting = true
    end)
    tap_writes(0x100, 0x1ff, function(address) if frame >= 0 then note("push", address) end end)
    """
    notes = trace(link(busiest_show("ntsc")), "ntsc", 300, [], lua).notes
    ticks = [value for frame, _, _, kind, value in notes if kind == "ticks" and frame >= 0]
    assert len(ticks) == 2 * 300
    assert 1 <= min(ticks) and max(ticks) < 40  # a timer that has run out reads high
    assert min(value for _, _, _, kind, value in notes if kind == "push") == 0x200 - STACK_BYTES


@pytest.mark.emulator
def test_strip_moves_the_players_without_a_bar_and_lets_the_motion_finish():
    writes = trace(link(busiest_show("pal")), "pal", 150, [HMOVE, *PLACING]).writes
    moved_at = None
    for write in (write for write in writes if write.frame >= 0):
        now = (write.frame * 312 + write.line) * 76 + write.cycle
        if write.register == HMOVE:
            assert write.cycle in (73, 74)
            moved_at = now
        else:
            assert moved_at is None or now - moved_at > 24
    assert sum(write.register == HMOVE and write.line > 3 + 48 + 208 for write in writes) == 150


@pytest.mark.emulator
def test_verify_catches_other_words():
    document = show(text="HELLO")
    cartridge = link(document, "--set", "text=HELLA")
    assert "frame 38 differs" in verify(cartridge, document, emulator="mame", frames=60, status=1)


def test_unused_features_are_not_linked():
    plain, whole = rom_map(show()), rom_map(show(music=random_song(0), sound=True, text="a"))
    assert set(whole) - set(plain) == {"music", "text", "font"}
    assert sum(whole.values()) == 4096
    for feature in {"music": random_song(0)}, {"sound": True}, {"text": "a"}:
        assert plain["code"] < rom_map(show(**feature))["code"] < whole["code"]


def test_only_glyphs_in_use_are_linked():
    assert rom_map(show(text="AaÁ"))["font"] == 3
    assert rom_map(show(text=["AB", "BA"]))["font"] == 6
    assert 100 < rom_map(show(text=EVERY_GLYPH))["font"] <= 63 * 3


def test_only_what_the_song_plays_is_packed():
    song = simple_song([note(MELODIC, 0, 7), note(DRUM, 1)])
    padded = simple_song([note(MELODIC, 0, 7), note(DRUM, 1)], startpattern0=1)
    padded["instruments"].append(instrument(1, [1, 2, 3], 0, 2))
    padded["patterns"].append({"notes": [note(MELODIC, 1, 3), note(DRUM, 0)]})
    padded["channels"][0] = sequence(2, 0, 2)
    padded["channels"][0]["sequence"][1]["gototarget"] = 1
    assert link(show(music=padded)) == link(show(music=song))


@pytest.mark.parametrize("keys, frames", [
    ({}, 3 * 2),
    ({"oddspeed": 5}, 5 + 2 + 5),
    ({"channels": [sequence(0, 1, 0, goto=1), sequence(1)]}, 7 * 2),
    ({"channels": [sequence(1), sequence(0, 0)], "oddspeed": 5}, 6 * 5),
    ({"channels": [sequence(0, 1), sequence(1)], "startpattern0": 1, "globalspeed": False}, 3)])
def test_stats_give_the_length_of_the_song(keys, frames):
    assert song_frames(simple_song([note()] * 3, **keys)) == frames


def test_song_too_large_for_its_bank_or_the_player():
    large = show(music=random_song(0, lengths=[127] * 30))
    assert re.search(r"share one bank, and need \d+ bytes more", refusal("romlink", large))
    long = show(music=simple_song([note()], channels=[sequence(*[0] * 257), sequence(1)]))
    assert ".scene.music.channels: error: the song is too long" in refusal("romlink", long)


@pytest.mark.unsanitized
def test_filled_4k_holds_a_song_of_1000_bytes_and_a_minute_of_motion():
    document = through("shuffle", {"pegs": peg_map(), "search": {"count": "fill"}, "rom": "4k",
                                   "music": random_song(0, lengths=[64] * 11)})
    assert rom_map(document)["music"] >= 1000
    assert stage("preview", document, "--stats", "--json")["motion_seconds"] >= 60
