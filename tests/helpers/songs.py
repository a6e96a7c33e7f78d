"""Writes TIATracker songs for the tests: small ones by hand, and seeded ones that use it all."""

import random

from song_model import DRUM, HOLD, MELODIC, RELEASE, SLIDE


def note(kind=HOLD, number=0, value=0):
    return {"type": kind, "number": number, "value": value}


def instrument(waveform, volumes, sustain, release, offsets=None):
    return {"waveform": waveform, "envelopeLength": len(volumes), "sustainStart": sustain,
            "releaseStart": release, "volumes": volumes,
            "frequencies": offsets or [0] * len(volumes)}


def drum(steps, overlay=False):
    """`steps` are (AUDC, AUDF, AUDV)."""
    waveforms, frequencies, volumes = map(list, zip(*steps))
    return {"envelopeLength": len(steps), "overlay": overlay, "waveforms": waveforms,
            "frequencies": frequencies, "volumes": volumes}


def sequence(*patterns, goto=-1):
    entries = [{"patternindex": index, "gototarget": -1} for index in patterns]
    entries[-1]["gototarget"] = goto
    return {"sequence": entries}


def simple_song(notes, **keys):
    """Plays `notes` on channel 0, two frames a row, and nothing on channel 1."""
    return {"version": 1, "tvmode": "pal", "evenspeed": 2, "oddspeed": 2,
            "instruments": [instrument(16, [9, 8, 7, 3], 1, 3, [1, 0, 0, 0])],
            "percussion": [drum([(8, 2, 15)]), drum([(15, 4, 12)], overlay=True)],
            "patterns": [{"notes": notes}, {"notes": [note()]}],
            "channels": [sequence(0), sequence(1)], **keys}


def random_instrument(rng, waveform):
    length = rng.randint(2, 24)
    release = rng.randint(1, length - 1)
    return instrument(waveform, [rng.randrange(16) for _ in range(length)],
                      rng.randrange(release), release, [rng.randint(-8, 7) for _ in range(length)])


def random_drum(rng, overlay):
    return drum([(rng.randrange(16), rng.randrange(32), rng.randrange(16))
                 for _ in range(rng.choice([1, 2, 3, 5, 12]))], overlay)


def random_notes(rng, length):
    """Slides keep within 0 to 63, so none comes before the pattern's first note."""
    notes, pitch = [], None
    while len(notes) < length:
        kind = rng.choice([HOLD, HOLD, MELODIC, MELODIC, MELODIC, RELEASE, DRUM, DRUM, SLIDE])
        if kind == HOLD:
            notes += [note(HOLD, rng.randrange(7), 22)] * rng.choice([1, 1, 2, 6])
        elif kind == MELODIC:
            pitch = rng.choice([rng.randrange(64), rng.randint(30, 33)])
            notes.append(note(MELODIC, rng.randrange(7), pitch))
        elif kind == SLIDE and pitch is not None:
            step = rng.randint(max(-7, -pitch), min(7, 63 - pitch))
            pitch += step
            notes.append(note(SLIDE, 0, step))
        elif kind != SLIDE:
            notes.append(note(kind, rng.randrange(15)))
    return notes[:length]


def random_song(seed, lengths=(1, 2, 7, 16, 16, 21, 32, 70)):
    """Odd seeds have speeds by pattern. Seeds 2 and 3 loop by a goto; all skip an entry."""
    rng = random.Random(seed)
    song = {
        "version": 1, "tvmode": "pal", "oddspeed": rng.randint(1, 3),
        "evenspeed": rng.randint(2, 4), "globalspeed": seed % 2 == 0,
        "instruments": [random_instrument(rng, wave) for wave in (16, 1, 16, 6, 16, 12, 15)],
        "percussion": [random_drum(rng, overlay=number % 3 > 0) for number in range(15)],
        "patterns": [{"notes": random_notes(rng, length), "oddspeed": rng.randint(1, 4),
                      "evenspeed": rng.randint(1, 4)} for length in lengths],
        "channels": []}
    del song["patterns"][0]["oddspeed"]
    for channel in range(2):
        order = rng.sample(range(len(lengths)), len(lengths)) + [0, len(lengths) - 1][channel:]
        song["channels"].append(sequence(*order, goto=4 + channel if seed & 2 else -1))
        song["channels"][channel]["sequence"][2]["gototarget"] = 4
        song[f"startpattern{channel}"] = rng.randrange(3)
    return song


def tune(seed, order, speeds=(6, 6), goto=-1):
    """About three notes a second on channel 0. With no `speeds`, each pattern has its own."""
    rng = random.Random(seed)

    def pattern():
        notes = []
        while len(notes) < 32:
            holds = rng.choice([0, 1, 1, 1, 1, 2, 3, 3, 3, 5])
            notes += [note(MELODIC, 0, rng.randrange(30))] + [note()] * holds
        return {"notes": notes[:32], "oddspeed": rng.randint(5, 8), "evenspeed": rng.randint(5, 7)}

    odd, even = speeds or (6, 6)
    return simple_song([], oddspeed=odd, evenspeed=even, globalspeed=bool(speeds),
                       patterns=[pattern() for _ in range(max(order) + 1)] + [{"notes": [note()]}],
                       channels=[sequence(*order, goto=goto), sequence(max(order) + 1)])
