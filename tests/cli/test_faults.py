"""Output files, signals, and input past the limits."""

import json
import os
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

import pytest

import samples
from samples import SCENE_FILE
from support import BIN, MAPS, refusal, run

MIB = 1 << 20


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def test_output_replaces_the_file_behind_a_symlink_and_keeps_its_mode(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    (tmp_path / "dangling").symlink_to("new")
    for link, real in [("link", "real"), ("dangling", "new")]:
        run("simulate", SCENE_FILE, "-o", tmp_path / link, umask=0o022)
        assert (tmp_path / link).is_symlink()
        assert (tmp_path / real).read_bytes() == samples.text_after("simulate")
    assert [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("real", "new")] \
        == [0o640, 0o644]


def test_output_may_be_the_input(tmp_path):
    (tmp_path / "doc").write_bytes(samples.text_after("simulate"))
    run("quantize", tmp_path / "doc", "-o", tmp_path / "doc")
    assert (tmp_path / "doc").read_bytes() == samples.text_after("quantize")


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1"])
def test_output_to_a_descriptor_appends_as_standard_output_does(path, tmp_path):
    assert run("simulate", SCENE_FILE, "-o", path).stdout == samples.text_after("simulate")
    (tmp_path / "log").write_bytes(b"before\n")
    with open(tmp_path / "log", "ab") as log:
        subprocess.run([BIN / "simulate", SCENE_FILE, "-o", path], stdout=log, check=True)
    assert (tmp_path / "log").read_bytes() == b"before\n" + samples.text_after("simulate")


def test_pipes_that_do_not_block_are_waited_for():
    text = json.dumps(samples.document() | {"mine": "x" * MIB}).encode()
    stdin, feed = os.pipe2(os.O_NONBLOCK)
    drain, stdout = os.pipe2(os.O_NONBLOCK)
    with subprocess.Popen([BIN / "shuffle"], stdin=stdin, stdout=stdout, close_fds=True) as child:
        for end in (stdin, stdout):
            os.close(end)
        for end in (feed, drain):
            os.set_blocking(end, True)
        time.sleep(0.1)
        with open(feed, "wb") as file:
            file.write(text)
        time.sleep(0.1)
        with open(drain, "rb") as file:
            assert json.load(file) == json.loads(text)
    assert child.returncode == 0


@pytest.mark.parametrize("program", ["simulate", "romlink"])
def test_a_write_that_fails_midway_leaves_the_old_file_alone(program, tmp_path):
    (tmp_path / "out").write_text("old")
    done = run(program, "-o", tmp_path / "out", stdin=samples.text_after("shuffle"), status=1,
               preexec_fn=limited(resource.RLIMIT_FSIZE, 1000))
    assert "cannot write" in done.stderr
    assert os.listdir(tmp_path) == ["out"] and (tmp_path / "out").read_text() == "old"


def test_a_closed_pipe_ends_the_run_quietly():
    drain, stdout = os.pipe()
    os.close(drain)
    done = subprocess.run([BIN / "simulate", SCENE_FILE], stdout=stdout, stderr=subprocess.PIPE)
    os.close(stdout)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


def test_many_runs_share_a_folder_and_even_an_output(tmp_path):
    runs = [subprocess.Popen([BIN / "simulate", SCENE_FILE, "-o", f"out{i % 2}"], cwd=tmp_path)
            for i in range(12)]
    assert [child.wait() for child in runs] == [0] * 12
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} \
        == dict.fromkeys(["out0", "out1"], samples.text_after("simulate"))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


@pytest.fixture
def busy_search(tmp_path):
    """A long search, stopped at a moment when it has both of its workers."""
    search = subprocess.Popen(
        [BIN / "search", MAPS[-1], "--jobs", "2",
         "--set", "search.count=2000", "-o", tmp_path / "out"], stderr=subprocess.PIPE, text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while True:
        assert search.poll() is None
        search.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, search.pid, os.WSTOPPED)
        found = subprocess.run(["pgrep", "-P", str(search.pid)], capture_output=True).stdout
        workers = [int(pid) for pid in found.split() if is_running(int(pid))]
        if len(workers) == 2:
            break
        search.send_signal(signal.SIGCONT)
        time.sleep(0.01)
    yield search, workers
    search.kill()
    search.communicate()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_worker_and_no_file(ending, busy_search, tmp_path):
    search, workers = busy_search
    search.send_signal(ending)
    search.send_signal(signal.SIGCONT)
    assert search.stderr.read() == ""  # it ends when the last worker has closed it
    assert search.wait() == -ending
    time.sleep(0.1)
    assert not any(map(is_running, workers)) and os.listdir(tmp_path) == []


def test_a_worker_that_dies_fails_the_run(busy_search, tmp_path):
    search, workers = busy_search
    for worker in workers:
        os.kill(worker, signal.SIGKILL)
    search.send_signal(signal.SIGCONT)
    assert "a worker process died" in search.stderr.read()
    assert search.wait() == 1 and os.listdir(tmp_path) == []


def capped(memory):
    def cap():
        limited(resource.RLIMIT_AS, memory)()
        limited(resource.RLIMIT_CPU, 10)()
    return cap


@pytest.mark.unsanitized
@pytest.mark.parametrize("make, limit", [
    (lambda: b'{"a":' + b"[" * 32 * MIB, "limit of 32"),
    (lambda: b'{"drops":[' + b'{"x":1},' * 8 * MIB, "limit of 250000"),
    (lambda: b'{"a":[' + (b"[" + b"{}," * 1000 + b"0],") * 20000, "limit of 384 MiB"),
    (lambda: b'{"a":[' + (b"[" + b"0," * 1000 + b"0],") * 32000, "limit of 384 MiB"),
    (lambda: b"..#.\n" * MIB, "limit is 1 MiB"),
], ids=["nesting", "items", "objects", "numbers", "peg map"])
def test_hostile_input_is_refused_under_a_cap(make, limit):
    assert limit in run("simulate", stdin=make(), status=1, preexec_fn=capped(256 * MIB)).stderr


@pytest.mark.unsanitized
@pytest.mark.parametrize("args, limit", [
    (["/dev/zero"], "192 MiB"),
    ([SCENE_FILE, "--set", "pegs=/dev/zero"], "1 MiB"),
    ([SCENE_FILE, "--set", "music=/dev/zero"], "8 MiB"),
    ([SCENE_FILE, "--set", "bodies[0].shape.png=/dev/zero"], "8 MiB"),
])
def test_an_endless_file_is_refused_under_a_cap(args, limit):
    assert f"limit of {limit}" in run("simulate", *args, status=1,
                                      preexec_fn=capped(256 * MIB)).stderr


@pytest.mark.unsanitized
def test_running_out_of_memory_is_an_error_and_no_crash():
    text = b'{"a":[' + b"[[]]," * 240000 + b"0]}"
    assert "out of memory" in run("simulate", stdin=text, status=1,
                                  preexec_fn=capped(48 * MIB)).stderr


@pytest.mark.unsanitized
def test_the_largest_real_document_passes_indented_and_as_utf16():
    """As large as a filled 32K's: 900 falls of four seconds, and their matrix."""
    count, doc = 900, samples.document()
    fall = {"body": 0, "path": [[123.45, 101.25, -1234.56]] * 200, "hits": [[9, 45.67]] * 8}
    segment = {"fall": 0, "body": 0, "frames": [[123, 101, 12]] * 190}
    repeated = {"@fall": fall, "@segment": segment, "@row": [45] * count}
    doc |= {"falls": ["@fall"], "segments": ["@segment"],
            "separation": doc["separation"] | {"matrix": ["@row"]},
            "script": {"entries": [{"wait": 300, "segment": count - 1}]}}
    text = json.dumps(doc, indent=4)
    for mark, value in repeated.items():
        indented = json.dumps(value, indent=4).replace("\n", "\n" + " " * 12)
        text = text.replace(f'"{mark}"', ",".join([indented] * count))
    saved = text.replace("\n", "\r\n").encode("utf-16")
    assert len(saved) > 128 * MIB
    assert len(run("romlink", stdin=saved, preexec_fn=capped(480 * MIB)).stdout) == 4096


@pytest.mark.parametrize("program, edit, limit", [
    ("simulate", lambda doc: doc["scene"].update(drops=[{"x": 1}] * 2001), "to 2000"),
    ("shuffle", lambda doc: doc["scene"].update(show_seconds=1e9), "to 10000"),
    ("quantize", lambda doc: doc["falls"][0].update(path=[[1, 1, 0]] * 3601), "to 3600"),
    ("romlink", lambda doc: doc["script"]["entries"][0].update(wait=10 ** 6), "1000000 frames"),
])
def test_a_refusal_states_the_limit(program, edit, limit):
    doc = samples.document()
    edit(doc)
    assert limit in refusal(program, doc)


@pytest.mark.unsanitized
def test_falls_that_are_too_long_in_all_are_refused_under_a_cap():
    scene = samples.scene(pegs=[], gravity=1, drops=[{"x": 1, "y": -1700}] * 2000)
    assert "limit is 700000" in run("simulate", stdin=scene, status=1,
                                    preexec_fn=capped(256 * MIB)).stderr
