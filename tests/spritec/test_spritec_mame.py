"""spritec's routines on MAME's 6809: the pixels, every other byte, the registers and the cycles."""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import m6809
from sprites import BENCHMARK, CLEAR, compiled, load_sprite, noise, routine, save_sprite, shapes

pytestmark = pytest.mark.emulator

HERE = Path(m6809.__file__).parent
RAM_BYTES, VARIABLES_END = 0xFE00, 0x30
STRIDE, MARGIN = 256, 3
MASKED, IRQ_ON, MASK_BITS = 0x50, 0x40, 0x50
RTS_CYCLES = 5
RETURN_BYTES, IRQ_BYTES = 2, 12
BUFFER = 0x0800


@dataclass
class Case:
    """One draw and its erase. Memory is: program, stack, screen, clean copy, code."""

    pixels: np.ndarray
    sprite: dict
    parity: int
    interrupts: bool
    unmasked: bool
    target: int = 0
    pieces: tuple = ()

    def routine(self, kind):
        return routine(self.sprite, kind, self.parity)

    def buffer_bytes(self):
        return self.sprite.get("buffer_bytes", 0)

    def shift(self):
        """The parity of the picture's left edge, when the hotspot has `parity`."""
        return (self.parity + self.sprite.get("hotspot", [0])[0]) % 2

    def cycles(self, kind):
        found = self.routine(kind)
        return found.get("odd_cycles" if self.parity else "cycles", found["cycles"])

    def lit(self):
        """The address, nibble shift and colour of each pixel."""
        for (y, x), color in np.ndenumerate(self.pixels):
            if color != CLEAR:
                x += self.shift()
                yield self.target + y * STRIDE + x // 2, 0 if x % 2 else 4, int(color)

    def touched(self):
        return np.array(sorted({address for address, _, _ in self.lit()}), int)

    def plan(self, rng, at):
        height, width = self.pixels.shape
        self.target = at["STACK"] + STRIDE + int(rng.integers(STRIDE))
        offset = self.sprite.get("clean_offset", 0)
        self.target -= min(offset, 0)
        background = rng.integers(0, 256, (height + 2, width // 2 + 2 * MARGIN), np.uint8)
        corner = self.target - STRIDE - MARGIN
        self.pieces = [(corner + y * STRIDE, row.tobytes()) for y, row in enumerate(background)]
        if offset:
            # The copy agrees with the screen only under the sprite, so that a stray copy shows.
            clean = background ^ 0xFF
            spots = np.divmod(self.touched() - corner, STRIDE)
            clean[spots] = background[spots]
            self.pieces += [(corner + offset + y * STRIDE, clean[y].tobytes())
                            for y in range(1, height + 1)]
        draw, erase = (bytes.fromhex(self.routine(kind)["code"]) for kind in ("draw", "erase"))
        start = RAM_BYTES - len(draw + erase) - int(rng.integers(STRIDE))
        assert start > max(address + len(row) for address, row in self.pieces)
        flags = int(rng.integers(16)) | (IRQ_ON if self.interrupts else MASKED)
        x, y = self.sprite.get("hotspot", (0, 0))
        hotspot = self.target + y * STRIDE + (x + self.shift()) // 2
        call = struct.pack(">HHHB", hotspot, start, start + len(draw), flags) + rng.bytes(2)
        call += (struct.pack(">H", BUFFER) if self.buffer_bytes() else rng.bytes(2)) + rng.bytes(2)
        self.pieces += [(start, draw + erase), (at["target"], call)]


def packed(pieces):
    return struct.pack(">H", len(pieces)) + b"".join(
        struct.pack(">HH", address, len(data)) + data for address, data in pieces)


def word(memory, address):
    return int(memory[address]) << 8 | int(memory[address + 1])


def check_call(case, kind, result, expected, at, overhead):
    cycles, memory = result
    name = f"{case.routine(kind)['name']}, {case.sprite['erase']}, at ${case.target:04X}"
    lowered = case.routine("draw")["stack_bytes"] if kind == "draw" else 0
    wrong = np.flatnonzero(memory != expected)
    lowest = at["STACK"] - case.routine("draw")["stack_bytes"] - RETURN_BYTES - IRQ_BYTES
    wrong = wrong[(wrong >= at["STACK"]) | ((wrong >= VARIABLES_END) & (wrong < lowest))]
    wrong = wrong[(wrong < BUFFER) | (wrong >= BUFFER + case.buffer_bytes())]
    assert not wrong.size, f"{name}: wrong bytes at {[hex(a) for a in wrong[:8]]}"
    assert word(memory, at["endS"]) == at["STACK"] - lowered, name
    assert memory[at["endDP"]] == at["PAGE"], name
    assert memory[at["endCC"]] & MASK_BITS == (IRQ_ON if case.interrupts else MASKED), name
    assert case.interrupts or cycles - overhead == case.cycles(kind), name


def check_case(case, before, drawn, erased, at, overhead):
    screen = before.copy()
    for address, data in case.pieces:
        screen[address:address + len(data)] = np.frombuffer(data, np.uint8)
    flat = case.sprite.get("flat_color", 0) * 0x11

    expected = screen.copy()
    if case.unmasked:
        expected[case.touched()] = flat
    for address, shift, color in case.lit():
        expected[address] = expected[address] & (0xF0 >> shift) | color << shift
    check_call(case, "draw", drawn, expected, at, overhead)

    if case.sprite["erase"] == "flat":
        screen[case.touched()] = flat
    check_call(case, "erase", erased, screen, at, overhead)


def prove(cases, folder):
    """Returns how many interrupts there were."""
    program = m6809.assemble((HERE / "caller.asm").read_text())
    at, rng = program.symbols, np.random.default_rng(7)
    for case in cases:
        case.plan(rng, at)
    # A first case that only returns gives the signals' own cycles, and the state of memory.
    empty = [(at["draw"], struct.pack(">HHB", at["nothing"], at["nothing"], MASKED))]
    (folder / "cases.bin").write_bytes(packed(empty) + b"".join(packed(c.pieces) for c in cases))
    symbols = "local at = {%s}\n" % ", ".join(f"{name} = {value}" for name, value in at.items())
    m6809.execute(program, symbols + (HERE / "caller.lua").read_text(), folder, seconds=20)

    results = np.fromfile(folder / "results.bin", [("cycles", ">u4"), ("memory", "u1", RAM_BYTES)])
    (folder / "results.bin").unlink()
    assert len(results) == 2 * (len(cases) + 1)
    overhead = results[0]["cycles"] - RTS_CYCLES
    for i, case in enumerate(cases, 1):
        check_case(case, results[2 * i - 1]["memory"], *results[2 * i:2 * i + 2], at, overhead)
    return word(results[-1]["memory"], at["ticks"])


def cases_of(pictures, folder, *args, interrupts=(False, True)):
    paths = [save_sprite(pixels, folder / f"s{i}.png") for i, pixels in enumerate(pictures)]
    return [Case(pixels, sprite, parity, on, "--unmasked" in args)
            for pixels, sprite in zip(pictures, compiled(*paths, *args), strict=True)
            for parity in ((0,) if "byte" in args else (0, 1)) for on in interrupts]


def random_sprites(seed, count):
    rng = np.random.default_rng(seed)
    sizes = [(int(rng.integers(1, 25)), int(rng.integers(1, 19))) for _ in range(count)]
    return [shapes(rng, *size) if i % 2 else
            noise(rng, *size, colors=int(rng.integers(1, 17)), clear=rng.random() * 0.8)
            for i, size in enumerate(sizes)]


@pytest.mark.parametrize("seed, erase", enumerate(["saved", "copy", "flat", "buffer"]))
def test_routines_are_exact_with_interrupts_off_and_on(seed, erase, tmp_path):
    rng = np.random.default_rng(seed)
    odd_ones = [np.full((2, 2), CLEAR), np.full((1, 1), 0), np.full((3, 40), 15),
                noise(rng, 62, 32), shapes(rng, 62, 32), shapes(rng, 128, 64)]
    cases = cases_of(random_sprites(seed, 24) + odd_ones, tmp_path, "--erase", erase, "--effort", 2)
    assert prove(cases, tmp_path) > 1000


def test_the_benchmark_figures_are_what_mame_counts(tmp_path):
    sprites = [load_sprite(path) for path in BENCHMARK]
    prove([case for erase in ("saved", "copy", "flat", "buffer")
           for case in cases_of(sprites, tmp_path, "--erase", erase, interrupts=[False])], tmp_path)


def test_every_option_gives_exact_routines(tmp_path):
    variants = [("--align", "byte"),
                ("--hotspot", "centre"),
                ("--erase", "copy", "--hotspot", "centre"),
                ("--erase", "buffer", "--hotspot", "centre", "--stack-room", IRQ_BYTES),
                ("--erase", "buffer", "--hotspot", "centre", "--align", "byte"),
                ("--erase", "copy", "--clean-offset", 128),
                ("--erase", "copy", "--clean-offset", "-$2000"),
                ("--erase", "flat", "--flat-color", 15),
                ("--erase", "flat", "--flat-color", 6, "--unmasked")]
    prove([case for seed, args in enumerate(variants) for case in
           cases_of(random_sprites(10 + seed, 6), tmp_path, "--effort", 1, *args)], tmp_path)


@pytest.mark.parametrize("fault, complaint", [
    (lambda r: r.update(cycles=r["cycles"] - 1), "assert"),
    (lambda r: r.update(code="63890120" + r["code"]), "wrong bytes"),  # COM 288,X
])
def test_the_proof_catches_a_wrong_routine(fault, complaint, tmp_path):
    cases = cases_of([np.full((2, 2), 5)], tmp_path, interrupts=[False])
    fault(cases[-1].routine("draw"))
    with pytest.raises(AssertionError, match=r"s0_draw_odd(.|\n)*" + complaint):
        prove(cases, tmp_path)
