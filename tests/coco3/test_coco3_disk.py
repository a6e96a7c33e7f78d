"""A show on a disk: as MAME's imgtool reads it, and as verify's stand-in for BASIC loads it."""

import json
import subprocess

import pytest
from coco3_shows import curtain, jitter, lattice, line, show
from emulators import verify
from support import run

SMALL = ([(0, line(100, -20, 0, 2, 110))], [(120, 0)])


def disk_of(document, tmp_path):
    path = tmp_path / "SHOW.DSK"
    assert run("romlink", "-o", path, stdin=document).stderr == ""
    return path


def imgtool(verb, disk, *arguments):
    return subprocess.run(["imgtool", verb, "coco_jvc_rsdos", disk, *arguments], check=True,
                          capture_output=True, text=True).stdout


def read_file(disk, name):
    imgtool("get", disk, name, disk.with_name(name))
    return disk.with_name(name).read_bytes()


def segments(binary):
    """The address and the size of each part of a file for LOADM, which must end where it says."""
    while binary[0] == 0:
        size, address = int.from_bytes(binary[1:3], "big"), int.from_bytes(binary[3:5], "big")
        yield address, size
        binary = binary[5 + size:]
    assert binary == b"\xff\0\0\x40\0"


def test_imgtool_reads_every_file_on_both_sides_of_the_directory(tmp_path):
    disk = disk_of(jitter(16, 2500, ram="512k"), tmp_path)
    names = [word for word in imgtool("dir", disk).split() if word.endswith((".BIN", ".BAS"))]
    program = read_file(disk, "SHOW.BAS").decode().split("\r")
    assert program[0] == "10 WIDTH 32:CLEAR 200,&H3FFF" and program[-2].endswith(" EXEC")
    loaded = [text.split('"')[1] + ".BIN" for text in program if "LOADM" in text]
    assert names == [*loaded, "SHOW.BAS"] and len(loaded) > 12
    for name in loaded:
        assert all(0x4000 <= address and address + size <= 0x6000
                   for address, size in segments(read_file(disk, name)))


@pytest.mark.emulator
@pytest.mark.parametrize("make", [
    lambda: jitter(7, 2500, ram="128k"),
    lambda: curtain(1, kinds=1, ram="512k"),
    lambda: show(*SMALL, pegs=lattice(50, 30), show_frames=120,
                 camera={"path": [{"frame": 0}, {"frame": 50, "x": 80, "y": 40}]}),
], ids=["full 128k", "512k", "scrolling, after a 128k machine is told that it is too small"])
def test_disk_plays_the_show(make, tmp_path):
    document = make()
    verify(disk_of(document, tmp_path), document, every_frame=True, frames=60, seed=2)


@pytest.mark.emulator
@pytest.mark.parametrize("good, bad, reason", [
    (b"CLEAR 200,&H3FFF", b"CLEAR 200,&H5FFF", "maps BASIC's own memory away"),
    (b"&HFFA2,49", b"&HFFA2,60", "block $3C is BASIC's"),
    (b"SHOW0   BIN", b"SHOWN   BIN", "there is no file SHOW0.BIN"),
    (b"\xff\0\0\x40\0\xff", b"\0\0\0\x40\0\xff", "broken segment")])
def test_stand_in_refuses_what_basic_would_not_survive(good, bad, reason, tmp_path):
    document = show(*SMALL)
    disk = disk_of(document, tmp_path).read_bytes()
    said = verify(disk.replace(good, bad), document, status=1)
    assert reason in said and "the emulator failed" not in said


def test_build_writes_the_disk_that_the_pipe_does(tmp_path):
    scene = {"target": "coco3", "pegs": lattice(), "drops": [{"x": 100}], "show_seconds": 1,
             "bodies": [{"angles": 1}]}
    run("pegfall", "build", "-", "-o", tmp_path / "a.dsk", "--doc", tmp_path / "a.json",
        stdin=scene)
    document = json.loads((tmp_path / "a.json").read_text())
    assert (tmp_path / "a.dsk").read_bytes() == disk_of(document, tmp_path).read_bytes()
    assert (tmp_path / "a.dsk").stat().st_size == 35 * 18 * 256


@pytest.mark.parametrize("target, name, promise", [
    ("coco3", "a.bin", "a program for LOADM"), ("coco3", "a.VDK", "a disk image"),
    ("coco3", "a.a26", "an Atari 2600 cartridge"), ("coco3", "a.rom", None),
    ("vcs", "a.dsk", "a disk image"), ("vcs", "a.ccc", "a CoCo cartridge"),
    ("vcs", "a.gif", "a picture"), ("vcs", "a.a26", None), ("vcs", "a.gif.bin", None)])
def test_name_that_promises_another_format_gets_a_warning(target, name, promise, tmp_path):
    scene = {"target": target, "pegs": ["."], "drops": [{"x": 50}], "show_seconds": 1,
             "bodies": [{"angles": 1}]}
    said = run("pegfall", "build", "-", "-o", tmp_path / name, stdin=scene).stderr
    assert f"promises {promise}" in said if promise else said == ""
