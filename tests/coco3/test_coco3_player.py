"""The CoCo 3 player in MAME."""

import json
import re

import pytest
from coco3_probe import FIELD_CYCLES, link, probe, run_script
from coco3_shows import curtain, lattice, line, show, texture
from emulators import verify

pytestmark = pytest.mark.emulator

LARGE = [{"shape": "circle", "size": 23, "angles": 4}, {"size": 16}]
NOISE = {"background": texture(16, 24, ["#005555", "#550000"])}


def linked(document):
    return link(json.dumps(document).encode())


def steps_of(fields):
    flips = [i for i, field in enumerate(fields) if field.flipped]
    return [later - earlier for earlier, later in zip(flips, flips[1:])]


def busiest(cartridge):
    return float(re.search(r"takes ([\d.]+) fields", cartridge.map)[1]) * FIELD_CYCLES


def wander(width, height, slowdown):
    """Every direction, at speeds that keep to one plane, swap planes, and cross several tiles."""
    stops = [(0, 0, 0), (10, 0, 0), (30, 40, 0), (50, 40, 20), (70, 60, 60), (80, 100, 61)]
    far = 80 + max(width, height) // 8
    stops += [(far, width, height), (far + 20, width - 150, height)]
    stops += [(far + 40, width, height - 150), (2 * far, 0, 0)]
    return {"path": [{"frame": frame * slowdown, "x": x, "y": y} for frame, x, y in stops]}


def drifting_grid(columns, rows, pitch, slowdown=1, **scene):
    """Bodies all over a large field, in a loop as long as the camera's path."""
    camera = wander(columns * 8 - 320, rows * 8 - 200, slowdown)
    frames = camera["path"][-1]["frame"]
    paths = [((x + y) // pitch % 2, line(x, y, 0.7, 0.4, frames))
             for x in range(0, columns * 8 - 24, pitch) for y in range(-60, rows * 8, pitch)]
    entries = [(0, i) for i in range(1, len(paths))] + [(frames, 0)]
    return show(paths, entries, pegs=lattice(columns, rows), camera=camera, show_frames=frames,
                **scene)


def test_still_show_clips_at_every_edge_on_128k_from_16k():
    document = curtain(2, ram="128k", kinds=1, rom="16k")
    verify(linked(document).image, document, every_frame=True, seed=5)


def test_fixed_camera_at_an_odd_byte_of_a_large_field_runs_on_128k():
    document = show([(0, line(70, 20, 3, 2, 130)), (1, line(460, 40, -3, 1.5, 140))],
                    [(30, 0), (130, 1)], pegs=lattice(70, 40), ram="128k", tiles=NOISE,
                    bodies=LARGE, camera={"path": [{"frame": 0, "x": 102, "y": 53}]})
    cartridge = linked(document)
    assert "still" in cartridge.map
    verify(cartridge.image, document, every_frame=True)


def test_scrolling_in_every_direction_over_a_field_larger_than_a_plane():
    document = drifting_grid(110, 80, 130, bodies=LARGE, ram="512k")
    verify(linked(document).image, document)


def test_scrolling_over_a_texture_paints_whole_tiles_and_saves_the_background():
    document = drifting_grid(70, 46, 120, slowdown=4, tiles=NOISE, bodies=LARGE)
    cartridge = linked(document)
    assert "painted whole" in cartridge.map and "save the background" in cartridge.map
    verify(cartridge.image, document)


def test_neighbours_share_bytes_whichever_way_each_is_erased():
    stripe = {"pixels": ["0" * 8] * 24 + ["." * 8] * 40, "palette": ["#005555"]}
    paths = [(0, [(50 + 11 * i + t // 9, t + 5 * i - 40, 0) for t in range(250)]) for i in range(4)]
    document = show(paths, [(0, 2), (0, 0), (0, 3), (0, 1)], loop=False,
                    tiles={"background": stripe})
    cartridge = linked(document)
    assert "save the background" in cartridge.map
    verify(cartridge.image, document, every_frame=True, frames=260)


def test_crowd_keeps_every_frame_by_masking_only_beside_pegs_stars_and_other_bodies():
    """35 bodies are too many with masks. Those that fall upright touch, and so share bytes."""
    def column(x, turns):
        return 0, [(x + turns * t // 20, 3 * t - 24, t * turns) for t in range(76)]
    paths = [column(x, 1) for x in range(0, 210, 23)] + [column(x, 0) for x in (251, 262, 273)]
    entries = [(2, i) for _ in range(3) for i in range(len(paths))]
    document = show(paths, entries, pegs=["", "", "", "....#"], ram="128k")
    cartridge = linked(document)
    assert "also without masks" in cartridge.map and "save the background" not in cartridge.map
    assert int(re.search(r"up to (\d+) bodies", cartridge.map)[1]) == 35
    verify(cartridge.image, document, every_frame=True)


def test_camera_follows_a_body_across_the_side_of_the_field():
    document = show([(0, line(300, -20, 3, 3, 115))], [(20, 0), (200, 0)], pegs=lattice(60, 40),
                    camera={"follow": "box"}, ram="512k")
    verify(linked(document).image, document, every_frame=True)


def test_show_that_ends_leaves_the_pegs():
    document = show([(0, line(100, -20, 0, 0.8, 290))], [(0, 0)], loop=False)
    verify(linked(document).image, document, every_frame=True)


def test_overloaded_show_keeps_its_speed_in_steps_of_two_and_three():
    document = curtain(5)
    cartridge = linked(document)
    verify(cartridge.image, document)
    assert "differs" in verify(cartridge.image, document, every_frame=True, status=1)
    assert set(steps_of(probe(cartridge, 130))) == {1, 2, 3}


@pytest.mark.parametrize("tiles, angles", [({}, 32), (NOISE, 32)], ids=["plain", "saving"])
def test_general_routine_draws_the_poses_that_do_not_fit(tiles, angles):
    figure = {"shape": texture(15, 13, ["#ff0000", "#000000", "#ffff00"]), "angles": angles}
    document = show([(0, line(-20, -22, 2.4, 1.6, 140))], [(50, 0)], rom="16k", tiles=tiles,
                    bodies=[figure, {}])
    cartridge = linked(document)
    compiled, total = map(int, re.search(r"compiled poses +\d+ +(\d+) of (\d+)",
                                         cartridge.map).groups())
    assert 0 < compiled < total and "drawn by the general routine" in cartridge.map
    verify(cartridge.image, document, every_frame=True)
    assert_cost_is_known(cartridge)


def test_body_of_256_angles_in_colours_by_launch_needs_eight_banks():
    arrow = {"pixels": ["####......", "##########", "####......"] * 3}
    paths = [(0, [(40 * i + t // 2, 2 * t - 20, 5 * t + i) for t in range(110)]) for i in range(7)]
    document = show(paths, [(9, i) for i in range(7)] * 2, ram="512k", bodies=[
        {"shape": arrow, "angles": 256, "color": ["#ff0000", "#00ff00", "#ffffff"]}])
    cartridge = linked(document)
    assert len(cartridge.image) == 128 << 10
    verify(cartridge.image, document)


def assert_cost_is_known(cartridge):
    count = int(re.search(r"of (\d+) frames get", cartridge.map)[1]) + 10
    measured = max(field.cycles for field in probe(cartridge, count))
    assert measured <= busiest(cartridge) <= 1.03 * measured + 300


@pytest.mark.parametrize("make", [
    lambda: curtain(2, sound=True, hits=[[20, 90], [45, 200]]),
    lambda: curtain(5),
    lambda: drifting_grid(62, 46, 100),
    lambda: drifting_grid(62, 46, 100, slowdown=4, tiles=NOISE),
], ids=["sound", "overloaded", "scrolling", "texture"])
def test_romlink_knows_the_busiest_picture_s_cost(make):
    assert_cost_is_known(linked(make()))


def test_slow_machine_counts_fields_and_catches_up():
    """At half the clock the plan is wrong; the show must still be at its frame."""
    document = curtain(2)
    cartridge = linked(document)
    slowed = """
        emu.register_frame_done(function()
          if showing then memory:write_u8(0xFFD8, 0) end
          local behind = memory:read_u8(0xFE01) - memory:read_u8(0xFE00)
          if fields > 1 then log("dac", behind & 0xFF) end
        end)"""
    fields = probe(cartridge, 200, slowed)
    assert "time: {0} of {0} frames".format(re.search(r"time: (\d+)", cartridge.map)[1]) \
        in cartridge.map
    assert max(steps_of(fields)) in (2, 3)
    behind = [(level + 128) % 256 - 128 for field in fields for level in field.levels]
    assert len(behind) > 150 and max(behind) <= 2


def test_hits_sound_on_their_frames_and_the_timer_rests_between():
    document = show([(0, line(10, -20, 0, 2, 110)), (0, line(290, -20, 0, 2, 110))],
                    [(5, 0), (115, 1)], hits=[[20, 20], [60, 160]], sound=True, loop=False)
    fields = probe(linked(document), 220)
    starts = [i for i in range(1, 220) if fields[i].ticks and not fields[i - 1].ticks]
    assert starts == [25, 65, 140, 180]
    soft, hard = (max(fields[i].levels) for i in (25, 65))
    assert 0 < 3 * soft < hard
    assert 0 < max(fields[70].levels) < hard / 2
    assert not any(field.ticks for field in fields[85:140])
    hertz = [sum(field.ticks for field in fields[i:i + 10]) * 3 for i in (65, 180)]
    assert hertz == pytest.approx([440, 784], rel=0.02)


def test_a_hit_between_bodies_is_higher_than_any_on_a_peg():
    document = show([(0, line(10, -20, 0, 2, 110))], [(5, 0)], hits=[[20, 160, 1]], sound=True,
                    loop=False)
    fields = probe(linked(document), 40)
    assert sum(field.ticks for field in fields[25:35]) * 3 == pytest.approx(1047, rel=0.02)


def test_show_that_needs_512k_says_so_on_a_128k_machine():
    document = curtain(1, ram="512k")
    said = run_script(linked(document).image, """
        local machine, fields = manager.machine, 0
        emu.register_frame_done(function()
          fields = fields + 1
          if fields < 30 then return end
          local text, lit = {}, 0
          for at = 0x2000, 0x23BF do
            text[#text + 1] = string.char(machine.devices[":maincpu"].spaces.program:read_u8(at))
          end
          local pixels, width = machine.video:snapshot_pixels(), machine.video:snapshot_size()
          for _ in pixels:sub(4 * width * 100, 4 * width * 130):gmatch("\\xff\\xff\\xff") do
            lit = lit + 1
          end
          io.open("log.txt", "w"):write(lit, table.concat(text)):close()
          os.exit(0)
        end)""", "128K", 2)
    lit, text = said.split(None, 1)
    assert text.strip() == "This show needs 512K of memory."
    assert int(lit) > 300


def test_verify_rejects_a_changed_byte_and_a_512k_cartridge_for_a_128k_scene():
    document = curtain(1, ram="128k")
    image = linked(document).image
    palette = image.index(bytes([0x00, 0x0E, 0x39, 0x01]))
    changed = image[:palette + 1] + b"\x0f" + image[palette + 2:]
    assert "frame 0 differs" in verify(changed, document, status=1)
    assert "frame 0" in verify(linked(curtain(1, ram="512k")).image, document, status=1)
