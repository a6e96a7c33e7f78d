"""What a real console needs, beyond the right picture in an emulator's defaults."""

import itertools
import re

import pytest

import drills
from emulators import link, stella_rominfo, trace, verify
from support import EXAMPLES, run
from vcs_listing import code_of, listings

emulator = pytest.mark.emulator
VSYNC, RESP0, RESP1, HMP0, HMOVE, HMCLR = 0x00, 0x10, 0x11, 0x20, 0x2A, 0x2B
BANKS = {"4k": 1, "8k": 2, "16k": 4, "32k": 8}


def pal_cycles(write):
    return (write.frame * 312 + write.line) * 76 + write.cycle


def from_first_frame(writes):
    return [write for write in writes if write.frame >= 0]


@emulator
@pytest.mark.parametrize("rom", ["8k", "16k", "32k"])
def test_it_boots_from_every_bank(rom):
    document = drills.busiest(rom=rom)
    image = link(document)
    for bank in range(BANKS[rom]):
        verify(image, document, emulator="mame", seed=bank, frames=6)


@emulator
@pytest.mark.parametrize("seed", [2, 7])
def test_it_boots_with_any_ram_registers_and_tia_state(seed):
    document = drills.busiest(rom="32k", tv="ntsc")
    verify(link(document), document, emulator="stella", seed=seed, frames=20)


@emulator
def test_it_boots_with_the_decimal_flag_set():
    image = link(drills.busiest())
    decimal = 'cpu.state["P"].value = 0xff cpu.state["SP"].value = 0x123'
    assert (from_first_frame(trace(image, "pal", 12, lua=decimal).writes) ==
            from_first_frame(trace(image, "pal", 12).writes))


@emulator
@pytest.mark.parametrize("tv, rom", [("pal", "4k"), ("ntsc", "4k"), ("ntsc", "32k")])
def test_the_busiest_frames_keep_their_lines_their_vsync_and_time_on_the_timer(tv, rom):
    document = drills.busiest(tv=tv, rom=rom)
    image = link(document)
    verify(image, document, frames=30)
    writes, notes = trace(image, tv, 30, [VSYNC], """
        tap_writes(0x296, 0x296, function() fresh = true end)
        tap_reads(0x284, 0x284, function(_, data)
          if fresh then note(data) end
          fresh = false
        end)""")
    edges = [next(group) for _, group in
             itertools.groupby(from_first_frame(writes), lambda write: write.value & 2)]
    assert [(edge.line, edge.cycle) for edge in edges] == [(0, 3), (3, 3)] * 30
    assert len(notes) >= 60 and all(1 <= note[3] < 60 for note in notes)


@emulator
@pytest.mark.parametrize("rom", BANKS)
def test_only_the_stubs_touch_a_hotspot(rom, tmp_path):
    """The banks are filled to their last byte, so that a stray read would get there."""
    document = drills.noise({"4k": 5, "8k": 10, "16k": 25, "32k": 55}[rom], rom=rom)
    image = link(document, "--sym", tmp_path / "sym")
    code_start = int(re.search(r"pfCode +(\w+)", (tmp_path / "sym").read_text())[1], 16)
    frames = min(sum(entry["wait"] for entry in document["script"]["entries"]), 400)
    notes = trace(image, "pal", frames, [], """
        local seen = {}
        local function touched()
          local at = cpu.state["CURPC"].value & 0xfff
          if not seen[at] then note(at) end
          seen[at] = true
        end
        tap_reads(0x1ff4, 0x1ffb, touched)
        tap_writes(0x1000, 0x1fff, function() note("wrote") end)""").notes
    places = {note[3] for note in notes}
    assert bool(places) == (rom != "4k")
    for at in places:
        assert at < code_start - 0xF000 and image[at] in (0x2C, 0xB9), hex(at)


@emulator
@pytest.mark.parametrize("scene", [{}, {"text": ["HMOVE"], "playfield": "mirror"}])
def test_hmove_is_late_and_left_alone(scene):
    document = drills.sweep(**scene)
    writes = from_first_frame(
        trace(link(document), "pal", 200, [RESP0, RESP1, *range(HMP0, HMP0 + 5), HMOVE, HMCLR])
        .writes)
    moves = [(write, after) for write, after in zip(writes, writes[1:]) if write.register == HMOVE]
    assert len(moves) > 300
    for move, after in moves:
        assert move.cycle in (73, 74)
        assert pal_cycles(after) - pal_cycles(move) > 24


def documented_opcodes():
    """Opcode: (bytes, whether it reads its operand), from the 6502's regular encoding."""
    codes = {code: (1, False) for code in bytes.fromhex(
        "08 0a 18 28 2a 38 40 48 4a 58 60 68 6a 78 88 8a 98 9a a8 aa b8 ba c8 ca d8 e8 ea f8")}
    codes |= {code: (2, False) for code in (*range(0x10, 0x100, 0x20), 0xA0, 0xA2, 0xC0, 0xE0)}
    codes |= {0x20: (3, False), 0x4C: (3, False), 0x6C: (3, True)}
    for operation, mode in itertools.product(range(0, 0x100, 0x20), range(8)):
        size, reads = 3 if mode in (3, 6, 7) else 2, operation != 0x80
        codes[operation + 4 * mode + 1] = (size, reads and mode != 2)
        if mode % 2:
            codes[operation + 4 * mode + 2] = (size, reads)
    codes |= {code: (3 if code & 8 else 2, code > 0x9F or code < 0x80)
              for code in bytes.fromhex("24 2c 84 8c 94 a4 ac b4 bc c4 cc e4 ec")}
    del codes[0x89], codes[0x9E]
    return codes


def instructions(code):
    opcodes, at = documented_opcodes(), 0
    while at < len(code):
        assert code[at] in opcodes, f"undocumented opcode {code[at]:02x} at {at:03x}"
        size, reads = opcodes[code[at]]
        yield reads, int.from_bytes(code[at + 1:at + size], "little")
        at += size
    assert at == len(code)


@pytest.mark.parametrize("rom, music, sound, text",
                         itertools.product(["4k", "8k"], *[(False, True)] * 3))
def test_each_kernel_has_documented_opcodes_only_and_reads_no_tia_register(rom, music, sound, text):
    scene = {"rom": rom, "sound": sound, "music": str(EXAMPLES / "demo.ttt") if music else None,
             "text": ["A"] if text else None}
    document = drills.scripted(drills.stage_set(**scene), [[[0, 0, 0]]], [9])
    done = run("romlink", "--map", stdin=document)
    sizes = [int(size) for size in re.findall(r"code +(\d+)", done.stderr)]
    assert len(sizes) == BANKS[rom]
    for bank, size in enumerate(sizes):
        code = done.stdout[bank * 4096:][:size]
        read = [address for reads, address in instructions(code) if reads]
        assert read and min(read) >= 0x80


@pytest.mark.parametrize("show", ["lanes", "lanes, shaded", "lanes, mirrored"])
def test_two_lanes_have_documented_opcodes_only_and_read_no_tia_register(show):
    read = [address for reads, address in instructions(code_of(listings(show)[0])) if reads]
    assert read and min(read) >= 0x80


def test_the_opcode_check_can_fail():
    assert len(documented_opcodes()) == 151 - 1, "all but BRK"
    assert list(instructions(b"\xa5\x00\xa9\x00")) == [(True, 0), (False, 0)]
    with pytest.raises(AssertionError, match="undocumented"):
        list(instructions(b"\xa7\x80"))


@emulator
@pytest.mark.parametrize("rom, kind", [("4k", "4K"), ("8k", "F8"), ("16k", "F6"), ("32k", "F4")])
def test_art_that_spells_other_cartridges_signatures_is_stored_otherwise(rom, kind):
    document = drills.sweep(rom=rom)
    spelled = bytes.fromhex("853f 853f 853e ade5 ff81 9dff f381 8de0 1f81 544a 3345")
    rows = [f"{spelled[i + 1]:08b}{spelled[i]:08b}".replace("0", ".").replace("1", "#")
            for i in range(0, len(spelled), 2)]
    document["sprites"][0]["frames"][0][:len(rows)] = rows[::-1]
    done = run("romlink", stdin=document)
    assert done.stderr == "" and spelled not in done.stdout
    assert re.match(rf"{kind}\*? ", stella_rominfo(done.stdout)["Bankswitch Type"])
    verify(done.stdout, document, frames=80)


@pytest.mark.unsanitized
def test_no_image_of_many_has_a_signature():
    """About one full image in ten has one before the linker steps in."""
    patterns = "ade2ff ade5ff ade51f ade71f 0ce71f 8de7ff 8de71f adf1ff60".split()
    document = drills.noise(55)
    for shift in range(40):
        for segment in document["segments"]:
            segment["frames"] = [[(x + shift) % 160, y, a] for x, y, a in segment["frames"]]
        image = link(document)
        assert len(image) == 32768 and image.count(b"\x85\x3f") < 2 and any(image[-3072:])
        assert not any(bytes.fromhex(pattern) in image for pattern in patterns)
        assert image[:128] != image[128:256]
