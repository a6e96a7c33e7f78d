"""How the motion marks hits: what each kind of mark takes, and that it sounds on its frame."""

import bisect
import json
import random
import subprocess

import pytest

import drills
from emulators import link, verify
from exports import export
from listening import heard, mixed
from support import BIN, EXAMPLES, peg_map, stage, through
from test_full_kernel import full, shade
from test_production import rom_map

GLIDE = [(30, 32, 0, 0), (10, -32, None, None), (4, 32, None, None)]  # from frames 1, 31 and 41


def in_turn(*segments, fit="hits", **scene):
    document = drills.stage_set(gravity=1, sound=True, fit=fit, **scene)
    waits = [len(segment["frames"]) + 10 for segment in segments]
    drills.scripted(document, segments, [waits[-1], *waits[:-1]])["script"]["length"] = sum(waits)
    return document


def hitting(arcs, ages, coarseness=0):
    return drills.flown((20, 40, 0), arcs, [(age, 20 * (age % 7) + 5) for age in ages], coarseness)


def rattle(spin=9, coarseness=0):
    """So many bounces that the code for hit events pays, in two banks too."""
    return hitting([(1, 5, (-9, 9)[age % 2], spin if age else 0) for age in range(240)],
                   range(1, 241), coarseness)


def has_hit_events(document):
    hitless = document | {"segments": [segment | {"hits": []} for segment in document["segments"]]}
    return rom_map(document)["code"] > rom_map(hitless)["code"] + 70


def added(arcs, ages, *others):
    marked, silent = (rom_map(in_turn(hitting(arcs, its), *others))["motion"] for its in (ages, []))
    return marked - silent


@pytest.mark.parametrize("ages, more", [([31], 1), ([40], 1), ([40, 41], 2), ([35], 2), ([0], 2)])
def test_hit_on_or_just_before_a_new_arc_takes_one_byte(ages, more):
    assert added(GLIDE, ages) == more


def test_hit_in_an_arc_that_needs_a_second_header_anyway_takes_one_byte():
    assert added([(31, 5, 0, 0), (9, None, None, None)], [20]) == 1


@pytest.mark.parametrize("arc, ages, more", [
    ((9, -32, 31, -128), [11], 0), ((29, 31, -32, 127), [10], 0), ((9, 1, 2, 3), [10, 11], 1),
    ((9, 32, 2, 3), [11], 1), ((9, 1, -33, 3), [10], 1), ((9, 1, None, 3), [11], 1),
    ((9, None, 31, -32), [11], 0), ((9, None, -32, 31), [10], 0)])
def test_hit_with_slow_velocities_takes_no_byte(arc, ages, more):
    assert added([(10, 5, 0, 0), arc], ages, rattle()) == more


@pytest.mark.parametrize("spin, ages, more", [(31, [], 0), (32, [], 1), (32, [10], 1),
                                              (32, [11], 1)])
def test_fast_event_without_x_takes_one_byte_more_beside_hit_events(spin, ages, more):
    """It states x again, which makes room for a late hit; or it follows a mark."""
    def motion(spin, ages):
        segment = hitting([(10, 5, 0, 0), (9, None, 2, spin)], ages)
        return rom_map(in_turn(segment, rattle()))["motion"]

    assert motion(spin, ages) == motion(0, []) + more


def test_arcs_of_the_quick_fit_pay_nothing_for_hit_events_without_x():
    def sizes(spin, fit):
        made = rom_map(in_turn(hitting([(10, 5, 0, 0), (9, None, 2, spin)], []), rattle(), fit=fit))
        return made["code"], made["motion"]

    assert sizes(32, "quick") == sizes(0, "quick")
    assert sizes(0, "quick")[0] + 5 == sizes(0, "hits")[0]


def test_code_for_hit_events_is_linked_only_where_it_saves_more_than_it_takes():
    def sizes(count):
        made = rom_map(in_turn(hitting([(1, 5, (-9, 9)[age % 2], 9) for age in range(240)],
                                       range(1, 1 + count)), fit="quick"))
        return made["code"], made["code"] + made["motion"]

    (few_code, few), (many_code, many) = sizes(90), sizes(91)
    assert many_code > few_code == sizes(1)[0]
    assert few - 10 < many <= few


def overflows(document):
    return subprocess.run([BIN / "romlink"], input=json.dumps(document).encode(),
                          capture_output=True).returncode != 0


def two_hits_beside(arcs, **scene):
    ballast = [hitting([(1, 40, 40 * (-1) ** age, 9) for age in range(min(arcs - done, 40))], [])
               for done in range(0, arcs, 40)]
    return in_turn(hitting([(10, 5, 0, 0), (9, 1, 2, 3)], [10]), hitting(GLIDE, [40]), *ballast,
                   **scene)


def most_arcs_in(rom):
    return bisect.bisect(range(1, 4000), False,
                         key=lambda arcs: overflows(two_hits_beside(arcs, rom=rom, fit="quick")))


def test_fit_for_hits_takes_that_code_while_there_is_room_and_short_marks_when_there_is_not():
    most = most_arcs_in("4k")
    plain, short, roomy = (rom_map(two_hits_beside(arcs, fit="hits"))["code"]
                           for arcs in (most, most - 12, most - 40))
    assert plain + 20 < short < roomy - 70


def test_that_code_gives_way_in_every_bank():
    assert not overflows(two_hits_beside(most_arcs_in("16k"), rom="16k", fit="hits"))


@pytest.mark.emulator
@pytest.mark.parametrize("ages, rom", [
    ([1, 30, 31, 35, 40, 44], "4k"), ([39, 40], "8k"), ([0, 40], "4k")])
def test_each_kind_of_mark_sounds_on_its_frame(ages, rom):
    document = in_turn(hitting(GLIDE, ages), rom=rom)
    cartridge = link(document)
    assert heard(cartridge, "pal", 70) == mixed(document, 70, 1)
    verify(cartridge, document, emulator="mame", frames=70)


@pytest.mark.emulator
@pytest.mark.parametrize("rom, spin, coarseness, fit", [
    ("4k", -70, 0, "hits"), ("4k", -70, 0, "quick"), ("8k", 9, 1, "quick"), ("4k", None, 0, "hits"),
    ("4k", 9, 2, "hits")])
def test_each_kind_of_hit_event_sounds_on_its_frame_and_flies_on(rom, spin, coarseness, fit):
    """They start on frames 5, 8, 9, 39, 70, 104 and 106, and last for each awkward time."""
    arcs = [(4, 5, 0, 0), (3, -32, 31, spin), (1, 31, -32, spin), (30, -1, -1, spin),
            (31, 0, 1, spin), (31, 7, -3, spin), (3, None, None, None), (2, 9, 9, spin),
            (5, -9, -9, spin)]
    document = in_turn(hitting(arcs, [4, 7, 9, 20, 38, 70, 103, 104, 106], coarseness),
                       rattle(spin, coarseness), rom=rom, fit=fit)
    assert has_hit_events(document)
    cartridge = link(document)
    assert heard(cartridge, "pal", 140) == mixed(document, 140, 1)
    verify(cartridge, document, emulator="mame", frames=140)


@pytest.mark.emulator
@pytest.mark.parametrize("rom, coarseness", [("4k", 0), ("8k", 1)])
def test_events_without_x_fly_on_with_and_without_a_hit(rom, coarseness):
    """They start on frames 5, 8, 11, 14, 17, 20, 23, 53 and 84. Those from 14 to 20 spin fast."""
    arcs = [(4, 37, 0, 0), (3, None, 31, -32), (3, None, -32, 31), (3, None, 4, 5),
            (3, None, -4, 32), (3, None, 5, -33), (3, None, -5, 90), (30, None, 1, 7),
            (31, None, -2, -7), (31, None, 0, 9), (2, None, None, 1)]
    document = in_turn(hitting(arcs, [5, 7, 14, 16, 52], coarseness), rattle(9, coarseness),
                       rom=rom)
    assert has_hit_events(document)
    cartridge = link(document)
    assert heard(cartridge, "pal", 130) == mixed(document, 130, 1)
    verify(cartridge, document, emulator="mame", frames=130)


@pytest.mark.emulator
@pytest.mark.parametrize("scene", [
    {"playfield": "full"}, {"lanes": 2},
    {"lanes": 2, "bodies": [{"shape": "box", "size": 5}]}], ids=str)
def test_every_kernel_plays_the_hit_events_of_real_falls(scene):
    found = stage("search", {
        "pegs": peg_map()[:24], "engine": "fixed", "sound": True, "show_seconds": 0, "rom": "16k",
        "search": {"count": 8, "group": 1}, **scene})
    drops = [drop | {"name": f"copy-{i}"} for i, drop in enumerate(16 * found["drops"])]
    document = through("shuffle", found | {"drops": drops})
    assert has_hit_events(document)
    verify(link(document), document, emulator="mame", frames=400)


@pytest.mark.emulator
def test_late_hit_events_keep_the_turn_that_shares_their_byte_where_ram_is_tight():
    keys = full("ntsc", rom="8k", music=str(EXAMPLES / "demo.ttt"), text=["A"])
    document = shade(drills.busiest_bounces(is_late=True, **keys), [True])
    assert has_hit_events(document)
    verify(link(document), document, emulator="mame", frames=60)


def test_frame_of_hit_events_takes_no_longer_than_one_of_marks(tmp_path):
    """So the tests of the busiest frames hold for both."""
    bouncing = drills.busiest_bounces()
    assert has_hit_events(bouncing)
    bounces, marks = (int(export(document, tmp_path)["pfUpdate"])
                      for document in (bouncing, drills.busiest()))
    assert bounces <= marks


def test_sprites_that_need_the_room_of_that_code_keep_short_marks():
    """Each of the rattle's hits then takes a byte. Plain marks would add three more."""
    def linked(frames):
        document = in_turn(rattle(), hitting(GLIDE, [40]), rom="8k", bodies=2)
        rng = random.Random(1)
        document["sprites"][1] |= {"angles": frames, "frames": [
            drills.ragged_frame(rng) for _ in range(frames)]}
        document["segments"][1]["body"] = 1
        return document

    most = bisect.bisect(range(1, 200), False, key=lambda frames: overflows(linked(frames)))
    motion = [rom_map(linked(frames))["motion"] for frames in range(most - 6, most + 1)]
    assert motion[0] + 240 in motion
