"""preview's WAV against MAME's recording, and verify's comparison of the sound registers."""

import copy
import subprocess

import numpy as np
import pytest

import coco3_shows
from emulators import link, verify
from recordings import RATE, aligned, loudness, pitches, previewed, recorded, spectra
from song_model import DRUM, MELODIC
from songs import drum, instrument, note, random_song, simple_song
from support import BUILD, peg_map, refusal, run, through

emulator = pytest.mark.emulator
PAL_RATE, PAL_CLOCK = 49.861, 31113


def show(**keys):
    return through("shuffle", {"pegs": peg_map()[:20], "engine": "fixed", "gravity": 400,
                               "search": {"count": 2, "seconds": [1, 3]}, **keys})


def scale(*values, **keys):
    """A pure tone for each value, ten frames long, which fades."""
    voice = instrument(16, [15, 15, 14, 13, 11, 9, 7, 5, 0], 7, 8)
    return simple_song([note(MELODIC, 0, value) for value in values], instruments=[voice],
                       evenspeed=10, oddspeed=10, **keys)


def check_alike(ours, theirs, frames):
    """Pitch is compared frame by frame, since a knock has another on each."""
    size = round(len(ours) / frames)
    theirs = aligned(ours, theirs)
    loud, their_loud = loudness(ours), loudness(theirs)
    gain = their_loud.sum() / loud.sum()
    assert np.abs(their_loud / gain - loud).mean() < 0.1 * loud.mean()
    peaks = spectra(ours, size).max(axis=1)
    heard = peaks > 0.1 * peaks.max()
    errors = np.abs(pitches(theirs, size)[heard] / pitches(ours, size)[heard] - 1)
    assert heard.sum() > 10 and (errors < 0.02).mean() > 0.9


@emulator
@pytest.mark.parametrize("tv, machine, keys", [
    ("pal", "a2600p", {"music": scale(29, 23, 19, 50, 14, 40, 9, 60, 26), "sound": True}),
    ("ntsc", "a2600", {"sound": True})])
def test_the_2600_sounds_as_it_does_in_mame(tv, machine, keys):
    document = show(tv=tv, **keys)
    check_alike(previewed(document, "--frames", 140),
                recorded([machine], "rom.bin", link(document), 3), 140)


@emulator
def test_each_waveform_has_the_spectrum_that_it_has_in_mame():
    """Up to 6 kHz, for waveform 4 is a tone of 5.2. Below that it has only the aliases of
    resampling, which differ between releases of MAME."""
    waveforms = [1, 2, 3, 4, 6, 7, 8, 9, 12, 14, 15]
    drums = [drum([(waveform, 2, 15)] * 12 + [(0, 0, 0)]) for waveform in waveforms]
    song = simple_song([note(DRUM, i) for i in range(len(drums))], percussion=drums, evenspeed=15,
                       oddspeed=15)
    document = show(music=song)
    ours = previewed(document, "--frames", 15 * len(drums))
    theirs = aligned(ours, recorded(["a2600p"], "rom.bin", link(document), 4)[:len(ours) + 9000])
    for i, waveform in enumerate(waveforms):
        start = int((15 * i + 1) / PAL_RATE * RATE)
        bands = [np.sqrt((np.abs(np.fft.rfft(np.hanning(9600) * np.diff(
            samples[start:start + 9601])))[:1200] ** 2).reshape(-1, 10).sum(axis=1))
            for samples in (ours, theirs)]
        assert np.corrcoef(*bands)[0, 1] > 0.98, waveform


@emulator
def test_the_coco_3_sounds_as_it_does_in_mame():
    falls = [(0, coco3_shows.line(x, -20, 0, 2, 110)) for x in (10, 150, 290)]
    document = coco3_shows.show(falls, [(5, 0), (17, 1), (14, 2)], sound=True, loop=False,
                                hits=[[20, 60], [70, 160]])
    theirs = recorded(["coco3", "-rompath", BUILD / "roms", "-ramsize", "128K"], "show.ccc",
                      link(document), 4)
    check_alike(previewed(document, "--frames", 140), theirs, 140)


def test_a_wav_has_the_frames_that_were_asked_for():
    document = show(music=scale(29, 14), show_frames=200)
    assert len(previewed(document)) == int(200 / PAL_RATE * RATE)
    later = previewed(document, "--from", 210, "--frames", 8)
    assert len(later) == int(8 / PAL_RATE * RATE)
    assert pitches(later) == pytest.approx([PAL_CLOCK / 2 / 15] * 4, rel=0.005)


def test_a_part_alone_has_its_own_stretch_of_the_song():
    title = {"pegs": [], "search": {"count": 0}, "show_frames": 50}
    document = through("shuffle", {"music": scale(29, 14), "parts": [title, title]})
    alone = previewed(document, "--part", 1)
    assert pitches(alone)[0] == pytest.approx(PAL_CLOCK / 2 / 15, rel=0.005)


def test_a_silent_show_gives_silence_and_a_long_one_is_refused(tmp_path):
    document = show()
    assert not previewed(document, "--frames", 50).any()
    assert "30 minutes" in refusal("preview", document, "--frames", 10**5, "-o", tmp_path / "a.wav")


@emulator
@pytest.mark.parametrize("seed, keys", [
    (1, {"music_start": 77}), (2, {"sound_channel": 0, "sync": {"frames": 8}, "show_frames": 160})])
def test_verify_follows_any_song_with_hits_over_it(seed, keys):
    document = show(music=random_song(seed), sound=True, rom="8k", **keys)
    verify(link(document), document, emulator="mame", frames=300)


@emulator
def test_verify_catches_a_wrong_note_and_missing_hits():
    document = show(music=scale(29, 23, 19))
    wrong = copy.deepcopy(document)
    wrong["scene"]["music"]["patterns"][0]["notes"][2]["value"] = 20
    assert ("frame 20 sounds wrong in mame: channel 0 has AUDC 4, AUDF 20, AUDV 15 "
            "where the document has 4, 19, 15") in verify(link(wrong), document, status=1)
    knocking = document | {"scene": document["scene"] | {"sound": True}}
    assert "channel 1 has" in verify(link(document), knocking, status=1)


@emulator
def test_a_host_demo_may_play_its_own_sound(tmp_path):
    document = show(sound=True)
    run("romlink", "--export", tmp_path, stdin=document)
    source = tmp_path / "example.asm"
    call = "jsr pfInit"
    assert call in source.read_text()
    source.write_text(source.read_text().replace(call, "lda #9\n sta $15\n sta $19\n " + call))
    subprocess.run(["dasm", "example.asm", "-f3", "-oout.bin"], cwd=tmp_path, check=True)
    verify(tmp_path / "out.bin", document, emulator="mame", frames=100)
