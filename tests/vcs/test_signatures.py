"""Bytes from which emulators guess a cartridge's type or its TV standard."""

import pytest

import drills
import lane_drills
from emulators import link, verify
from support import run

E7 = [bytes([0xAD, low, high]) for low in range(0xE0, 0xE8) for high in (0x1F, 0xFF)]


def pegs_spelling(signatures):
    """Each row has one as its PF1, its colour and its PF2."""
    rows = ["...." + f"{first:08b}" + f"{last:08b}"[::-1] for first, _, last in signatures]
    return {"pegs": [row.replace("0", ".").replace("1", "#") for row in rows],
            "colors": {"pegs": [f"${color & 0xFE:02X}" for _, color, _ in signatures]}}


def still(**scene):
    return drills.scripted(drills.stage_set(rom="8k", **scene), [[[70, 20, 0]]], [3])


@pytest.mark.parametrize("signature", [*E7[::4], *E7[1::4], bytes.fromhex("2cb00f")],
                         ids=bytes.hex)
def test_pegs_that_spell_a_signature_are_stored_otherwise(signature):
    done = run("romlink", stdin=still(**pegs_spelling([signature])))
    assert done.stderr == "" and not any(each in done.stdout for each in [signature, *E7])


@pytest.mark.emulator
@pytest.mark.parametrize("playfield", ["repeat", "mirror"])
def test_reordered_pegs_look_the_same(playfield):
    document = drills.sweep(rom="8k", playfield=playfield, **pegs_spelling(E7))
    done = run("romlink", stdin=document)
    assert done.stderr == "" and not any(each in done.stdout for each in E7)
    verify(done.stdout, document, emulator="mame", frames=40)


@pytest.mark.parametrize("signature", [*E7, bytes.fromhex("2cb00f")], ids=bytes.hex)
def test_a_sprite_that_spells_a_signature_is_stored_otherwise(signature):
    document, spelled = still(), signature + b"\x81"
    document["sprites"][0]["frames"][0][:2] = [
        f"{spelled[i + 1]:08b}{spelled[i]:08b}".replace("0", ".").replace("1", "#") for i in (2, 0)]
    assert signature not in link(document)


@pytest.mark.parametrize("rom", ["4k", "32k"])
def test_only_a_pal60_cartridge_says_so(rom):
    for tv in ("pal", "pal60", "ntsc"):
        assert (b"PAL60" in link(drills.noise(1, tv=tv, rom=rom))) == (tv == "pal60")


def columns_spelling(signature):
    """The full kernel stores each register from the bottom row up. All four of these spell it."""
    halves = ["...." + f"{byte:08b}" + f"{byte:08b}"[::-1] for byte in reversed(signature)]
    return [(2 * half).replace("0", ".").replace("1", "#") for half in halves] + ["." * 40]


@pytest.mark.parametrize("signature", [*E7[::5], bytes.fromhex("2cb00f")], ids=bytes.hex)
def test_pegs_that_spell_a_signature_are_stored_otherwise_by_every_kernel(signature):
    lanes = lane_drills.stage_set(rom="8k", **pegs_spelling([signature]))
    for document in (still(playfield="full", pegs=columns_spelling(signature)),
                     drills.scripted(lanes, [[[70, 20, 0]]], [3])):
        done = run("romlink", stdin=document)
        assert done.stderr == "" and not any(each in done.stdout for each in [signature, *E7])


@pytest.mark.emulator
@pytest.mark.parametrize("emulator, keys", [("mame", {"text": ["A"], "transition": "fade",
                                                      "loop": False}), ("stella", {})])
def test_inverted_pegs_look_the_same(emulator, keys):
    document = drills.jumble(2, count=4, rom="8k", playfield="full",
                             pegs=columns_spelling(E7[0]) * 6, **keys)
    done = run("romlink", stdin=document)
    assert done.stderr == "" and bytes(0xFF - byte for byte in E7[0]) in done.stdout
    verify(done.stdout, document, emulator=emulator, frames=60)
