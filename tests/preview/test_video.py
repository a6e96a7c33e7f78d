"""preview's videos, as ffmpeg reads them back."""

import io
import json
import os
import subprocess
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

import coco3_shows
from recordings import loudness, previewed, read_wav
from support import EXAMPLES, peg_map, run, through


@pytest.fixture(scope="module")
def document():
    return through("shuffle", {"pegs": peg_map(), "engine": "fixed", "search": {"count": 2},
                               "music": str(EXAMPLES / "demo.ttt"), "sound": True})


def streams(path):
    return json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", "-count_packets", "-show_streams", "-of", "json", path]
    ))["streams"]


def decode(path, *args):
    return subprocess.check_output(["ffmpeg", "-v", "error", "-i", path, *map(str, args)])


@pytest.mark.parametrize("name, codecs", [("show.mp4", ["h264", "aac"]),
                                          ("show.webm", ["vp9", "opus"])])
def test_a_video_has_the_shows_frames_and_sound(document, name, codecs, tmp_path):
    clip, path = ("--from", 100, "--frames", 30), tmp_path / name
    run("preview", *clip, "-o", path, stdin=document)
    picture, sound = streams(path)
    assert [picture["codec_name"], sound["codec_name"], picture["pix_fmt"]] == [*codecs, "yuv420p"]
    assert (picture["width"], picture["height"], picture["nb_read_packets"]) == (640, 448, "30")
    assert float(Fraction(picture["r_frame_rate"])) == pytest.approx(49.861, abs=0.002)
    shape = Fraction(picture["display_aspect_ratio"].replace(":", "/"))
    assert float(shape) == pytest.approx(160 / (112 * 0.962), rel=0.002)

    last = decode(path, "-vf", r"select=eq(n\,29)", "-frames:v", 1, "-pix_fmt", "rgb24", "-f",
                  "rawvideo", "-")
    still = run("preview", "--view", "frame", "--from", 129, "--scale", 4, stdin=document).stdout
    wanted = np.asarray(Image.open(io.BytesIO(still)).convert("RGB"), int)
    errors = np.abs(np.frombuffer(last, np.uint8).reshape(wanted.shape) - wanted).max(axis=2)
    assert errors.mean() < 4 and (errors > 48).mean() < 0.0002

    decode(path, tmp_path / "back.wav")
    ours = loudness(previewed(document, *clip))
    assert loudness(read_wav(tmp_path / "back.wav"))[:len(ours)] == pytest.approx(
        ours, abs=0.1 * ours.max())


def test_a_coco_3_video_at_an_odd_scale_keeps_the_true_shape(tmp_path):
    document = coco3_shows.show([(0, coco3_shows.line(10, -20, 0, 2, 110))], [(5, 0)], loop=False)
    run("preview", "--scale", 1, "--frames", 3, "-o", tmp_path / "show.mp4", stdin=document)
    picture, _ = streams(tmp_path / "show.mp4")
    assert (picture["width"], picture["height"], picture["r_frame_rate"]) == (
        320, 200, "59923/1000")
    assert picture["sample_aspect_ratio"] == "500:583"


def test_without_ffmpeg_it_says_what_to_install(document, tmp_path):
    said = run("preview", "-o", tmp_path / "show.mp4", stdin=document, status=1,
               env=os.environ | {"PATH": str(tmp_path)}).stderr
    assert "apt-get install ffmpeg" in said and not list(tmp_path.iterdir())


def test_a_wrong_path_to_ffmpeg_is_named(document, tmp_path):
    said = run("preview", "-o", tmp_path / "show.mp4", stdin=document, status=1,
               env=os.environ | {"PEGFALL_FFMPEG": "absent"}).stderr
    assert 'PEGFALL_FFMPEG is "absent"' in said and "install" not in said


def test_a_failure_of_ffmpeg_is_passed_on_and_leaves_no_file(document, tmp_path):
    broken = tmp_path / "ffmpeg"
    broken.write_text("#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2\nexit 1\n")
    broken.chmod(0o755)
    said = run("preview", "-o", tmp_path / "show.mp4", stdin=document, status=1,
               env=os.environ | {"PEGFALL_FFMPEG": str(broken)}).stderr
    assert "Unknown encoder 'libx264'" in said and not (tmp_path / "show.mp4").exists()
