"""spritec as a filter: its pictures, its two outputs, its figures and its refusals."""

import hashlib
import re

import numpy as np
import pytest
from PIL import Image

import m6809
from sprites import BOXES, CLEAR, compiled, noise, routine, save_sprite, shapes
from support import ROOT, run

QUICK = ("--effort", 1)
RED, GREEN, BLUE, NOTHING = (250, 0, 0, 255), (0, 200, 0, 255), (0, 0, 160, 255), (9, 9, 9, 0)


def save_rgba(rows, path):
    Image.fromarray(np.array(rows, np.uint8), "RGBA").save(path)
    return path


def pictures_in(source):
    """The rows of the pictures in the source's comments."""
    return re.findall(r"^;   [ \d]\d  ([.0-9A-F]+)$", source.decode(), re.MULTILINE)


def refused(*args, status=1):
    done = run("spritec", *args, status=status)
    assert done.stdout == b""
    return done.stderr


@pytest.mark.parametrize("erase", ["saved", "copy", "flat", "none"])
def test_the_source_assembles_to_the_json_code_and_cycles(erase, tmp_path):
    rng = np.random.default_rng(3)
    args = [BOXES[0], save_sprite(noise(rng, 13, 9), tmp_path / "noise.png"),
            save_sprite(shapes(rng, 62, 32), tmp_path / "wide.png"), "--erase", erase, *QUICK]
    source = run("spritec", *args).stdout.decode()
    program = m6809.assemble(source)
    routines = [r for sprite in compiled(*args) for r in sprite["routines"]]

    assert m6809.image(program, 0).hex() == "".join(r["code"] for r in routines)
    for r in routines:
        start = program.symbols[r["name"]]
        own = [s for s in program.statements if start <= s.address < start + r["bytes"]]
        assert b"".join(s.code for s in own).hex() == r["code"]
        assert sum(s.cycles for s in own) == r["cycles"]
        assert re.search(rf"; {r['cycles']} cycles, {r['bytes']} bytes, safe with interrupts on"
                         rf".*\n{r['name']}\n", source)
        assert r["interrupt_safe"] is True


@pytest.mark.unsanitized
@pytest.mark.parametrize("erase, most_cycles", [("saved", 1080), ("copy", 900), ("flat", 660)])
def test_the_boxes_stay_within_their_figures(erase, most_cycles):
    sprites = compiled(*BOXES, "--erase", erase)
    assert np.mean([routine(s, "draw", p)["cycles"] + routine(s, "erase", p)["cycles"]
                    for s in sprites for p in (0, 1)]) <= most_cycles
    assert max(sum(r["bytes"] for r in s["routines"]) for s in sprites) <= 1106


def test_more_effort_gives_fewer_cycles():
    def cycles(effort):
        sprites = compiled(*BOXES[1:3], "--erase", "none", "--effort", effort)
        return sum(r["cycles"] for sprite in sprites for r in sprite["routines"])
    assert cycles(5) < cycles(1)


def test_the_code_is_the_same_on_every_machine_and_for_any_jobs():
    outputs = {run("spritec", *BOXES, "--json", *QUICK, "--jobs", jobs).stdout for jobs in (1, 3)}
    assert [hashlib.sha256(output).hexdigest()[:16] for output in outputs] == ["bb78104b160b7d18"]


def test_names_and_parities():
    def entries(*args):
        return [(r["name"], r["kind"], r["parity"]) for r in compiled(*args, *QUICK)[0]["routines"]]
    assert entries(BOXES[1]) == [
        ("box15_draw_even", "draw", 0), ("box15_erase_even", "erase", 0),
        ("box15_draw_odd", "draw", 1), ("box15_erase_odd", "erase", 1)]
    assert entries(BOXES[1], "--align", "byte") == [
        ("box15_draw", "draw", 0), ("box15_erase", "erase", 0)]
    # The upright box touches the same bytes at both parities.
    assert entries(BOXES[0], "--erase", "flat") == [
        ("box00_draw_even", "draw", 0), ("box00_erase", "erase", None),
        ("box00_draw_odd", "draw", 1)]
    at = m6809.assemble(run("spritec", BOXES[0], "--erase", "flat", *QUICK).stdout.decode()).symbols
    assert at["box00_erase"] == at["box00_erase_even"] == at["box00_erase_odd"]


def test_the_stack_symbol_covers_both_parities():
    at = m6809.assemble(run("spritec", BOXES[3], *QUICK).stdout.decode()).symbols
    [sprite] = compiled(BOXES[3], *QUICK)
    assert at["box45_stack"] == max(r["stack_bytes"] for r in sprite["routines"])


def test_any_file_name_makes_a_label(tmp_path):
    paths = [save_sprite([[1]], tmp_path / name) for name in ("1 up.png", "café-au.lait.png")]
    assert [s["name"] for s in compiled(*paths)] == ["sprite_1_up", "caf___au_lait"]
    assert "sprite_1_up_draw_odd" in m6809.assemble(run("spritec", *paths).stdout.decode()).symbols


def test_it_reads_standard_input_and_writes_a_file(tmp_path):
    done = run("spritec", *QUICK, "-o", tmp_path / "out.asm", stdin=BOXES[0].read_bytes())
    assert (done.stdout, done.stderr) == (b"", "")
    assert "\nsprite_draw_even\n" in (tmp_path / "out.asm").read_text()


def test_indexed_files_keep_their_indexes_whatever_the_palette(tmp_path):
    path = save_sprite([[0, 15, CLEAR, 7]], tmp_path / "a.png")
    assert pictures_in(run("spritec", path, "--palette", "#fff,#000").stdout) == ["0F.7"]
    assert pictures_in(run("spritec", path, "--transparent", 0).stdout) == [".F.7"]


def test_other_files_take_the_nearest_colour_of_the_palette(tmp_path):
    path = save_rgba([[RED, GREEN, NOTHING, BLUE]], tmp_path / "a.png")
    swatch = save_rgba([[BLUE, BLUE, RED, GREEN]], tmp_path / "swatch.png")
    indexed = Image.new("P", (1, 1))
    indexed.putpalette([*BLUE[:3], *RED[:3], *GREEN[:3]])
    indexed.save(tmp_path / "indexed.png")
    for palette in ("#00f,#ff0000, #0f0", "$09,$24,$12", swatch, tmp_path / "indexed.png"):
        done = run("spritec", path, "--palette", palette)
        assert (pictures_in(done.stdout), done.stderr) == (["12.0"], "")


def test_without_a_palette_colours_are_numbered_across_the_files(tmp_path):
    paths = [save_rgba([[RED, GREEN]], tmp_path / "a.png"),
             save_rgba([[BLUE, RED]], tmp_path / "b.png")]
    done = run("spritec", *paths)
    assert pictures_in(done.stdout) == ["12", "31"]
    assert b" 3  #0000a0\n" in done.stdout and done.stderr.count("no --palette") == 1
    assert compiled(*paths)[0]["palette"][:5] == [None, "#fa0000", "#00c800", "#0000a0", None]


def test_too_many_colours(tmp_path):
    greys = [(i, i, i, 255) for i in range(17)]
    assert "a.png: error: too many colours: it has 17, but the screen has 16" in refused(
        save_rgba([greys], tmp_path / "a.png"), "--palette", "#000,#fff")
    assert "palette has more than the screen's 16" in refused(
        BOXES[0], "--palette", tmp_path / "a.png")
    assert "c.png: error: too many colours: with the sprites before it" in refused(
        save_rgba([greys[:16]], tmp_path / "b.png"), save_rgba([greys[16:]], tmp_path / "c.png"))
    assert "pixel (1, 0) has index 16, but the screen has 16 colours" in refused(
        save_sprite([[15, 16]], tmp_path / "d.png"))


@pytest.mark.parametrize("width, height", [(129, 1), (1, 65)])
def test_too_large(width, height, tmp_path):
    assert f"it is {width}x{height} pixels, but a sprite is at most 128x64" in refused(
        BOXES[0], save_sprite(np.ones((height, width)), tmp_path / "a.png"))


def test_bad_files_leave_the_output_alone(tmp_path):
    (tmp_path / "out.asm").write_text("old")
    (tmp_path / "cut.png").write_bytes(BOXES[0].read_bytes()[:70])
    assert "cut.png: error: damaged" in refused(tmp_path / "cut.png", "-o", tmp_path / "out.asm")
    assert "<stdin>: error: not a PNG" in refused()
    assert "No such file" in refused(tmp_path / "none.png")
    assert "would start with box00" in refused(BOXES[0], BOXES[0])
    assert "clean copy overlaps" in refused(BOXES[0], "--erase", "copy", "--clean-offset", 520)
    assert (tmp_path / "out.asm").read_text() == "old"


@pytest.mark.parametrize("args, words", [
    ("--erase xor", "saved, copy, flat, none or buffer"),
    ("--effort 10", "from 1 to 9"),
    ("--flat-color 3", "goes with --erase flat"),
    ("--clean-offset 128", "goes with --erase copy"),
    ("--erase copy --clean-offset 0", "from 1 to 0xFFFF"),
    ("--erase copy --clean-offset 65536", "from 1 to 0xFFFF"),
    ("--palette #000,red", 'found "red"'),
    ("--palette $40", 'found "$40"'),
    ("--palette " + ",".join(["#000"] * 17), "more than the screen's 16"),
])
def test_wrong_usage(args, words):
    assert words in refused(BOXES[0], *args.split(), status=2)


def test_the_guides_examples_assemble():
    examples = re.findall(r"```asm\n(.*?)```", (ROOT / "docs/spritec.md").read_text(), re.DOTALL)
    ball = run("spritec", ROOT / "bench/sprites/ball.png", *QUICK).stdout.decode()
    names = "SCREEN rmb 2\nmainStack rmb 2\npageStack rmb 2\nballAt rmb 2\nshipAt rmb 2\n"
    assert len(examples) == 3
    m6809.assemble(names + "sprite_table rmb 32\nbuffer rmb 99\n"
                   + "".join(examples) + ball + ball.replace("ball_", "ship_"))
