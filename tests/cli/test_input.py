"""An ordinary file means the same as a clean one."""

import json
import os
import subprocess

import pytest

import samples
from samples import normal_scene
from support import run

MAP = "\n..#......#......#...\n\n#....##............#\n"
ROWS = [row.ljust(20, ".") for row in MAP.splitlines()] + ["." * 20] * 24

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "crlf twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: ("\ufeff" + text).encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "latin-1": lambda text: text.encode("cp1252"),
    "trailing spaces": lambda text: text.replace("\n", " " * 30 + "\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines at the end": lambda text: (text + "\n" * 40).encode(),
    "dos end of file": lambda text: (text + "\x1a").encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_scene_and_its_map_however_they_are_saved(saving, tmp_path):
    folder = tmp_path / "mes scènes"
    folder.mkdir()
    (folder / "grün 1.pegs").write_bytes(SAVINGS[saving]("; Größe €\n" + MAP))
    (folder / "s.json").write_bytes(SAVINGS[saving]('{\n"pegs": "grün 1.pegs"\n}\n'))
    done = run("rotframes", folder / "s.json")
    assert json.loads(done.stdout)["scene"]["pegs"] == ROWS
    assert "Latin-1" in done.stderr if saving == "latin-1" else done.stderr == ""


@pytest.mark.parametrize("peg, empty", zip("Xx*Oo1", " 0. 00"))
def test_other_marks_for_pegs_and_empty_cells(peg, empty):
    done = run("rotframes", stdin=MAP.replace("#", peg).replace(".", empty))
    assert json.loads(done.stdout)["scene"]["pegs"] == ROWS and done.stderr == ""


@pytest.mark.parametrize("title", ["My map", "[Level 1]", "// pegs", "Карта", "Box\t2"])
def test_a_title_is_skipped_with_a_warning(title):
    done = run("rotframes", stdin=f"{title}\n{MAP}")
    assert json.loads(done.stdout)["scene"]["pegs"] == ROWS
    assert "<stdin>:1:1: warning" in done.stderr


@pytest.mark.parametrize("playfield, step", [("repeat", 1), ("mirror", -1)])
def test_a_map_of_the_whole_screen_sets_the_playfield(playfield, step):
    scene = normal_scene("\n".join(row + row[::step] for row in ROWS))
    assert (scene["pegs"], scene["playfield"]) == (ROWS, playfield)


def test_a_map_that_both_repeats_and_mirrors_keeps_the_scenes_playfield():
    rows = ["#" + "." * 18 + "##" + "." * 18 + "#"]
    assert normal_scene({"pegs": rows})["playfield"] == "repeat"
    assert normal_scene({"pegs": rows, "playfield": "mirror"})["playfield"] == "mirror"


def test_a_scene_as_people_type_it():
    typed = """// a scene
        {"pegs": ["..#",], /* "tv": "ntsc", */ "tv": "PAL60", "rom": "4K", "gravity": "1e2",
         "comment": "a // in a string, ]", "loop": "False", "seed": null,
         "drops": [{"x": " 12.5", "color": ["#F80", "0x4a", "$4B"],},], // to do
        }"""
    clean = {"pegs": ["..#"], "tv": "pal60", "rom": "4k", "gravity": 100, "loop": False,
             "comment": "a // in a string, ]",
             "drops": [{"x": 12.5, "color": ["#ff8800", "$4A", "$4A"]}]}
    assert normal_scene(typed) == normal_scene(clean)


def test_the_normal_form_stays_as_it_is():
    once = normal_scene(samples.scene(text="hi", cues=[{"drop": "left", "start": 3}]))
    assert normal_scene(once) == once


def test_paths_start_from_the_scene_but_in_options_from_the_current_folder(tmp_path):
    (tmp_path / "scenes/maps").mkdir(parents=True)
    (tmp_path / "scenes/maps/a.pegs").write_text(MAP)
    (tmp_path / "b.pegs").write_text("#")
    (tmp_path / "scenes/s.json").write_text(json.dumps({"pegs": "maps\\a.pegs"}))
    assert normal_scene("", "scenes/s.json", cwd=tmp_path)["pegs"] == ROWS
    assert normal_scene("", "scenes/s.json", "--set", "pegs=b.pegs", cwd=tmp_path)["pegs"][0] \
        == normal_scene({"pegs": "b.pegs"}, cwd=tmp_path)["pegs"][0] == "#".ljust(20, ".")


def through_jq(option):
    return lambda text: subprocess.check_output(["jq", option, "."], input=text)


@pytest.mark.parametrize("rewrite", [
    through_jq("-S"), through_jq("-c"), through_jq("--tab"),
    lambda text: json.dumps(json.loads(text, parse_int=float), indent=4).encode("utf-16"),
])
def test_a_document_that_other_tools_rewrote_gives_the_same_rom(rewrite):
    text = samples.text_after("simulate")
    for program in ("quantize", "sepmatrix", "shuffle", "romlink"):
        done = run(program, stdin=rewrite(text))
        text = done.stdout
        assert done.stderr == ""
    assert text == samples.rom()


def test_a_locale_with_a_decimal_comma_changes_nothing(tmp_path):
    (tmp_path / "source").write_text(
        'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "-c", "-i", tmp_path / "source", tmp_path / "comma"],
                   capture_output=True)  # it complains of the other categories
    env = {"PATH": os.environ["PATH"], "LOCPATH": str(tmp_path), "LC_NUMERIC": "comma"}
    assert subprocess.check_output(["env", "printf", "%.1f", "1"], env=env) == b"1,0"
    scene = samples.scene(tolerance="0.625", gravity=160.125)
    assert run("simulate", stdin=scene, env=env).stdout == run("simulate", stdin=scene).stdout


@pytest.mark.parametrize("encoding", ["utf-16", "ascii", "utf-8"])
def test_a_rom_that_powershell_piped_as_text_is_still_named(encoding):
    piped = (samples.rom().decode("cp437") + "\r\n").encode(encoding, errors="replace")
    assert "ROM" in run("shuffle", stdin=piped, status=1).stderr
