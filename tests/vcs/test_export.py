"""romlink --export and --export-data, as a host demo meets them."""

import re
import struct

import pytest

import drills
import samples
from emulators import trace, verify
from exports import dasm, edit, export
from support import refusal, run

TIA_NAMES = """VSYNC VBLANK WSYNC RSYNC NUSIZ0 NUSIZ1 COLUP0 COLUP1 COLUPF COLUBK CTRLPF REFP0 REFP1
    PF0 PF1 PF2 RESP0 RESP1 RESM0 RESM1 RESBL AUDC0 AUDC1 AUDF0 AUDF1 AUDV0 AUDV1 GRP0 GRP1 ENAM0
    ENAM1 ENABL HMP0 HMP1 HMM0 HMM1 HMBL VDELP0 VDELP1 VDELBL RESMP0 RESMP1 HMOVE HMCLR""".split()


@pytest.mark.emulator
def test_the_example_plays_the_show_whatever_was_in_ram_and_the_tia(tmp_path):
    document = drills.jumble(4, count=4, tv="ntsc", playfield="mirror")
    export(document, tmp_path)
    # A part before leaves ones in all but the colours, and the show moves in RAM and ROM.
    edit(tmp_path / "example.asm", "        jsr pfInit", """
        lda #$FF
        ldx #$7F
Soil    sta $80,x
        cpx #$2A
        bcs Spare
        cpx #4
        bcc Spare
        cpx #10
        bcs Store
        cpx #6
        bcs Spare
Store
        sta 0,x
Spare   dex
        bpl Soil
        sed
        jsr pfInit""")
    edit(tmp_path / "example.asm", "pfRam   = $80", "pfRam = $AB")
    edit(tmp_path / "example.asm", "ORG $F000", "ORG $F000\n ds $177")
    verify(dasm(tmp_path)[1], document, emulator="mame")


@pytest.mark.emulator
def test_the_header_states_what_an_emulator_measures_in_the_busiest_show(tmp_path):
    document = drills.busiest()
    header = export(document, tmp_path)
    _, image, symbols = dasm(tmp_path)
    calls = "".join(f"""
        tap_reads({symbols[name] & 0x1FFF}, {symbols[name] & 0x1FFF}, function()
          if cpu.state["CURPC"].value == {symbols[name]} then inside, since = "{name}", now() end
        end)""" for name in ("pfInit", "pfUpdate", "pfDraw"))
    writes, notes = trace(image, "pal", 12, lua=calls + """
        tap_reads(0x1ff, 0x1ff, function()
          if inside then note(inside, now() - since) end
          inside = nil
        end)
        local function stored(address) if inside then note("ram", address) end end
        tap_writes(0x80, 0xff, stored)
        tap_writes(0x180, 0x1ff, stored)""")

    def noted(kind):
        return [note for note in notes if note[3] == kind]

    # From the first opcode's fetch to the RTS's last pull; the JSR and two more cycles lie outside.
    for name in ("pfInit", "pfUpdate"):
        assert max(note[4] for note in noted(name)) + 8 == int(header[name])
    assert int(header["pfUpdate"]) <= 2000
    assert {(note[1], note[2]) for note in noted("pfDraw")} == {(3 + 48 + 224, 21 - 1)}
    assert int(header["pfDraw"]) == 10 + 224
    assert {note[4] for note in noted("ram")} == set(range(0x80, 0x80 + int(header["RAM"])))
    assert int(header["RAM"]) <= 80 and header["stack"] == "2"
    assert int(header["ROM"]) == symbols["pfEnd"] - symbols["pfCode"]
    drawn = {TIA_NAMES[write.register] for write in writes if write.frame >= 0}
    assert drawn - {"VSYNC", "VBLANK"} == set(header["TIA"].split())


@pytest.mark.emulator
@pytest.mark.parametrize("loop", [True, False])
def test_the_host_reads_the_frame_the_end_and_each_hit(loop, tmp_path):
    segment = {"frames": [[5, y, 0] for y in range(40)], "hits": [[0, 5], [7, 45], [39, 500]]}
    document = drills.scripted(drills.stage_set(), [segment], [260], loop)
    export(document, tmp_path)
    _, image, symbols = dasm(tmp_path)
    seen = [note[3:] for note in trace(image, "pal", 310, [], f"""
        on_frame = function()
          note(space:read_u16({symbols["pfFrame"]}), space:read_u8({symbols["pfEnded"]}),
               space:read_u8({symbols["pfHit"]}))
        end""").notes]
    hits = {260: 1, 267: 3, 299: 7}
    assert seen == [(frame % 260 if loop else min(frame, 299), int(not loop and frame >= 300),
                     hits.get(frame, 0)) for frame in range(311)]


def test_fewer_bodies_take_less_ram(tmp_path):
    document, fall = drills.stage_set(), [[0, y, 0] for y in range(90)]
    sizes = [int(export(drills.scripted(document, [fall], [wait]), tmp_path / str(wait))["RAM"])
             for wait in (90, 45, 18)]
    assert sizes == [27, 40, 79]


def test_two_exports_share_a_bank_with_the_usual_headers(tmp_path):
    for prefix in ("one", "Two_"):
        run("romlink", "--export", tmp_path, "--prefix", prefix, stdin=samples.document())
    usual = "".join(f"{name} = {i}\n" for i, name in enumerate(TIA_NAMES))
    usual += "".join(f" MAC {name}\n ERR\n ENDM\n" for name in ("SLEEP", "CLEAN_START", "BOUNDARY"))
    (tmp_path / "both.asm").write_text(f""" PROCESSOR 6502\n{usual}oneRam = $80\nTwo_Ram = $B0
        ORG $F000\n lda oneHit\n lda Two_Hit
        INCLUDE "one-show.asm"\n ALIGN 256\n INCLUDE "Two_-show.asm"\n""")
    said, image, symbols = dasm(tmp_path, "both.asm")
    assert image, said
    # dasm lists a label that is local to a macro after the number of its expansion.
    foreign = {name for name in symbols if not re.match(r"one|Two_|\d+\.", name)}
    assert foreign == set(TIA_NAMES)
    macros = re.findall(r"MAC (\w+)", (tmp_path / "one-show.asm").read_text())
    assert macros and all(name.startswith("one") for name in macros)
    assert dasm(tmp_path, "example-Two_.asm")[1]


def test_an_origin_that_breaks_a_timed_loop_fails_with_a_message(tmp_path):
    export(samples.document(), tmp_path)
    loop = dasm(tmp_path)[2]["pfPositionLoop"]
    edit(tmp_path / "example.asm", "ORG $F000", f"ORG {0xF000 + (-2 - loop) % 256}")
    said, image, _ = dasm(tmp_path)
    assert image is None and "a timed branch crosses a page" in said


@pytest.mark.parametrize("old, new, message", [
    ("pfRam   = $80", "", "set pfRam"), ("pfRam   = $80", "pfRam = $F0", "do not fit in RAM"),
    ("ORG $F000", "ORG $DE00", "past the end of its bank")])
def test_a_hosts_mistake_fails_with_a_message(old, new, message, tmp_path):
    export(samples.document(), tmp_path)
    edit(tmp_path / "example.asm", old, new)
    said, image, _ = dasm(tmp_path)
    assert image is None and message in said


def test_other_files_are_left_alone_and_its_own_are_replaced(tmp_path):
    theirs = {name: f"my {name}" for name in ("README.md", "example.asm", "song.asm")}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    export(samples.document(), tmp_path, "--export-data", tmp_path)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert export(drills.sweep(), tmp_path, "--export-data", tmp_path)["RAM"] == "79"
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    assert {name: (tmp_path / name).read_text() for name in theirs} == theirs
    assert "README-pf.md" in names and dasm(tmp_path, "example-pf.asm")[1]


@pytest.mark.parametrize("option, name", [("--export", "pf-show.asm"),
                                          ("--export-data", "pf-poses.bin")])
def test_a_file_in_the_way_stops_the_export_before_it_writes(option, name, tmp_path):
    (tmp_path / name).write_text("mine")
    assert f"holds a {name} that" in refusal("romlink", samples.document(), option, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_a_drops_name_stays_a_comment(tmp_path):
    document = samples.document()
    export(document, tmp_path / "plain")
    document["scene"]["drops"][0]["name"] = 'x\n ERR\r ERR /* "{1}" \\ \u2028 \x1a é'
    document["scene"]["drops"][1]["name"] = "*/ pfDraw @RAM@ %s" + "y" * 5000
    export(document, tmp_path / "odd")
    assert dasm(tmp_path / "odd")[1] == dasm(tmp_path / "plain")[1] is not None
    assert "pfSegment0 ; x%0A ERR" in (tmp_path / "odd/pf-show.asm").read_text()


def test_max_bytes_is_the_exports_size_to_the_byte(tmp_path):
    size = int(export(samples.document(), tmp_path)["ROM"])
    assert export(samples.document(), tmp_path, "--set", f"max_bytes={size}")["ROM"] == str(size)
    # Where a show nearly fits, the linker tries slower, smaller code.
    least = int(export(samples.document(), tmp_path, "--set", f"max_bytes={size - 1}")["ROM"])
    assert least < size
    assert f"needs {least} bytes, 1 more" in refusal(
        "romlink", samples.document(), "--export", tmp_path, "--set", f"max_bytes={least - 1}")


def test_plain_tables_hold_the_document_as_source_and_as_binary(tmp_path):
    document = drills.jumble(5, count=3)
    document["scene"]["pegs"][0] = "#...##.......#.....#"
    run("romlink", "--export-data", tmp_path, stdin=document)
    table = {name: (tmp_path / f"pf-{name}.bin").read_bytes()
             for name in ("sprites", "bodies", "playfield", "segments", "poses", "script")}
    assert [f"{row:016b}".replace("0", ".").replace("1", "#")
            for row, in struct.iter_unpack(">H", table["sprites"])] == [
        row for sprite in document["sprites"] for frame in sprite["frames"] for row in frame]
    assert list(struct.iter_unpack("<HH", table["bodies"])) == [(0, 4), (4, 4), (8, 4)]
    assert table["playfield"][:4] == bytes([0x10, 0xC0, 0x82, 0x0A])
    assert len(table["playfield"]) == 4 * 28
    assert list(struct.iter_unpack("<HB", table["segments"])) == [
        (len(segment["frames"]), segment["body"]) for segment in document["segments"]]
    assert [list(pose) for pose in struct.iter_unpack("BbB", table["poses"])] == [
        frame for segment in document["segments"] for frame in segment["frames"]]
    assert list(struct.iter_unpack("<HHB", table["script"])) == [
        (entry["wait"], entry["segment"], int(entry["color"][1:], 16))
        for entry in document["script"]["entries"]]

    (tmp_path / "own.asm").write_text(' PROCESSOR 6502\n ORG $F000\n INCLUDE "pf-tables.asm"\n')
    _, image, symbols = dasm(tmp_path, "own.asm")
    assert image == b"".join(table.values()) and symbols["pfLength"] == document["script"]["length"]


def test_pegs_take_their_colours_by_map_row_empty_ones_too(tmp_path):
    document = drills.stage_set(pegs=["#", "", "#", "", "", "", "", "#"])
    run("romlink", "--export-data", tmp_path, stdin=drills.scripted(document, [[[0, 0, 0]]], [1]))
    colors = (tmp_path / "pf-playfield.bin").read_bytes()[3::4]
    assert (colors[0], colors[2], colors[7]) == (0x0A, 0xB6, 0x38)
