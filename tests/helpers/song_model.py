"""TIATracker's playing rules, read straight from a song's JSON: the judge of the 6502 player."""

HOLD, MELODIC, RELEASE, DRUM, SLIDE = range(5)
SILENCE = (0, 0, 0)  # AUDC, AUDF, AUDV


def rows(song, channel):
    """Yields (pattern, row number) for ever."""
    sequence = song["channels"][channel]["sequence"]
    start = entry = song.get(f"startpattern{channel}", 0)
    while True:
        pattern = song["patterns"][sequence[entry]["patternindex"]]
        for number in range(len(pattern["notes"])):
            yield pattern, number
        if sequence[entry]["gototarget"] != -1:
            entry = sequence[entry]["gototarget"]
        else:
            entry = entry + 1 if entry + 1 < len(sequence) else start


def frames_of_row(song, pattern, number):
    source = song if song.get("globalspeed", True) else pattern
    return source.get("evenspeed" if number % 2 else "oddspeed", 3)


class Channel:
    def __init__(self, song, number):
        self.song = song
        self.notes = (pattern["notes"][row] for pattern, row in rows(song, number))
        self.coming = next(self.notes)
        self.started_early = False
        self.instrument = self.drum = None
        self.step = self.pitch = 0

    def start_note(self, note):
        self.instrument, self.drum = self.song["instruments"][note["number"]], None
        self.pitch, self.step = note["value"], 0

    def take_row(self):
        note, self.coming = self.coming, next(self.notes)
        if note["type"] == MELODIC and not self.started_early:
            self.start_note(note)
        elif note["type"] == RELEASE and self.instrument:
            self.step = self.instrument["releaseStart"]
        elif note["type"] == DRUM:
            self.instrument, self.drum = None, self.song["percussion"][note["number"]]
            self.step = 0
        elif note["type"] == SLIDE:
            self.pitch += note["value"]
        self.started_early = False

    def drum_step(self):
        drum, step = self.drum, self.step
        self.step += 1
        if self.step == drum["envelopeLength"] and drum["overlay"]:
            if self.coming["type"] == MELODIC:
                self.start_note(self.coming)
                self.step, self.started_early = self.instrument["sustainStart"], True
        return drum["waveforms"][step], drum["frequencies"][step], drum["volumes"][step]

    def instrument_step(self):
        instrument, step = self.instrument, self.step
        self.step += 1
        if self.step == instrument["releaseStart"]:
            self.step = instrument["sustainStart"]
        waveform = instrument["waveform"]
        if waveform == 16:
            waveform = 4 if self.pitch < 32 else 12
        pitch = (self.pitch + instrument["frequencies"][step]) & 31
        return waveform, pitch, instrument["volumes"][step]

    def play(self):
        voice = self.drum or self.instrument
        if not voice or self.step >= voice["envelopeLength"]:
            return SILENCE
        return self.drum_step() if self.drum else self.instrument_step()


def play(song):
    """Yields, for each frame, both channels' (AUDC, AUDF, AUDV)."""
    channels = [Channel(song, 0), Channel(song, 1)]
    for pattern, number in rows(song, 0):
        for channel in channels:
            channel.take_row()
        for _ in range(frames_of_row(song, pattern, number)):
            yield tuple(channel.play() for channel in channels)
