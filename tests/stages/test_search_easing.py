"""search on maps and scenes that its usual standards do not suit."""

import json
import random
import re

import pytest

from support import EXAMPLES, peg_map, refusal, run, stage, through
from synthetic import launches

LETTERS = {
    "A": ".#. #.# ### #.# #.#", "E": "### #.. ##. #.. ###", "H": "#.# #.# ### #.# #.#",
    "L": "#.. #.. #.. #.. ###", "O": "### #.# #.# #.# ###", "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###", "V": "#.# #.# #.# #.# .#.", "Y": "#.# #.# .#. .#. .#.",
}
CLOSED = ["." * 20] * 9 + ["#" * 20]


def logo(word, top=8, left=6):
    rows = zip(*(LETTERS[letter].split() for letter in word))
    return ["." * 20] * top + [("." * left + ".".join(row)).ljust(20, ".") for row in rows]


def fixed(pegs, **keys):
    return {"pegs": pegs, "engine": "fixed", **keys}


def seconds_on_screen(document):
    return [len(segment["frames"]) / document["field"]["frame_rate"]
            for segment in document["segments"]]


def test_a_logo_builds_as_the_pipe_does_and_the_warning_is_true():
    scene = fixed(logo("AT"))
    built = run("pegfall", "build", stdin=scene)
    document = through("shuffle", scene)
    assert built.stdout == run("romlink", stdin=document).stdout
    least, most = map(float, re.search(r"may last ([\d.]+) to ([\d.]+) s", built.stderr).groups())
    assert len(document["segments"]) == 12 and least < 2.5
    assert all(least - 0.05 <= seconds <= most + 0.05 for seconds in seconds_on_screen(document))
    assert all(segment["hits"] for segment in document["segments"])


def test_a_scene_in_normal_form_is_eased_too_until_its_seconds_are_edited():
    scene = fixed(["." * 20])
    normal = stage("rotframes", scene)["scene"]
    assert stage("search", normal)["drops"] == stage("search", scene)["drops"]
    normal["search"]["seconds"] = [2.4, 4.5]
    assert "search.seconds" in refusal("search", normal)


@pytest.mark.parametrize("gravity, pace", [(700, 0.48), (40, 2)])
def test_the_default_seconds_follow_the_gravity_without_a_warning(gravity, pace):
    done = run("simulate", stdin=fixed(peg_map(), gravity=gravity))
    assert done.stderr == ""
    for seconds in seconds_on_screen(stage("quantize", done.stdout)):
        assert 2.4 * pace <= seconds <= 4.6 * pace


def test_seconds_that_are_given_are_held_to_and_the_hint_works():
    scene = fixed(["." * 20], search={"seconds": [2.5, 4.5]})
    hinted = json.loads(re.search(r"set it to (\[.*\])", refusal("search", scene))[1])
    document = through("quantize", scene | {"search": {"seconds": hinted}})
    assert all(hinted[0] <= seconds <= hinted[1] for seconds in seconds_on_screen(document))


def test_a_cued_hit_that_no_fall_has_is_refused_and_the_hint_works():
    def scene(hit):
        return fixed(logo("T"), cues=[{"drop": 0, "hit": hit, "frame": 2000}])
    hit = int(re.search(r"cue hit (\d+) or an earlier", refusal("search", scene(500)))[1])
    assert len(through("shuffle", scene(hit))["segments"][0]["hits"]) >= hit


def filled_with_a_cue(drop, **keys):
    return fixed(peg_map(), search={"count": "fill"}, cues=[{"drop": drop, "start": 30}], **keys)


@pytest.mark.unsanitized
def test_a_cue_may_name_a_late_drop_of_a_fill():
    script = through("shuffle", stage("search", filled_with_a_cue(12)))["script"]
    assert (30, 12) in launches(script)


def test_a_cue_beyond_the_drops_that_the_beats_need_is_refused():
    said = refusal("search", filled_with_a_cue(200, sync={"frames": 24}, show_seconds=2))
    count = int(re.search(r"drop 200 is cued, but this show takes only (\d+) drops", said)[1])
    assert count < 200 and "cue the first drops" in said


def test_a_closed_map_is_refused_with_the_reasons_counted_and_the_row():
    message = refusal("search", fixed(CLOSED))
    tries, reasons = re.search(r"found 0 of the 12 drops .* in (\d+) tries: (.*)", message).groups()
    assert re.match(r"\d+ stalled or came to rest", reasons)
    assert sum(map(int, re.findall(r"\d+", reasons))) == int(tries)
    assert "row 10 of the map is solid" in message and 'draw it with "+"' in message
    assert through("simulate", fixed([row.replace("#", "+") for row in CLOSED]))["falls"]


def test_a_map_whose_gaps_are_too_narrow_is_refused_with_the_row():
    message = refusal("search", fixed(["." * 20] * 9 + ["#########.##########"]))
    assert "widen the gaps" in message and "near row 10 of the map" in message


def test_one_narrow_gap_is_enough_and_a_body_too_large_for_it_is_left_out():
    pegs = ["." * 20] * 9 + ["#########..#########"]
    bodies = [{"name": "big"}, {"name": "small", "size": 5}]
    done = run("search", stdin=fixed(pegs, bodies=bodies))
    assert '"big" does not get through the map' in done.stderr
    assert [drop["body"] for drop in json.loads(done.stdout)["drops"]] == ["small"] * 12


def plausible_scene(seed):
    """Every map leaves a way through that is wider than every body."""
    rng = random.Random(seed)
    kind = rng.choice(["logo", "logo", "lattice", "ledges"])
    if kind == "logo":
        word = rng.choices(sorted(LETTERS), k=rng.randint(1, 4))
        pegs = logo(word, rng.randint(2, 16), rng.randint(0, 17 - 4 * len(word)))
    else:
        width, step = 1 if kind == "lattice" else rng.randint(2, 5), rng.randint(4, 7)
        period = rng.choice([5, 10] if kind == "lattice" else [10, 20])
        pegs = ["".join("#" if row % step == 3 and (column + row // step * period // 2) % period
                        < width else "." for column in range(20)) for row in range(22)]
    shapes = [{"size": rng.randint(5, 11)}, {"shape": "circle", "size": rng.randint(5, 11)},
              {"size": [rng.randint(8, 11), 4]}]
    body = rng.choice(shapes) | {"restitution": rng.choice([0, 0.2, 0.45, 0.45, 0.7, 0.9]),
                                 "friction": rng.choice([0, 0.2, 0.2, 0.6, 1]), "angles": 16}
    return {"pegs": pegs, "bodies": [body], "seed": seed,
            "engine": "box2d" if seed % 10 == 0 else "fixed",
            "tv": rng.choice(["pal", "pal60", "ntsc"]), "edges": rng.choice(["wrap", "wall"]),
            "playfield": rng.choice(["repeat", "mirror"]),
            "gravity": rng.choice([60, 160, 160, 160, 300, 700])}


@pytest.mark.unsanitized
@pytest.mark.parametrize("first", range(0, 200, 25))
def test_none_of_200_plausible_scenes_is_refused(first):
    for seed in range(first, first + 25):
        scene = stage("search", plausible_scene(seed), "--jobs", 1)
        assert len(scene["drops"]) == 12, seed


def test_a_map_with_one_narrow_way_through_builds_from_falls_that_look_the_same():
    done = run("search", EXAMPLES / "freefall" / "logo.png")
    assert len(json.loads(done.stdout)["drops"]) == 12 and "look the same" in done.stderr
