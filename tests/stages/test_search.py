"""search as a user runs it. The falls that it finds are judged again here, from the document."""

import functools
import itertools
import json
import statistics

import pytest

from support import peg_map, refusal, run, stage, through
from synthetic import check_rounds, check_safe

# The fixed engine is the quicker one, and gives the same falls on every machine.
FIXED = {"pegs": peg_map(), "engine": "fixed"}
FILL = FIXED | {"search": {"count": "fill"}}


@functools.cache
def searched_text(scene_text):
    return run("search", stdin=scene_text).stdout


def searched(scene):
    return json.loads(searched_text(json.dumps(scene)))


def stats(document):
    return stage("preview", document, "--stats", "--json")


def travel(values):
    return sum(abs(b - a) for a, b in zip(values, values[1:]))


def mean_distance(one, other, width=160):
    """Between two segments, at equal shares of their time."""
    total = 0
    for step in range(16):
        a, b = (s["frames"][(len(s["frames"]) - 1) * step // 15] for s in (one, other))
        total += min(abs(a[0] - b[0]), width - abs(a[0] - b[0])) + abs(a[1] - b[1])
    return total / 16


@pytest.mark.parametrize("name", ["dense", "ledges", "staggered"])
def test_the_default_show_is_full_of_falls_worth_watching(name):
    document = through("shuffle", {"pegs": peg_map(name)})
    segments, rate = document["segments"], document["field"]["frame_rate"]
    assert len(segments) == 12
    for fall, segment in zip(document["falls"], segments):
        x, y, angle = zip(*fall["path"])
        assert 2.5 <= len(segment["frames"]) / rate <= 4.5
        assert len(segment["hits"]) >= 3 and travel(angle) >= 140
        assert min(travel(x[i:i + 26]) + travel(y[i:i + 26]) for i in range(len(x) - 26)) > 3
    assert min(itertools.starmap(mean_distance, itertools.combinations(segments, 2))) > 14
    visited = {(x + 8) % 160 // 16 for segment in segments for x, _, _ in segment["frames"]}
    assert len(visited) == 10
    check_rounds(document)
    assert check_safe(document).mean() > 4.2


def test_it_writes_the_keys_that_were_given_and_named_drops(tmp_path):
    (tmp_path / "map.pegs").write_text("\n".join(peg_map()))
    (tmp_path / "scene.json").write_text(
        '{"comment": "mine", "pegs": "map.pegs", "engine": "fixed"}')
    scene = json.loads(run("search", tmp_path / "scene.json", "--seed", 4).stdout)
    assert set(scene) == {"comment", "pegs", "engine", "seed", "drops"}
    assert scene["pegs"][:24] == peg_map() and scene["seed"] == 4
    assert [drop["name"] for drop in scene["drops"]] == [f"box-{i}" for i in range(12)]
    assert scene["drops"] != searched(FIXED)["drops"]


def test_simulate_finds_the_same_drops_by_itself():
    assert stage("simulate", FIXED)["scene"]["drops"] == searched(FIXED)["drops"]


@pytest.mark.parametrize("engine", ["box2d", "fixed"])
def test_the_result_does_not_depend_on_the_jobs(engine):
    scene = FIXED | {"engine": engine, "bodies": [{}, {"shape": "circle"}]}
    assert (run("search", "--jobs", 1, stdin=scene).stdout ==
            run("search", "--jobs", 3, stdin=scene).stdout)


def test_it_tops_up_without_bringing_back_a_deleted_drop():
    scene = searched(FIXED)
    assert stage("search", scene) == scene
    deleted = scene["drops"].pop(3)
    scene["drops"][0] |= {"color": "$44", "comment": "keep"}
    drops = stage("search", scene)["drops"]
    assert drops[:11] == scene["drops"] and len({drop["name"] for drop in drops}) == 12
    assert drops[11] | {"name": deleted["name"]} != deleted


def test_a_document_stays_one_and_loses_only_what_is_stale():
    document = through("quantize", searched(FIXED)) | {"mine": 1}
    assert stage("search", document) == document
    longer = stage("search", document, "--set", "search.count=13")
    assert len(longer["scene"]["drops"]) == 13 and longer["mine"] == 1
    assert "falls" not in longer and "segments" not in longer


def test_drops_are_shared_evenly_and_a_circle_need_not_spin():
    bodies = [{"name": "a"}, {"name": "ball", "shape": "circle", "friction": 0},
              {"name": "plank", "size": [12, 4]}]
    own = searched(FIXED)["drops"][:3]
    drops = stage("search", FIXED | {"bodies": bodies, "drops": own})["drops"]
    assert sorted(drop["body"] for drop in drops[3:]) == ["a"] + ["ball"] * 4 + ["plank"] * 4


@pytest.mark.parametrize("scene", [
    {"edges": "wall", "playfield": "mirror", "tv": "ntsc"},
    {"gravity": 900, "search": {"seconds": [1, 2]}},
    {"gravity": 20, "search": {"count": 3, "seconds": [8, 11]}},
    {"pegs": ["." * 20], "search": {"count": 3, "seconds": [0.5, 2]}},
    {"target": "coco3", "pegs": [row * 3 for row in peg_map()] * 2, "edges": "wrap",
     "search": {"count": 9, "seconds": [4, 9]}},
])
def test_it_suits_itself_to_the_scene(scene):
    document = through("quantize", FIXED | scene)
    search, rate = document["scene"]["search"], document["field"]["frame_rate"]
    assert len(document["segments"]) == search["count"]
    for segment in document["segments"]:
        assert search["seconds"][0] <= len(segment["frames"]) / rate <= search["seconds"][1]


def highest_bounce(segment):
    rows = [y for _, y, _ in segment["frames"]]
    return max(lowest - y for lowest, y in zip(itertools.accumulate(rows, max), rows))


def test_variety_trades_a_full_screen_for_falls_that_differ():
    plain, varied = (through("shuffle", FIXED | {"search": search})
                     for search in ({}, {"variety": 0.5}))
    lengths = [len(segment["frames"]) for segment in varied["segments"]]
    assert statistics.pstdev(lengths) >= 0.15 * statistics.mean(lengths)
    assert (max(map(highest_bounce, varied["segments"])) >=
            max(map(highest_bounce, plain["segments"])) + 3)
    assert check_safe(varied).mean() >= 3.5


@pytest.mark.parametrize("cues", [
    [{"drop": 0, "start": 150}],
    [{"drop": 11, "hit": 9, "frame": 700}],
    [{"drop": 2, "start": 100}, {"drop": 7, "start": 130}, {"drop": 3, "start": 160}],
])
def test_a_cue_may_name_a_drop_that_is_yet_to_be_found(cues):
    document = through("shuffle", FIXED | {"cues": cues})
    starts = itertools.accumulate(entry["wait"] for entry in document["script"]["entries"])
    launches = {(entry["segment"], start)
                for entry, start in zip(document["script"]["entries"], starts)}
    for cue in cues:
        hits = document["segments"][cue["drop"]]["hits"]
        start = cue["start"] if "start" in cue else cue["frame"] - hits[cue["hit"] - 1][0]
        assert (cue["drop"], start) in launches


def test_a_cue_past_the_listed_drops_asks_for_a_search_that_then_works():
    scene = FIXED | {"drops": searched(FIXED)["drops"][:2], "cues": [{"drop": 5, "start": 90}]}
    assert "run search" in refusal("shuffle", through("sepmatrix", scene))
    assert len(through("shuffle", stage("search", scene))["segments"]) == 12
    assert "from 0 to 11" in refusal("search", scene | {"cues": [{"drop": 12, "start": 90}]})


def test_a_listed_drop_that_fails_is_named():
    drops = [{"name": "stuck", "x": 10, "y": 18}]
    assert '"stuck"' in refusal("search", FIXED | {"drops": drops})


def test_replace_swaps_one_fall_and_keeps_its_cue():
    scene = searched(FIXED) | {"cues": [{"drop": "box-4", "hit": 5, "frame": 700}]}
    scene["drops"][4]["color"] = "$44"
    once = stage("search", scene, "--replace", "box-4")
    twice = stage("search", once, "--replace", "box-4")
    for other in once, twice:
        assert [a == b for a, b in zip(other["drops"], scene["drops"])] == [
            i != 4 for i in range(12)]
        assert other["drops"][4]["name"] == "box-4" and other["drops"][4]["color"] == "$44"
    falls = [through("quantize", scene)["segments"][4],
             *(through("shuffle", other)["segments"][4] for other in (once, twice))]
    assert min(itertools.starmap(mean_distance, itertools.combinations(falls, 2))) > 5


def test_replace_suggests_the_nearest_name():
    assert 'did you mean "box-4"' in refusal("search", searched(FIXED), "--replace", "bpx-4")


@pytest.mark.parametrize("extra, room", [
    ({}, 4096),
    ({"rom": "8k", "sound": True, "text": ["HELLO"], "loop": False}, 8192),
    ({"max_bytes": 2500}, 2500),
])
def test_fill_links_and_leaves_less_than_a_fall_or_two(extra, room):
    document = through("shuffle", searched(FILL | extra))
    run("romlink", stdin=document)
    figures = stats(document)
    assert figures["rom_bytes"] == room and 0 <= figures["rom_free"] < 130
    assert {entry["segment"] for entry in document["script"]["entries"]} == set(
        range(len(document["segments"])))


def test_a_filled_4k_plays_minutes_and_stays_full():
    scene = searched(FILL)
    assert stats(through("shuffle", scene))["motion_seconds"] > 150
    replaced = stage("search", scene, "--replace", "box-9")
    assert len(run("romlink", stdin=through("shuffle", replaced)).stdout) == 4096
    assert len(stage("search", scene)["drops"]) <= len(scene["drops"]) + 1


@pytest.mark.unsanitized
@pytest.mark.parametrize("keys, most", [({}, 1), ({"rom": "16k"}, 2)])
def test_few_falls_of_a_fill_share_their_start(keys, most):
    """A nudge changes the speeds alone, and keeps the first bounces."""
    starts = [(drop["x"], drop["angle"]) for drop in searched(FILL | keys)["drops"]]
    assert max(map(starts.count, starts)) == most


def test_fill_records_what_it_decided_and_then_steers_nothing():
    scene = searched(FILL)
    assert (scene["rom"], scene["spread"], scene["search"]) == ("4k", True, {"count": "fill"})
    without_search = {key: value for key, value in scene.items() if key != "search"}
    as_released = {key: value for key, value in scene.items() if key not in ("rom", "spread")}
    # A little longer than one round, so that it matters whether a second is played.
    seconds = stats(through("shuffle", scene))["show_seconds"] + 5
    roms = [run("pegfall", "build", "--set", f"show_seconds={seconds}", stdin=one).stdout
            for one in (scene, without_search, as_released, scene | {"spread": False, "rom": "8k"})]
    assert roms[0] == roms[1] == roms[2] != roms[3]


def test_fill_finds_no_more_than_an_exact_length_can_play():
    document = through("shuffle", FILL | {"show_frames": 900})
    played = {entry["segment"] for entry in document["script"]["entries"]}
    assert len(played) == len(document["segments"]) >= 14


@pytest.mark.parametrize("rom", ["4k", "8k"])
def test_fill_leaves_out_no_body_whose_sprites_do_not_fit(rom):
    ells = [{"name": f"ell{side}", "angles": 64,
             "shape": {"polygon": [[0, 0], [4, 0], [4, 7], [side, 7], [side, 11], [0, 11]]}}
            for side in (8, 9, 10)]
    assert "share one bank" in refusal("search", FILL | {"bodies": ells, "rom": rom})


def test_fill_says_so_when_not_even_the_kernel_fits():
    assert "max_bytes" in refusal("search", FILL | {"max_bytes": 500})
