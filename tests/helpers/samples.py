"""One small scene that needs no search, and what the stages make of it."""

import functools
import json
import os

from support import BIN, ROOT, STAGES, run

SCENE_FILE = ROOT / "tests/cli/diagnostics/files/scene.json"
FILTERS = ("rotframes", *STAGES)
PROGRAMS = sorted(main.parent.name for main in ROOT.glob("src/*/main.c"))
WITH_PROGRAMS = dict(os.environ, PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}")


def scene(**changes):
    return json.loads(SCENE_FILE.read_text()) | changes


@functools.cache
def text_after(stage):
    earlier = STAGES[:STAGES.index(stage)]
    return run(stage, stdin=text_after(earlier[-1]) if earlier else scene()).stdout


def document(stage="shuffle"):
    return json.loads(text_after(stage))


@functools.cache
def rom():
    return run("romlink", stdin=text_after("shuffle")).stdout


def normal_scene(given, *args, **options):
    """The scene as every stage understands it, by the stage that has least else to do."""
    return json.loads(run("rotframes", *args, stdin=given, **options).stdout)["scene"]
