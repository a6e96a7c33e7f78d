"""What a 2600 cartridge plays in MAME, and what its document says that it should."""

import math
from itertools import islice, product

from emulators import trace
from song_model import SILENCE, play
from synthetic import launches

AUDC0, AUDF0, AUDV0 = 0x15, 0x17, 0x19
PAL_AUDIO_CLOCK = 3546894 / 114
CLOCKS_PER_WAVE = {1: 15, 4: 2, 6: 31, 12: 6}  # by AUDC


def heard(rom, tv, frames):
    """For each frame, both channels' (AUDC, AUDF, AUDV). No register is written twice in one."""
    writes = trace(rom, tv, frames, range(AUDC0, AUDV0 + 2)).writes
    written = {(write.frame, write.register): write.value for write in writes if write.frame >= 0}
    assert len(written) == sum(write.frame >= 0 for write in writes)
    masks = {AUDC0: 15, AUDF0: 31, AUDV0: 15}
    return [tuple(tuple(written.get((frame, register + channel), 0) & mask
                        for register, mask in masks.items()) for channel in range(2))
            for frame in range(frames)]


def modelled(song, frames):
    return list(islice(play(song), frames))


def is_in_a_minor(song, frames):
    """Whether its ten or more tones are within a fifth of a semitone of that scale, at 432 Hz."""
    song = song | {"percussion": [drum | {"volumes": [0] * 99} for drum in song["percussion"]]}
    notes = {12 * math.log2(PAL_AUDIO_CLOCK / CLOCKS_PER_WAVE[waveform] / (pitch + 1) / 432)
             for both in modelled(song, frames) for waveform, pitch, volume in both if volume}
    return len(notes) >= 10 and all(
        abs(note - round(note)) < 0.2 and round(note) % 12 in (0, 2, 3, 5, 7, 8, 10)
        for note in notes)


def strong_hits(segment, gravity=160):
    hits = []
    for age, speed, *_ in segment["hits"]:
        if speed >= 25 * (gravity / 160) ** 0.5 and (not hits or age > hits[-1][0] + 2):
            hits.append((age, speed))
    return hits


def knocks(document, frames):
    """The hit sound's (AUDC, AUDF, AUDV) for each frame, from the segments' hits."""
    script, hardest = document["script"], {}
    for (start, segment), lap in product(launches(script), range(frames // script["length"] + 1)):
        segment = document["segments"][segment]
        for age, speed in strong_hits(segment) if "sync" in document["scene"] else segment["hits"]:
            frame = lap * script["length"] + start + age
            hardest[frame] = max(hardest.get(frame, 0), min(1 + int(speed) // 20, 7))
    volume = 0
    for frame in range(frames):
        volume = 2 * hardest[frame] + 1 if frame in hardest else max(volume - 4, 0)
        yield 12, 21 - volume, volume


def mixed(document, frames, channel):
    """The song, if there is one, with the hit sounds on `channel`."""
    song = document["scene"].get("music")
    under = modelled(song, frames) if song else [(SILENCE, SILENCE)] * frames
    return [tuple(knock if c == channel and (knock[2] or not song) else both[c] for c in range(2))
            for both, knock in zip(under, knocks(document, frames))]
