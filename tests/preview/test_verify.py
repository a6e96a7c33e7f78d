"""verify's own behaviour, shown on a small test card that romlink has no part in."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

import samples
from emulators import EMULATORS, link, verify
from support import BIN, ROOT, peg_map, run, through

TIMINGS = {"pal": (312, 48, 112), "ntsc": (262, 37, 96), "pal60": (262, 37, 96)}
NONE, HANG, JAM, LONG, LEAK, DIRTY = range(6)


@pytest.fixture
def card(tmp_path):
    def assemble(fault=NONE, tv="pal", top=None):
        lines, usual_top, rows = TIMINGS[tv]
        subprocess.run(["dasm", ROOT / "tests/preview/verify_card.asm", "-f3", "-ocard.bin",
                        f"-DFAULT={fault}", f"-DLINES={lines}", f"-DTOP={top or usual_top}",
                        f"-DROWS={rows}"], cwd=tmp_path, check=True, capture_output=True)
        return tmp_path / "card.bin"
    return assemble


def card_document(tv="pal", seen_at=None, loop=True):
    """The card's picture. Its one body, a dot, stays above the field but for frame `seen_at`."""
    frames = [[100, 50 if frame == seen_at else -20, 0] for frame in range(1, 9)]
    return {
        "format": "pegfall/1",
        "scene": {"tv": tv, "pegs": ["", "", "....##", "....##"],
                  "colors": {"background": "$42", "pegs": "$0E"}},
        "sprites": [{"pivot": [0.5, 0.5], "angles": 64,
                     "frames": [["#" + "." * 15] + ["." * 16] * 15]}],
        "segments": [{"fall": 0, "body": 0, "first_frame": 0, "frames": frames}],
        "script": {"loop": loop, "entries": [{"wait": 1, "segment": 0, "color": "$88"},
                                             {"wait": 11, "segment": 0, "color": "$98"}]},
    }


@pytest.mark.emulator
@pytest.mark.parametrize("emulator", EMULATORS)
class TestInEachEmulator:
    @pytest.mark.parametrize("tv", TIMINGS)
    def test_a_match_is_silent(self, card, emulator, tv):
        assert verify(card(tv=tv), card_document(tv), emulator=emulator, seed=7) == ""

    def test_one_wrong_pixel_is_found(self, card, emulator):
        assert verify(card(), card_document(seen_at=3), emulator=emulator, status=1) == (
            f"verify: show.bin: error: frame 3 differs in {emulator}, in 2 pixels: the first, at "
            "x 100 of row 50 (scanline 148), is $42 where the document has $88\n"
            "verify: hint: verify looked for the show's start up to frame 99; if a host demo "
            "starts it later, give --start; if not, --diff FILE.png draws both frames\n")

    def test_other_colours_alone_are_told_to_link_again(self, card, emulator):
        document = card_document()
        document["scene"]["colors"]["background"] = "#100020"
        assert "run romlink again" in verify(card(), document, emulator=emulator, status=1)

    @pytest.mark.parametrize("fault, words", [
        (LONG, "frame 5 has 313 scanlines"), (LEAK, "of row 112 (scanline 272), is $42")])
    def test_a_fault_outside_the_field_is_found(self, card, emulator, fault, words):
        assert words in verify(card(fault), card_document(), emulator=emulator, status=1)

    @pytest.mark.parametrize("fault", [HANG, JAM])
    def test_a_cartridge_that_stops_is_found(self, card, emulator, fault):
        said = verify(card(fault), card_document(), emulator=emulator, status=1)
        assert "error: frame 5 " in said

    def test_the_seed_fills_ram(self, card, emulator):
        verify(card(DIRTY), card_document(), emulator=emulator, frames=2)
        assert "frame 0 differs" in verify(card(DIRTY), card_document(), emulator=emulator, seed=1,
                                           status=1)

    @pytest.mark.parametrize("banks", [2, 4, 8])
    def test_the_seed_picks_the_start_bank(self, card, emulator, banks):
        """The card is in bank 1 alone; the others hang."""
        hang = b"\x4c\x00\xf0".ljust(4092, b"\xff") + b"\x00\xf0" * 2
        rom = hang + card().read_bytes() + hang * (banks - 2)
        verify(rom, card_document(), emulator=emulator, frames=2, seed=banks + 1)
        assert "frame 0 " in verify(rom, card_document(), emulator=emulator, seed=banks, status=1)

    def test_frames_before_from_are_only_counted(self, card, emulator):
        said = verify(card(), card_document(seen_at=3), "--from", 4, emulator=emulator, status=1)
        assert "frame 14 differs" in said
        verify(card(), card_document(seen_at=3), "--from", 4, frames=10, emulator=emulator)

    @pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
    def test_a_signal_leaves_nothing_behind(self, card, emulator, ending, tmp_path):
        home, scratch = tmp_path / "home", tmp_path / "scratch"
        home.mkdir()
        scratch.mkdir()
        (tmp_path / "doc.json").write_text(json.dumps(card_document()))
        terminal, its_end = pty.openpty()
        process = subprocess.Popen(
            [BIN / "verify", card(), tmp_path / "doc.json", "--emulator", emulator, "--frames",
             "100000"], stderr=its_end,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            env={**os.environ, "HOME": str(home), "TMPDIR": str(scratch)})
        os.close(its_end)
        progress = b""
        while not re.search(rb"verifying: [1-9]\d* of 100000", progress):
            progress += os.read(terminal, 100)
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        assert len(children) == 1 and any(scratch.iterdir())
        process.send_signal(ending)
        assert process.wait(30) == -ending
        os.close(terminal)
        assert not Path("/proc", children[0]).exists()
        assert not any(scratch.iterdir()) and not any(home.iterdir())


@pytest.mark.emulator
def test_the_run_goes_past_the_loop_point(card):
    document = card_document(seen_at=8)
    document["script"]["entries"] = [{"wait": 4, "segment": 0}]  # a loop of 4 frames
    assert "frame 11 differs" in verify(card(), document, status=1)
    verify(card(), document, frames=11)


@pytest.mark.emulator
def test_the_run_stops_where_the_show_ends(card):
    document = card_document(loop=False)
    document["segments"][0]["frames"] = [[0, -20, 0]]
    document["script"]["entries"] = [{"wait": 0, "segment": 0}]
    verify(card(LONG), document, past_the_end=False)
    assert "frame 5 has 313" in verify(card(LONG), document, frames=9, status=1)


@pytest.mark.emulator
def test_a_host_may_start_the_show_later_and_lower(card):
    assert verify(card(top=46), card_document(), status=1) == (
        "verify: show.bin: error: frame 0 differs in mame: the show is there, but 2 lines higher\n"
        "verify: hint: if a host demo puts it there, give --first-line 46\n")
    assert "--first-line 53\n" in verify(card(top=53), card_document(), emulator="stella", status=1)
    verify(card(top=53), card_document(), first_line=53)
    assert "frame 2 differs" in verify(card(LEAK), card_document(), start=3, status=1)
    assert "frame -4 has 313" in verify(card(LONG), card_document(), start=9, status=1)


@pytest.mark.emulator
def test_the_diff_draws_both_frames_and_marks_the_fault(card, tmp_path):
    verify(card(), card_document(seen_at=3), diff=tmp_path / "diff.png", status=1)
    picture = Image.open(tmp_path / "diff.png").convert("RGB")

    def panels(x, row):
        return [picture.getpixel((16 + 656 * panel + 4 * x, 42 + 2 * (16 + 2 * row)))
                for panel in range(3)]

    expected, actual, marked = panels(100, 50)
    assert panels(99, 50)[:2] == [actual, actual] and expected != actual
    assert marked == (255, 64, 64) != panels(99, 50)[2]


@pytest.mark.parametrize("emulator", EMULATORS)
def test_an_emulator_that_dies_is_blamed_in_its_own_words(card, emulator, tmp_path):
    broken = tmp_path / "broken"
    broken.write_text("#!/bin/sh\necho no video driver\nexit 3\n")
    broken.chmod(0o755)
    said = run("verify", card(), "--emulator", emulator, stdin=card_document(), status=1,
               env={**os.environ, f"PEGFALL_{emulator.upper()}": str(broken)}).stderr
    assert "ended early with status 3: no video driver" in said


@pytest.mark.emulator
@pytest.mark.parametrize("fault, faults, status", [
    ("exit 0", 1, 0), ("exit 0", 3, 1), ("exit 3", 1, 1),
    ("for n in 0 1 2 3; do echo stale > rom_dbg_f${n}_0.png; done; exit 0", 2, 0),
    ("echo stale > rom_dbg_f0_0.png; exec sleep 600", 1, 0)])
def test_a_stella_that_writes_no_reports_is_started_again(card, fault, faults, status, tmp_path):
    stella = (os.environ.get("PEGFALL_STELLA") or shutil.which("stella")
              or shutil.which("stella", path="/usr/games"))
    starts, stand_in = tmp_path / "starts", tmp_path / "stand-in"
    stand_in.write_text(f'#!/bin/sh\necho >> "{starts}"\n'
                        f'if [ $(wc -l < "{starts}") -le {faults} ]; then {fault}; fi\n'
                        f'exec "{stella}" "$@"\n')
    stand_in.chmod(0o755)
    said = run("verify", card(), "--emulator", "stella", "--frames", 4, stdin=card_document(),
               status=status, env={**os.environ, "PEGFALL_STELLA": str(stand_in)}).stderr
    if status:
        assert f"ended early with status {fault[-1]}" in said
        assert starts.read_text() == "\n" * faults


@pytest.mark.emulator
def test_a_host_whose_show_is_three_frames_ahead_is_told_its_start(tmp_path):
    document = samples.document()
    run("romlink", "--export", tmp_path, stdin=document)
    source = tmp_path / "example.asm"
    call = "jsr pfInit"
    source.write_text(source.read_text().replace(call, call + "\n jsr pfUpdate" * 3))
    subprocess.run(["dasm", "example.asm", "-f3", "-oout.bin"], cwd=tmp_path, check=True)
    said = verify(tmp_path / "out.bin", document, frames=100, status=1)
    assert "3 frames earlier" in said and said.endswith("give --start -3\n")
    verify(tmp_path / "out.bin", document, frames=100, start=-3)
    assert "give --start -3\n" in verify(tmp_path / "out.bin", document, start=-5, status=1)


@pytest.mark.parametrize("target", ["vcs", "coco3"])
@pytest.mark.parametrize("stream", ["cat /dev/zero", "yes", "head -c 1000 /dev/zero | tr '\\0' 8"])
def test_an_emulator_that_records_nonsense_is_not_a_wrong_cartridge(stream, target, tmp_path):
    broken = tmp_path / "broken"
    broken.write_text(f"#!/bin/sh\n{stream} >&3\n")
    broken.chmod(0o755)
    scene = {"target": target, "pegs": ["#"], "drops": [{"x": 60}], "show_seconds": 3}
    run("pegfall", "build", "-o", "show.bin", "--doc", "doc.json", stdin=scene, cwd=tmp_path)
    said = run("verify", "show.bin", "doc.json", status=1, cwd=tmp_path,
               env={**os.environ, "PEGFALL_MAME": str(broken)}).stderr
    assert said.startswith(f"verify: {broken}: error: ") and "not the cartridge" in said


@pytest.mark.emulator
def test_a_rom_from_another_seed_is_rejected():
    ours, theirs = (through("shuffle", {"pegs": peg_map(), "search": {"count": 3}, "seed": seed})
                    for seed in (1, 2))
    verify(link(ours), ours, frames=250)
    said = verify(link(theirs), ours, frames=250, status=1)
    assert "differs" in said and said.endswith("hint: --diff FILE.png draws both frames\n")


@pytest.mark.emulator
@pytest.mark.parametrize("table", ["pfSegment1", "pfPixels0"])
def test_a_rom_with_one_data_byte_changed_is_rejected(table, tmp_path):
    rom = bytearray(link(samples.document(), "--sym", tmp_path / "show.sym", "-o", "/dev/stdout"))
    address = re.search(rf"^{table} +(\w+)", (tmp_path / "show.sym").read_text(), re.M)[1]
    rom[int(address, 16) % len(rom) + 4] ^= 0x10
    assert "differs" in verify(rom, samples.document(), status=1)


@pytest.mark.emulator
def test_the_examples_in_the_docs_run(tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(samples.scene()))
    page = (ROOT / "docs/previewing.md").read_text()
    for script in re.findall(r"```sh\n(.*?)```", page, re.S):
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=tmp_path, check=True,
                       env=samples.WITH_PROGRAMS)
    assert Image.open(tmp_path / "first.gif").n_frames == 200
