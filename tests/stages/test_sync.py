"""With sync, the bodies bounce on the beats. The judge reads the document and the song alone."""

import json
import re

import pytest

import song_model
from listening import heard, knocks, modelled, strong_hits
from songs import note, sequence, simple_song, tune
from support import peg_map, refusal, run, stage, through
from synthetic import launches

# A body at a usual speed first hits these pegs 14 to 19 frames after its launch.
FLAT_TOP = [{5: "..#.......#.....#...", 11: "......##.....#......", 17: ".#.......#.......##.",
             22: ".....#.......#......"}.get(row, "." * 20) for row in range(26)]


def song_beats(song, sync, frames):
    beats, frame = [], 0
    for row, (lead, (pattern, number)) in enumerate(zip(
            song_model.rows(song, 0), song_model.rows(song, sync.get("channel", 0)))):
        if frame >= frames:
            return beats
        struck = pattern["notes"][number]["type"] in (song_model.MELODIC, song_model.DRUM)
        if row % sync["rows"] == 0 if "rows" in sync else struck:
            beats.append(frame)
        frame += song_model.frames_of_row(song, *lead)


def beats_of(document):
    scene, script = document["scene"], document["script"]
    sync, start, length = scene["sync"], scene.get("music_start", 0), script["length"]
    offset = sync.get("offset", 0)
    if "frames" in sync:
        return [frame for frame in range(length) if (frame + start - offset) % sync["frames"] == 0]
    beats = [beat - start for beat in song_beats(scene["music"], sync, start + length)]
    if script["loop"]:
        return [(beat + offset) % length for beat in beats if beat >= 0]
    return [beat + offset for beat in beats if 0 <= beat + offset < length]


def figures(document):
    """preview's statistics, once they have been checked against the definitions."""
    script, beats = document["script"], set(beats_of(document))
    period = script["length"] if script["loop"] else 10 ** 9
    near = [{(start + age + step) % period for step in (-1, 0, 1)} & beats
            for start, segment in launches(script)
            for age, _ in strong_hits(document["segments"][segment], document["scene"]["gravity"])]
    stats = stage("preview", document, "--stats", "--json")
    assert stats["on_beat"] == pytest.approx(sum(map(bool, near)) / len(near), abs=1e-6)
    assert stats["beats_struck"] == pytest.approx(len(set().union(*near)) / len(beats), abs=1e-6)
    return stats


def build(folder, scene, *args):
    """The document and the warnings."""
    scene = {"pegs": peg_map("ledges"), "engine": "fixed"} | scene
    done = run("pegfall", "build", "-", "-o", folder / "show.rom", "--doc", folder / "show.json",
               *args, stdin=scene)
    return json.loads((folder / "show.json").read_text()), done.stderr


def again(document, **keys):
    """The scene with the drops that were found, so that nothing is searched."""
    return document["scene"] | keys


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    document, warnings = build(tmp_path_factory.mktemp("grid"),
                               {"sync": {"frames": 12}, "show_seconds": 20})
    assert warnings == ""
    return document


@pytest.fixture(scope="module")
def melody(tmp_path_factory):
    """Speeds by pattern, and a goto that skips the intro."""
    song = tune(1, [0, 1, 2, 1, 2], speeds=None, goto=1)
    document, warnings = build(tmp_path_factory.mktemp("melody"),
                               {"music": song, "sync": {"channel": 0}})
    assert warnings == ""
    return document


def test_every_strong_hit_is_on_a_grid_of_frames(grid):
    stats = figures(grid)
    assert stats["on_beat"] == 1 and stats["mean_on_screen"] >= 3 and stats["hits_per_second"] >= 3
    assert stats["falls"] == 12 and stats["show_frames"] % 12 == 0 and stats["show_seconds"] >= 20
    assert {segment for _, segment in launches(grid["script"])} == set(range(12))


def test_the_bounces_play_a_tune_for_as_long_as_it_lasts(melody):
    stats = figures(melody)
    assert stats["on_beat"] >= 0.95 and stats["beats_struck"] >= 0.9
    assert stats["mean_on_screen"] >= 2.8 and stats["hits_per_second"] >= 3
    assert stats["show_frames"] == stats["song_frames"]
    assert stats["falls"] < len(melody["script"]["entries"])


def test_the_pipe_makes_the_same_show_from_the_drops_alone(melody):
    document = melody["scene"]
    for program in "simulate", "quantize", "sepmatrix", "shuffle":
        document = stage(program, document)
    assert document["script"] == melody["script"]


def test_the_core_count_changes_nothing():
    scene = {"pegs": peg_map(), "engine": "fixed", "sync": {"frames": 6}, "show_frames": 300,
             "search": {"count": 4}}
    assert stage("search", scene, "--jobs", 1) == stage("search", scene, "--jobs", 3)


@pytest.mark.parametrize("keys", [
    {"sync": {"frames": 12, "offset": 5}, "loop": False},
    {"music_start": 7, "loop": False, "show_frames": 900},
    {"sync": {"rows": 2}, "music": tune(1, [0, 1, 2, 3]), "show_seconds": 0},
    {"sync": {"rows": 2, "offset": -12}, "music": tune(1, [0, 1, 2, 3], speeds=(7, 5))},
])
def test_shuffle_moves_the_same_falls_to_other_beats(grid, tmp_path, keys):
    document, warnings = build(tmp_path, again(grid, **keys))
    assert figures(document)["on_beat"] == 1 and warnings == ""


@pytest.mark.unsanitized
def test_a_part_of_a_song_starts_and_ends_empty(tmp_path):
    document, _ = build(tmp_path, {"music": tune(2, [0, 1, 2, 3], speeds=(7, 4)), "loop": False,
                                   "sync": {"channel": 0}, "music_start": 130, "gravity": 300,
                                   "engine": "box2d"})
    stats = figures(document)
    assert stats["show_frames"] == stats["song_frames"] - 130
    assert stats["on_beat"] == 1 and stats["beats_struck"] >= 0.8


@pytest.mark.unsanitized
@pytest.mark.parametrize("keys, place", [({"search": {"count": 4}}, ".search"),
                                         ({"max_bytes": 1750}, ".max_bytes")])
def test_a_budget_is_kept_and_the_warning_gives_the_share(tmp_path, keys, place):
    scene = {"pegs": peg_map("ledges"), "engine": "fixed", "music": tune(3, [0, 1, 2, 3]),
             "sync": {"channel": 0}}
    done = run("simulate", stdin=scene | keys)
    document = done.stdout
    for program in "quantize", "sepmatrix", "shuffle":
        document = stage(program, document)
    stats = figures(document)
    share = int(re.search(rf"\{place}: warning: .* strikes (\d+)% of the beats", done.stderr)[1])
    assert share == int(100 * stats["beats_struck"]) and 40 < share and stats["on_beat"] >= 0.95
    assert stats["falls"] == 4 if "search" in keys else stats["rom_used"] <= 1750


@pytest.fixture(scope="module")
def stray(grid):
    """An ordinary drop, which is off the beat."""
    drops = stage("search", again(grid, sync=None, drops=[], search={"count": 1}))["drops"]
    return drops[0] | {"name": "stray"}


def test_a_listed_drop_is_kept_and_named_and_can_be_replaced(grid, stray, tmp_path):
    scene = again(grid, drops=[stray, *grid["scene"]["drops"]])
    document, warnings = build(tmp_path, scene)
    assert re.search(r'warning: "stray" cannot keep time, so \d of', warnings)
    assert [segment for _, segment in launches(document["script"])].count(0) == 1
    assert 0.9 < figures(document)["on_beat"] < 1

    document, warnings = build(tmp_path, stage("search", scene, "--replace", "stray"))
    assert figures(document)["on_beat"] == 1 and warnings == ""


def test_search_plans_around_a_listed_drop_and_its_cue(grid, stray, tmp_path):
    cues = [{"drop": "stray", "hit": 1, "frame": 480}]
    scene = stage("search", again(grid, drops=[stray], cues=cues))
    document, _ = build(tmp_path, scene)
    assert scene["drops"][0] == stray and len(scene["drops"]) == 12
    assert (480 - document["segments"][0]["hits"][0][0], 0) in launches(document["script"])
    assert figures(document)["mean_on_screen"] >= 3


def test_listed_drops_that_miss_push_no_found_fall_off_its_notes(tmp_path):
    drops = [{"name": "a", "x": 13, "vx": 5}, {"name": "b", "x": 40, "spin": 90}]
    scene = stage("search", {"pegs": FLAT_TOP, "engine": "fixed", "drops": drops,
                             "music": tune(1, [0, 1, 2, 1]), "sync": {"channel": 0}})
    document, warnings = build(tmp_path, scene)
    assert '"a", "b" cannot keep time' in warnings and "no time to play" not in warnings
    assert figures(document)["beats_struck"] > 0.9


@pytest.mark.parametrize("cue, misses", [
    ({"hit": 1, "frame": 192}, 0), ({"hit": 3, "frame": 300}, 0), ({"start": 205}, 0),
    ({"hit": 1, "frame": 198}, 1)], ids=str)
def test_search_finds_a_fall_that_keeps_time_where_its_cue_puts_it(tmp_path, cue, misses):
    document, warnings = build(tmp_path, {"sync": {"frames": 12}, "show_seconds": 10,
                                          "cues": [{"drop": 2, **cue}]})
    hits = document["segments"][2]["hits"]
    start = cue["frame"] - hits[cue["hit"] - 1][0] if "hit" in cue else cue["start"]
    assert (start, 2) in launches(document["script"])
    assert re.findall(r"so (\d+) of .* between two beats", warnings) == ["1"] * misses
    assert warnings.count("warning") == misses


def test_cued_falls_that_outgrow_the_budget_are_refused(tmp_path):
    cues = [{"drop": drop, "hit": 1, "frame": 120 + 180 * drop} for drop in range(2)]
    assert "max_bytes" in refusal("pegfall", {
        "pegs": peg_map("ledges"), "engine": "fixed", "sync": {"frames": 12}, "show_seconds": 10,
        "max_bytes": 1000, "search": {"count": 4}, "cues": cues}, "build", "-o", tmp_path / "a.bin")


@pytest.mark.unsanitized
def test_a_fill_reaches_a_cued_place(tmp_path):
    document, _ = build(tmp_path, {"sync": {"frames": 12}, "search": {"count": "fill"},
                                   "cues": [{"drop": 40, "hit": 1, "frame": 300}]})
    assert (300 - document["segments"][40]["hits"][0][0], 40) in launches(document["script"])


@pytest.mark.parametrize("frames", [12, 24])
def test_a_loop_closes_in_time_though_a_usual_first_hit_is_between_beats(tmp_path, frames):
    document, warnings = build(tmp_path, {"pegs": FLAT_TOP, "sync": {"frames": frames},
                                          "show_seconds": 10})
    assert figures(document)["on_beat"] == 1 and warnings == ""


def test_a_loop_that_cannot_close_in_time_says_why_and_the_advice_works(grid, tmp_path):
    scene = again(grid, drops=grid["scene"]["drops"][:1], show_seconds=5)
    said = [build(tmp_path, scene | {"sync": {"frames": 12, "offset": offset}})[1]
            for offset in range(12)]
    assert "" in said and any('last launch must be on frame 0, so try another "offset"' in warning
                              for warning in said)


def test_kept_entries_stay(grid):
    script = stage("shuffle", grid, "--keep", 5, "--seed", 9)["script"]
    assert script["entries"][:5] == grid["script"]["entries"][:5] and script != grid["script"]
    assert figures(grid | {"script": script})["on_beat"] == 1


@pytest.mark.parametrize("loop", [True, False])
def test_a_listed_group_is_timed_whole(grid, tmp_path, loop):
    """Each pair is one fall twice, eight beats apart."""
    drops = [drop | {"name": f"{drop['name']}-{delay}", "group": drop["name"], "delay": delay}
             for drop in grid["scene"]["drops"][:6] for delay in (0, 96)]
    document, _ = build(tmp_path, again(grid, drops=drops, loop=loop))
    stats = figures(document)
    assert stats["on_beat"] >= 0.95 and len(document["script"]["entries"]) >= 8


@pytest.mark.unsanitized
def test_search_finds_groups_whose_bodies_meet_on_the_beat(tmp_path):
    document, _ = build(tmp_path, {"lanes": 2, "sync": {"frames": 6}, "show_seconds": 8,
                                   "search": {"count": 8}})
    stats = figures(document)
    assert len({drop["group"] for drop in document["scene"]["drops"]}) == 4
    assert stats["on_beat"] == 1 and stats["body_hits_per_second"] > 0.5


def test_a_loop_that_is_not_whole_beats_gets_a_warning(grid, tmp_path):
    _, warnings = build(tmp_path, again(grid, show_frames=1000))
    assert "1000 frames are not whole beats of 12" in warnings and "1008 frames" in warnings
    assert "whole beats" not in build(tmp_path, again(grid, show_frames=1008))[1]


@pytest.mark.unsanitized
@pytest.mark.parametrize("rows", [22, 28], ids=["still", "scrolling"])
def test_the_coco_3_keeps_time(rows):
    document = {"target": "coco3", "engine": "fixed", "sync": {"frames": 10}, "show_seconds": 8,
                "max_on_screen": 10, "search": {"count": 12}, "bodies": [{"angles": 8}],
                "pegs": [row * 2 for row in peg_map("ledges")[:rows]]}
    for program in "simulate", "quantize", "sepmatrix", "shuffle":
        document = stage(program, document)
    stats = figures(document)
    assert stats["on_beat"] == 1 and stats["mean_on_screen"] > 7


@pytest.mark.emulator
@pytest.mark.parametrize("song, length", [
    (tune(1, [0, 1, 2], goto=1), 576),  # the intro comes back
    (tune(1, [0, 1, 2], speeds=(7, 4)), 399),  # cut short within a row
])
def test_the_song_starts_again_with_the_show(grid, tmp_path, song, length):
    build(tmp_path, again(grid, sync={"channel": 0}, music=song, show_frames=length))
    played, once = heard(tmp_path / "show.rom", "pal", length + 200), modelled(song, length)
    assert played == once + once[:200] and played != modelled(song, length + 200)


@pytest.mark.emulator
def test_only_strong_hits_knock(grid, tmp_path):
    document, _ = build(tmp_path, again(grid, sound=True))
    volumes = [left[2] + right[2] for left, right in heard(tmp_path / "show.rom", "pal", 600)]
    assert volumes == [volume for _, _, volume in knocks(document, 600)]
    del document["scene"]["sync"]
    assert volumes != [volume for _, _, volume in knocks(document, 600)]


@pytest.mark.emulator
def test_knocks_leave_the_tune_that_the_bodies_play_alone(grid, tmp_path):
    """Without sync they would borrow its channel, which has the fewer notes."""
    rare = [note(song_model.MELODIC, 0, 9), *[note()] * 3]
    song = simple_song(rare, channels=[sequence(0), sequence(1)], patterns=[
        {"notes": rare}, {"notes": [note(song_model.MELODIC, 0, 20)] * 4}])
    build(tmp_path, again(grid, sound=True, music=song, sync={"channel": 0}, show_seconds=10))
    played, plain = heard(tmp_path / "show.rom", "pal", 200), modelled(song, 200)
    assert [both[0] for both in played] == [both[0] for both in plain] and played != plain


@pytest.mark.parametrize("keys, message", [
    ({"sync": 12}, 'hint: {"frames": 12} has a beat every 12 frames'),
    ({"sync": {}}, 'give one of "frames", "rows" and "channel"'),
    ({"sync": {"frames": 6, "rows": 2}}, "give only one of"),
    ({"sync": {"rows": 4}}, 'takes the beats from "music", and the scene has none'),
    ({"sync": {"channel": 1}, "music": simple_song([note(song_model.DRUM)])},
     "plays no note or drum\nsimulate: hint: follow channel 0"),
    ({"sync": {"channel": 0}, "music": simple_song([note()], channels=[sequence(0)] * 2)},
     'follow its "rows" instead'),
])
def test_beats_that_do_not_exist_are_refused(keys, message):
    assert message in refusal("simulate", {"pegs": peg_map()} | keys)


def timed_pairs(delays, **keys):
    """The show of a group of two for each delay, over an empty field, and shuffle's warnings."""
    drops = [{"group": number, "x": 20 + 30 * number, "delay": frames}
             for number, delay in enumerate(delays) for frames in (0, delay)]
    scene = {"pegs": ["."], "engine": "fixed", "drops": drops, "sync": {"frames": 10}} | keys
    done = run("shuffle", stdin=through("sepmatrix", scene))
    return json.loads(done.stdout)["script"], done.stderr


def test_a_show_is_long_enough_for_its_groups_delays():
    script, said = timed_pairs([400, 300], show_seconds=1)
    assert {entry["segment"] for entry in script["entries"]} == {0, 1, 2, 3} and said == ""


@pytest.mark.parametrize("seed", range(4))
def test_every_group_is_played_whichever_closes_the_loop(seed):
    script, _ = timed_pairs([40, 200], show_frames=350, seed=seed)
    assert {entry["segment"] for entry in script["entries"]} == {0, 1, 2, 3}
