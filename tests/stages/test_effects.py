"""What each effect does to the picture, by the renderer; emulator tests hold cartridges to that."""

import io

import numpy as np
import pytest
from PIL import Image

import drills
from support import refusal, run, stage

RED, GREEN, BLUE = "$44", "$C4", "$84"
LEDGE = ["#" + "." * 19] * 10 + ["#" * 20] + ["#" + "." * 19] * 13


def still(*effects, loop=False, hits=(), **scene):
    """120 frames, in which one body stands on the pegs of row 10."""
    keys = {"tv": "ntsc", "pegs": LEDGE,
            "colors": {"background": "$62", "pegs": [RED, GREEN, BLUE]}}
    document = drills.stage_set(**keys | scene, effects=list(effects))
    segment = {"frames": [[40, 24, 0]] * 120, "hits": list(hits)}
    drills.scripted(document, [segment], [120 if loop else 0], loop)["script"]["length"] = 120
    return document


def picture(document, frame):
    png = run("preview", "--view", "frame", "--from", frame, "--scale", 1, stdin=document).stdout
    return np.array(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def peg_rows(document, frame):
    return [tuple(color) for color in picture(document, frame)[::4, 0]]


PLAIN = still()


def test_fades_take_the_whole_picture_from_black_and_back():
    keys = {"text": ["A"], "pegs": LEDGE[:22]}
    document = still({"fade": "in", "frame": 10, "frames": 17}, {"fade": "out"}, **keys)
    sums = [picture(document, frame).sum() for frame in (0, 10, 14, 18, 22, 26)]
    assert sums[0] == sums[1] == 0 and sums[1:] == sorted(set(sums[1:]))
    assert (picture(document, 88) == picture(still(**keys), 88)).all()
    assert picture(document, 104).any() and not picture(document, 119).any()


def test_new_colours_hold_from_their_frame_until_the_loop_point():
    document = still({"colors": {"pegs": GREEN}, "frame": 50}, loop=True)
    plain = peg_rows(PLAIN, 0)
    assert peg_rows(document, 49) == peg_rows(document, 120) == plain
    assert peg_rows(document, 50) == [plain[1]] * 24


def test_a_cycle_moves_down_and_stays_where_it_ends():
    document = still({"cycle": "pegs", "every": 5, "frame": 10, "frames": 11})
    red, green, blue = peg_rows(PLAIN, 0)[:3]
    assert [peg_rows(document, frame)[0] for frame in (14, 15, 20, 99)] == [red, blue, green, green]


def test_a_strong_hit_lights_its_own_row_and_decays():
    document = still({"flash": "hit"}, hits=[[20, 60], [40, 5]])
    plain = peg_rows(PLAIN, 0)
    lit = [peg_rows(document, frame) for frame in (20, 22, 24)]
    assert all(rows[:10] + rows[11:] == plain[:10] + plain[11:] for rows in lit)
    assert sum(lit[0][10]) > sum(lit[1][10]) > sum(lit[2][10]) > sum(plain[10])
    assert peg_rows(document, 26) == peg_rows(document, 40) == plain


def test_the_background_pulses_on_the_beats_within_its_frames():
    document = still({"flash": "beat", "frames": 50}, sync={"frames": 30})
    before, on, after, over, late = (picture(document, frame)[0, 20].sum()
                                     for frame in (29, 30, 33, 36, 60))
    assert on > after > over == before == late


def test_a_wipe_uncovers_and_covers_from_the_top():
    document = still(transition="wipe")
    lit = [[any(color) for color in peg_rows(document, frame)] for frame in (0, 6, 60, 113, 119)]
    assert lit == [[False] * 24, [True] * 6 + [False] * 18, [True] * 24,
                   [False] * 18 + [True] * 6, [False] * 24]


def test_a_part_fades_unless_it_cuts_and_old_stages_refuse_that():
    parts = stage("simulate", {"pegs": LEDGE, "search": {"count": 0},
                               "parts": [{}, {"transition": "cut"}]})["parts"]
    assert [part["scene"]["transition"] for part in parts] == ["fade", "cut"]
    assert ["effects" in part.get("requires", []) for part in parts] == [True, False]


@pytest.mark.parametrize("effect, keys, said", [
    ({"frame": 3}, {}, 'one of "fade", "colors", "cycle" and "flash"'),
    ({"fade": "in", "flash": "hit"}, {}, "only one"),
    ({"fade": "in", "every": 2}, {}, 'unknown key "every"'),
    ({"colors": {}}, {}, 'give "background" or "pegs"'),
    ({"flash": "beat"}, {}, 'beats from "sync"'),
    ({"flash": "hit"}, {"target": "coco3"}, "coco3 target cannot")])
def test_a_bad_effect_is_named(effect, keys, said):
    message = refusal("rotframes", {"pegs": LEDGE, "effects": [effect], **keys})
    assert said in message and ".effects" in message


@pytest.mark.parametrize("layer", ["pegs", "background"])
def test_a_cycle_of_one_colour_gets_a_warning(layer):
    def said(*effects, **keys):
        scene = {"pegs": LEDGE, "effects": [{"cycle": layer}, *effects], **keys}
        return run("rotframes", stdin=scene).stderr

    assert f'one colour shows nothing; make "colors.{layer}" a list' in said()
    assert said(colors={layer: [RED, BLUE]}) == said({"colors": {layer: [RED, BLUE]}}) == ""


@pytest.mark.parametrize("effect", [{"fade": "in"}, {"colors": {"pegs": RED}}, {"flash": "hit"}])
def test_an_effect_that_begins_after_the_end_gets_a_warning(effect, tmp_path):
    late = still({"cycle": "pegs"}, {**effect, "frame": 120})
    for args in [], ["--export", tmp_path]:
        said = run("romlink", *args, stdin=late).stderr
        assert ".effects[1]" in said and "its frame is 120, but the show's last is 119" in said
    assert run("romlink", stdin=still({**effect, "frame": 119})).stderr == ""


def test_a_transition_in_a_loop_gets_a_warning():
    def said(transition, loop):
        return run("romlink", stdin=still(transition=transition, loop=loop)).stderr

    assert "a show that loops has no ends for it" in said("wipe", True)
    assert said("cut", True) == said("wipe", False) == ""


def test_effects_that_overfill_an_export_are_named_as_the_cure(tmp_path):
    lists = [{"colors": {"pegs": [f"${0x24 + 16 * i:02X}", GREEN, BLUE]}, "frame": 9 * i}
             for i in range(8)]
    document = still(*lists, playfield="full", max_bytes=2800)
    assert "leave out the effects" in refusal("romlink", document, "--export", tmp_path)
    run("romlink", "--export", tmp_path, stdin=still(playfield="full", max_bytes=2800))
