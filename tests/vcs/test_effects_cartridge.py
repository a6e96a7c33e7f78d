"""Every 2600 kernel shows every colour of every effect as the renderer has it."""

import subprocess

import pytest

import drills
import effect_drills
from emulators import EMULATORS, link, verify
from support import EXAMPLES, peg_map, refusal, run, through

pytestmark = pytest.mark.emulator

SONG = {"music": str(EXAMPLES / "demo.ttt"), "sound": True}
TEXT = {"text": ["ALL", "AT ONCE"]}


@pytest.mark.parametrize("emulator, keys", [("mame", {}),
                                            ("stella", {"tv": "ntsc", "playfield": "mirror"})])
def test_the_small_kernel_at_every_position(emulator, keys):
    document = effect_drills.small(**keys)
    verify(link(document), document, emulator=emulator, frames=420)


def test_the_small_kernel_with_bodies_of_one_row():
    document = drills.jumble(4, tv="pal60", transition="fade", loop=False)
    verify(link(document), document, emulator="mame", frames=300)


@pytest.mark.parametrize("emulator, shading", zip(EMULATORS, (True, None)))
def test_the_full_kernel(emulator, shading):
    document = effect_drills.full(shading)
    verify(link(document), document, emulator=emulator, frames=220)


@pytest.mark.parametrize("keys", [
    {}, {"gradient": True, "turns": False, "tv": "ntsc"}, {"shading": True, "turns": False},
    {"shading": True, "gradient": True, "tv": "ntsc"}, {"shading": True, "playfield": "mirror"}])
def test_two_lanes_through_the_loop_point(keys):
    document = effect_drills.lanes(**keys)
    verify(link(document), document, emulator="mame", frames=260)


@pytest.mark.parametrize("kernel", [effect_drills.small, effect_drills.full])
def test_everything_at_once_fits_ntsc(kernel):
    document = kernel(tv="ntsc", sync={"channel": 1}, **SONG, **TEXT)
    document["scene"]["colors"]["strip"] = "$84"
    verify(link(document), document, emulator="mame", frames=220)


@pytest.mark.parametrize("kernel", [effect_drills.small, effect_drills.full])
def test_a_wipe_ends_in_black_that_stays(kernel):
    document = kernel(count=2, transition="wipe", effects=[{"cycle": "pegs"}, {"flash": "beat"}])
    verify(link(document), document, emulator="mame")


def test_a_slow_cycle_and_a_long_one_without_any_fade():
    colors = {"pegs": [f"${code:02X}" for code in range(0x20, 0x90, 2)]}
    document = drills.sweep(effects=[{"cycle": "pegs", "every": 1, "frames": 100},
                                     {"cycle": "pegs", "every": 70, "frame": 100}], colors=colors)
    verify(link(document), document, emulator="mame", frames=330)


@pytest.mark.parametrize("kernel, keys", [
    (effect_drills.small, {}), (effect_drills.full, {}), (effect_drills.lanes, {"shading": True})])
def test_a_host_fades_an_export_in_as_the_scene_would(kernel, keys, tmp_path):
    effects = [{"flash": "hit"}, {"cycle": "pegs"}]
    run("romlink", "--export", tmp_path, stdin=kernel(count=2, effects=effects, **keys))
    host = tmp_path / "example.asm"
    host.write_text(host.read_text().replace(
        " jsr pfUpdate", " ldx pfFrame\n inx\n stx pfBrightness\n jsr pfUpdate"))
    subprocess.run(["dasm", host.name, "-f3", "-ohost.bin"], cwd=tmp_path, check=True)
    faded = kernel(count=2, effects=[*effects, {"fade": "in", "frames": 9}], **keys)
    verify(tmp_path / "host.bin", faded, emulator="mame", frames=80)


def test_parts_of_each_kernel_fade_and_wipe_into_each_other():
    part = {"pegs": peg_map(), "search": {"count": 0}, "show_frames": 45}
    document = through("shuffle", part | SONG | {"parts": [
        {"text": ["A"], "pegs": peg_map()[:26]}, {"transition": "wipe", "playfield": "full"},
        {"lanes": 2, "effects": [{"cycle": "pegs"}], "colors": {"pegs": ["$44", "$C8"]}}]})
    verify(link(document), document, emulator="mame", frames=160)


def test_too_long_a_show_for_the_steps_is_refused():
    document = drills.stage_set(effects=[{"cycle": "pegs"}])
    drills.scripted(document, [[[0, 0, 0]]], [70000])
    assert "the player has 256 steps" in refusal("romlink", document)


def busiest(shading=False, bodies=5, **keys):
    """At 60 Hz, every body hits and jumps on every frame, while each effect does its most."""
    effects = [{"cycle": "pegs", "every": 1}, {"flash": "hit"}, {"flash": "beat"},
               {"fade": "in", "frames": 3}]
    document = drills.busiest(tv="ntsc", sync={"frames": 2}, effects=effects, **keys)
    document["scene"]["bodies"][0]["shading"] = shading
    frames = [[x, 20 + 8 * age, turn]
              for age, (x, _, turn) in enumerate(document["segments"][0]["frames"][:bodies])]
    document["segments"] = [{"frames": frames, "hits": document["segments"][0]["hits"][:bodies]}]
    document["script"]["entries"] *= 200
    return document


MUSIC = {"music": SONG["music"]}


@pytest.mark.parametrize("keys", [MUSIC | TEXT, MUSIC | {"shading": True}, TEXT | {"shading": True},
                                  MUSIC | TEXT | {"shading": True, "bodies": 4}],
                         ids=["small", "full, music", "full, text", "full, both, four bodies"])
def test_the_busiest_frame_leaves_time_for_every_effect_on_ntsc(keys):
    document = busiest(**keys)
    verify(link(document), document, emulator="mame", frames=100)


@pytest.mark.parametrize("bodies, is_late", [(5, True), (2, False)])
def test_an_export_warns_if_its_example_would_be_late(tmp_path, bodies, is_late):
    said = run("romlink", "--export", tmp_path, stdin=busiest(bodies=bodies)).stderr
    assert ("but example.asm has" in said) == is_late


def test_a_frame_that_would_be_late_is_refused():
    message = refusal("romlink", busiest(shading=True, **MUSIC, **TEXT))
    assert "with 5 bodies, takes the console more time than a frame has" in message
    assert 'set "max_on_screen" to 4' in message
