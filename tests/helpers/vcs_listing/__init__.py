"""The 2600's code as the linker assembles it, for shows that between them use every module."""

import functools
import json
import subprocess

import drills
import effect_drills
import lane_drills
from support import BUILD, EXAMPLES, stage

SONG = {"music": str(EXAMPLES / "demo.ttt")}
EVERY_FEATURE = SONG | {"sound": True, "text": ["A"]}


def small(**scene):
    return drills.scripted(drills.stage_set(**scene), [[[0, 0, 0]]], [9])


def shaded(**scene):
    document = small(**scene)
    document["scene"]["bodies"][0]["shading"] = True
    return document


def lanes(**options):
    return drills.scripted(lane_drills.stage_set(**options), [[[0, 0, 0], [0, -9, 0]]], [9])


def parts(rom):
    scene = SONG | {"rom": rom, "pegs": ["." * 20] * 28, "search": {"count": 0}, "show_frames": 60,
                    "parts": [{"sound": True}, {"text": ["A"]}, {"gravity": 99}]}
    for name in ("simulate", "quantize", "sepmatrix", "shuffle"):
        scene = stage(name, scene)
    return scene


# A new kernel or feature adds a show here; test_modules.py fails while an .asm file has none.
SHOWS = {
    "plain": ("cartridge", lambda: small(rom="4k")),
    "everything": ("cartridge", lambda: small(rom="4k", **EVERY_FEATURE)),
    "banked": ("cartridge", lambda: small(rom="8k", playfield="mirror", **EVERY_FEATURE)),
    "late song": ("cartridge", lambda: small(rom="8k", music_start=100, **SONG)),
    "scroller": ("cartridge", lambda: small(text="A", text_style="scroll", transition="fade",
                                            loop=False)),
    "export": ("export", small),
    "full": ("cartridge", lambda: small(rom="4k", playfield="full")),
    "full, shaded": ("cartridge", lambda: shaded(rom="8k", text=["A"])),
    "full export": ("export", shaded),
    "lanes": ("cartridge", lambda: lanes(turns=False, rom="4k")),
    "lanes, turning": ("export", lambda: lanes(colors={"background": ["$02", "$04"]})),
    "lanes, shaded": ("cartridge", lambda: lanes(shading=True, rom="8k", text=["A"])),
    "lanes, shared frames": ("cartridge", lambda: lanes(mirrors=True)),
    "lanes, shared shaded frames": ("cartridge", lambda: lanes(mirrors=True, shading=True)),
    "lanes, mirrored": ("cartridge", lambda: lanes(turns=False, shading=True, playfield="mirror")),
    "effects": ("cartridge", lambda: effect_drills.small(count=1, rom="8k", text=["A"])),
    "effects, 60 Hz": ("cartridge", lambda: small(tv="ntsc", transition="fade", loop=False)),
    "full, effects": ("cartridge", lambda: effect_drills.full(count=1, rom="8k")),
    "lanes, effects": ("export", lambda: effect_drills.lanes(count=2, shading=True)),
    "on demand": ("shots", small),
    "lanes, on demand": ("shots", lanes),
    "parts": ("cartridge", lambda: parts("4k")),
    "banked parts": ("cartridge", lambda: parts("16k")),
}


def run_listing(mode, text):
    return subprocess.run([BUILD / "tests/helpers/vcs_listing/listing", mode], input=text,
                          text=True, capture_output=True, check=False)


@functools.cache
def listings(show):
    """One for each part: see listing.c."""
    mode, make = SHOWS[show]
    done = run_listing(mode, json.dumps(make()))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def code_of(listing):
    return bytes.fromhex("".join(code for _, _, code in listing["statements"]))
