"""Sound as samples: preview's and MAME's, and their pitch and loudness over time."""

import tempfile
import wave
from pathlib import Path

import numpy as np

from emulators import run_emulator
from support import run

RATE = 48000
WINDOW = RATE // 25
THUMP_HERTZ = 100


def read_wav(path):
    with wave.open(str(path)) as file:
        assert (file.getframerate(), file.getsampwidth()) == (RATE, 2)
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return samples.reshape(-1, file.getnchannels())[:, 0].astype(float)


def previewed(document, *args):
    with tempfile.TemporaryDirectory() as folder:
        run("preview", "-o", Path(folder, "show.wav"), *args, stdin=document)
        return read_wav(Path(folder, "show.wav"))


def recorded(machine, name, rom, seconds):
    """`machine` is MAME's driver with its arguments, and `name` the ROM's file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(rom)
        # MAME 0.251 often crashes in its own shutdown, after it has closed the file.
        run_emulator("mame", [*machine, "-cart", name, "-noreadconfig", "-noplugins", "-video",
                              "none", "-sound", "none", "-nothrottle", "-skip_gameinfo",
                              "-samplerate", RATE, "-wavwrite", "mame.wav", "-seconds_to_run",
                              seconds], folder, may_crash=True)
        return read_wav(Path(folder, "mame.wav"))


def windows(samples, size=WINDOW):
    rows = samples[:len(samples) // size * size].reshape(-1, size)
    return rows - rows.mean(axis=1, keepdims=True)


def loudness(samples, size=WINDOW):
    return windows(samples, size).std(axis=1)


def spectra(samples, size=WINDOW):
    """Of each window, in steps of 2 Hz. The thump of a sound's start and end is left out."""
    result = np.abs(np.fft.rfft(windows(samples, size) * np.hanning(size), RATE // 2))
    result[:, :THUMP_HERTZ // 2] = 0
    return result


def pitches(samples, size=WINDOW):
    """The strongest frequency of each window, in hertz."""
    return 2 * spectra(samples, size).argmax(axis=1)


def aligned(ours, theirs):
    """The stretch of `theirs` whose loudness follows ours best: MAME records the boot too."""
    step = RATE // 200
    shape, longer = loudness(ours, step), loudness(theirs, step)
    fits = [np.corrcoef(shape, longer[lag:lag + len(shape)])[0, 1]
            for lag in range(len(longer) - len(shape))]
    start = int(np.nanargmax(fits)) * step
    return theirs[start:start + len(ours)]
