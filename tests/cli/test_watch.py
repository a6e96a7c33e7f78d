"""pegfall watch, driven as an editor would drive it."""

import itertools
import json
import os
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import BIN, peg_map, run

PATIENCE = 60  # seconds; reached only when a test fails
SCENE = {"pegs": "map.pegs", "drops": [{"x": 60}], "show_seconds": 3}


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Watch:
    def __init__(self, folder):
        self.folder, self.process = folder, None
        self.save("map.pegs", "#\n")
        self.save("scene.json", json.dumps(SCENE))

    def start(self, *args):
        self.process = subprocess.Popen(
            [BIN / "pegfall", "watch", "scene.json", *args], cwd=self.folder, bufsize=0,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def save(self, name, text):
        """By rename, as Vim does."""
        (self.folder / "swap").write_text(text)
        (self.folder / "swap").rename(self.folder / name)

    def line(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        return self.process.stdout.readline().decode()

    def rom_is_current(self):
        fresh = run("pegfall", "build", "scene.json", cwd=self.folder).stdout
        return (self.folder / "show.bin").read_bytes() == fresh


@pytest.fixture
def watch(tmp_path):
    watch = Watch(tmp_path)
    yield watch
    if watch.process:
        watch.process.terminate()
        watch.process.wait(PATIENCE)
        watch.process.stdout.close()


def test_each_way_of_saving_rebuilds(watch, tmp_path):
    watch.start("-o", "show.bin", "--gif", "show.gif")
    seen = set()
    for save in (lambda: None,
                 lambda: watch.save("scene.json", json.dumps({**SCENE, "gravity": 100})),
                 lambda: watch.save("map.pegs", "##\n"),
                 lambda: (tmp_path / "map.pegs").write_text(".#\n")):
        save()
        line = watch.line()
        assert line.startswith("show.bin: 1 fall, ") and line.endswith(" of 4096 bytes\n")
        assert watch.rom_is_current()
        gif = run("preview", tmp_path / "scene.json").stdout
        assert (tmp_path / "show.gif").read_bytes() == gif
        seen.add((tmp_path / "show.bin").read_bytes())
    assert len(seen) == 4


def test_a_broken_save_keeps_the_last_good_rom(watch, tmp_path):
    watch.start("-o", "show.bin")
    watch.line()
    good = (tmp_path / "show.bin").read_bytes()
    watch.save("scene.json", json.dumps({**SCENE, "pegs": "new/other.pegs"}))
    assert "other.pegs" in (line := watch.line()) and "error" in line
    assert (tmp_path / "show.bin").read_bytes() == good

    (tmp_path / "new").mkdir()
    watch.save("new/other.pegs", "###\n")  # a file that was missing is watched too
    while "hint" in (line := watch.line()):
        pass
    assert line.startswith("show.bin: ") and watch.rom_is_current()


def test_a_save_cuts_a_long_build_short(watch):
    watch.save("scene.json", json.dumps({"pegs": peg_map(), "search": {"count": 2000}}))
    watch.start("-o", "show.bin", "--jobs", "1")
    pid = watch.process.pid
    wait_for(Path(f"/proc/{pid}/task/{pid}/children").read_text)
    watch.save("scene.json", json.dumps(SCENE))
    assert watch.line().startswith("show.bin: 1 fall, ")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_the_command_is_restarted_and_gets_the_path_as_one_argument(watch, tmp_path, ending):
    rom, log = "-it's $(touch oops); a.bin", tmp_path / "log"
    (tmp_path / "play").write_text('echo "$$ $# $1|$2" >> log\nexec sleep 600\n')
    log.touch()
    watch.start(f"--output={rom}", "--run", "sh play 'two words'")
    wait_for(lambda: log.read_text().count("\n") == 1)
    watch.save("map.pegs", "##\n")
    wait_for(lambda: log.read_text().count("\n") == 2)

    runs = [line.split(" ", 1) for line in log.read_text().splitlines()]
    assert [arguments for _, arguments in runs] == [f"2 two words|./{rom}"] * 2
    assert [Path("/proc", pid).exists() for pid, _ in runs] == [False, True]
    watch.process.send_signal(ending)
    assert watch.process.wait(PATIENCE) == -ending
    assert not Path("/proc", runs[1][0]).exists()
    assert sorted(os.listdir(tmp_path)) == [rom, "log", "map.pegs", "play", "scene.json"]


@pytest.mark.parametrize("outputs", [["-o", "map.pegs"], ["-o", "show.bin", "--gif", "map.pegs"]])
def test_an_input_is_never_written_over(watch, tmp_path, outputs):
    watch.start(*outputs)
    error = next(line for line in iter(watch.line, "") if "warning" not in line)
    assert "both an input and an output" in error
    assert (tmp_path / "map.pegs").read_text() == "#\n" and not (tmp_path / "show.bin").exists()


def test_only_the_part_that_changed_is_made_again(watch):
    """A stage's warning about a part shows that the stage ran on it."""
    def part(x):
        return {"pegs": "map.pegs", "drops": [{"x": x, "exit": [0, 1]}], "show_frames": 200}

    def warned_parts():
        lines = iter(watch.line, "")
        return [line.split(".parts[")[1][0] for line in
                itertools.takewhile(lambda line: not line.startswith("show.bin: "), lines)]

    watch.save("second.json", json.dumps(part(90)))
    watch.save("scene.json", json.dumps({"parts": [part(60), "second.json"]}))
    watch.start("-o", "show.bin")
    assert warned_parts() == ["0", "1"]
    watch.save("second.json", json.dumps(part(100)))
    assert warned_parts() == ["1"]
    assert watch.rom_is_current()
