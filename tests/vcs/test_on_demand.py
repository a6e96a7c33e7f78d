"""romlink --export --on-demand, under a host that makes random calls."""

import copy
import itertools
import random

import pytest

import drills
import lane_drills
from emulators import trace, verify
from exports import dasm, edit, export
from support import peg_map, refusal, run, stage, through

AUDC0, AUDC1, AUDF0, AUDF1 = 0x15, 0x16, 0x17, 0x18
NOTHING, AIM, LAUNCH = 0, 0x80, 0xC0
FRAMES = 300
EFFECTS = {"show_frames": FRAMES + 1000, "loop": False, "effects": [
    {"fade": "in", "frame": 0, "frames": 90}, {"cycle": "pegs", "every": 7}, {"flash": "hit"}]}

# It makes a call on each side of the update, and shows what it learns in the sound registers.
HOST = f"""
        jsr Call
        sta {AUDC0}
        jsr pfUpdate
        sta {AUDC1}
        lda pfReady
        sta {AUDF0}
        lda pfDone
        sta {AUDF1}
"""
CALL = """
Call    ldy nextShot
        inc nextShot
        lda Calls,y
        bpl Called
        and #$3F
        ldx Calls,y
        cpx #$C0
        bcs Go
        jmp pfAim
Go      jmp pfLaunch
Called  rts
nextShot = pfRam + pfRamBytes
Calls   .byte %s
"""


def random_calls(seed, shots):
    rng = random.Random(seed)
    return [rng.choices((NOTHING, AIM, LAUNCH), (8, 2, 1))[0] | rng.randrange(shots + 2)
            for _ in range(256)]


def random_host(folder, calls):
    example = folder / "example.asm"
    text = example.read_text()
    edit(example, text[text.index("        lda pfReady"):text.index("        ; Your music")],
         "        jsr Call\n")
    edit(example, "        jsr pfUpdate\n", HOST)
    edit(example, "        ORG $FFFC",
         CALL % "\n        .byte ".join(map(str, calls)) + "        ORG $FFFC")
    said, image, _ = dasm(folder)
    assert image, said
    return image


def shots_of(document):
    """Each is a list of (frames after its first launch, segment's number)."""
    drops, groups = document["scene"].get("drops", []), {}
    for number, segment in enumerate(document["segments"]):
        drop = drops[segment["drop"]] if drops else {}
        groups.setdefault(drop.get("group", (number,)), []).append(
            (drop.get("delay", 0) + segment.get("first_frame", 0), number))
    return [[(start - min(group)[0], number) for start, number in sorted(group)]
            for group in groups.values()]


def follow(calls, readies, count):
    """By the manual: the (frame, shot) of each launch, and of each frame that holds a shot."""
    launches, holds, held, ready = [], [], None, True
    calls = itertools.cycle(calls)
    for frame, ready_after in enumerate(readies):
        for call in itertools.islice(calls, 2 if frame else 1):
            kind, shot = call & LAUNCH, call & 0x3F
            if ready and kind == AIM and shot < count:
                held = shot
            elif ready and kind == LAUNCH and (held is not None or shot < count):
                launches.append((frame, shot if held is None else held))
                held, ready = None, False
        if held is not None:
            assert ready_after
            holds.append((frame, held))
        ready = ready_after
    return launches, holds


def as_script(document, shots, launches, holds):
    """The same picture as an ordinary show: a held body is a fall of one frame."""
    document = copy.deepcopy(document)
    segments, count = document["segments"], len(document["segments"])
    segments += [{"body": each.get("body", 0), "frames": each["frames"][:1]} for each in segments]
    starts = [(frame + offset, number) for frame, shot in launches
              for offset, number in shots[shot]]
    starts += [(frame, count + number) for frame, shot in holds
               for offset, number in shots[shot] if offset == 0]
    starts.sort(key=lambda start: start[0])
    turn = {number: place for place, (_, number) in enumerate(itertools.chain(*shots))}
    colors = document["scene"]["bodies"][0]["color"]
    document["script"] = {"loop": False, "length": FRAMES + 1000, "entries": [
        {"wait": frame - before, "segment": number,
         "color": colors[turn[number % count] % len(colors)]}
        for (before, _), (frame, number) in zip([(0, 0)] + starts, starts)]}
    document["scene"].pop("drops", None)
    return {key: value for key, value in document.items()
            if key not in ("separation", "falls", "digests")}


def one_body(document):
    """So that the colours follow each other shot by shot."""
    for segment in document["segments"]:
        segment["body"] = 0
    document["sprites"] = document["sprites"][-1:]
    document["scene"]["bodies"] = document["scene"]["bodies"][:1]
    document["scene"]["bodies"][0]["color"] = list(drills.COLORS)
    del document["script"], document["separation"]
    return document


def shaded(document):
    document["scene"]["bodies"][0]["shading"] = True
    return document


def groups(**scene):
    """A pair that starts together, a fall of its own, and a trio whose last comes very late."""
    drops = [{"group": "pair", "x": 60, "y": 8, "vx": 30},
             {"group": "pair", "x": 80, "y": 8, "vx": -30}, {"x": 20, "y": 5, "vy": -90},
             {"group": "trio", "x": 100, "delay": 3}, {"group": "trio", "x": 120, "y": 4},
             {"group": "trio", "x": 10, "vy": 200, "delay": 260}]
    return through("quantize", {"lanes": 2, "engine": "fixed", "pegs": ["." * 20] * 28,
                                "bodies": [{"color": ["$2C"]}], "drops": drops, **scene})


SHOWS = {
    "small": lambda: one_body(drills.jumble(1, count=4, **EFFECTS)),
    "full": lambda: shaded(one_body(drills.jumble(2, count=5, tv="ntsc"))),
    "lanes": lambda: one_body(lane_drills.jumble(3, count=6)),
    "groups": lambda: groups(**EFFECTS),
}


@pytest.mark.emulator
@pytest.mark.parametrize("name", SHOWS)
def test_random_calls_give_the_picture_and_the_signals_that_the_manual_promises(name, tmp_path):
    document = SHOWS[name]()
    shots = shots_of(document)
    header = export(document, tmp_path, "--on-demand")
    calls = random_calls(len(name), len(shots))
    image = random_host(tmp_path, calls)
    writes = trace(image, document["scene"]["tv"], FRAMES, [AUDC0, AUDC1, AUDF0, AUDF1]).writes
    befores, afters, readies, dones = (
        [write for write in writes if write.register == register][-FRAMES - 1:]
        for register in (AUDC0, AUDC1, AUDF0, AUDF1))

    launches, holds = follow(calls, [write.value for write in readies], len(shots))
    lengths = [max(offset + len(document["segments"][number]["frames"]) for offset, number in shot)
               for shot in shots]
    ends = [(frame + lengths[shot], 1 + shot) for frame, shot in launches]
    assert [(frame, write.value) for frame, write in enumerate(dones) if write.value] == [
        end for end in ends if end[0] <= FRAMES]
    assert holds and len(launches) >= 3
    assert any(later[0] < end[0] for end, later in zip(ends, launches[1:])), "none share the air"

    cycles = max((after.line - before.line) * 76 + after.cycle - before.cycle - 3
                 for before, after in zip(befores, afters) if before.frame == after.frame)
    assert cycles <= int(header["pfUpdate"]) < 3 * cycles
    verify(image, as_script(document, shots, launches, holds), emulator="mame", frames=FRAMES)


@pytest.mark.emulator
@pytest.mark.parametrize("tv, flights", [("pal", 5), ("ntsc", 4)])
def test_the_example_host_launches_as_many_shots_as_a_frame_can_move(tv, flights, tmp_path):
    """They last five frames and may follow at once. A slot is free on the frame after `Done`."""
    document = drills.busiest(tv=tv)
    document["scene"]["bodies"][0]["color"] = [drills.COLORS[0]]
    export(document, tmp_path, "--on-demand")
    launches = [(frame, 0) for frame in range(1, 40) if (frame - 1) % 6 < flights]
    verify(dasm(tmp_path)[1], as_script(document, [[(0, 0)]], launches, []), emulator="mame",
           frames=40)


def test_the_tables_tell_where_a_shot_leaves_and_how_many_it_hits(tmp_path):
    export(groups(), tmp_path, "--on-demand", "--prefix", "toss")
    _, image, symbols = dasm(tmp_path)
    exits, hits = (list(image[symbols[name] - 0xF000:][:3])
                   for name in ("tossExits", "tossBodyHits"))
    assert symbols["tossShots"] == 3
    assert exits[0] < 70 and exits[1:] == [20, 100]
    assert hits == [1, 0, 0]


def test_fifty_shots_of_a_ball_leave_a_host_800_bytes_of_4k(tmp_path):
    scene = stage("search", {"pegs": peg_map(), "engine": "fixed",
                             "bodies": [{"shape": "circle", "size": 7}],
                             "drops": [{"x": 6 + 3 * i} for i in range(50)]}, "--mend")
    header = export(through("quantize", scene), tmp_path, "--on-demand")
    assert int(header["ROM"]) <= 4096 - 800
    assert dasm(tmp_path)[2]["pfShots"] == 50


def test_what_cannot_be_exported_on_demand_is_refused(tmp_path):
    arguments = ("--export", tmp_path / "out", "--on-demand")
    many = drills.stage_set() | {"segments": [{"frames": [[0, 0, 0]]}] * 256}
    assert "256 shots, but an export on demand takes 1 to 255" in refusal(
        "romlink", many, *arguments)
    assert "shot 0 has 2 bodies at once, but the scene has room for 1" in refusal(
        "romlink", groups(), *arguments, "--set", "max_on_screen=1")
    assert "run sepmatrix | shuffle first" in refusal("romlink", groups(), *arguments, "--map")
    assert "goes with --export" in run("romlink", "--on-demand", status=2).stderr
    assert not (tmp_path / "out").exists()
