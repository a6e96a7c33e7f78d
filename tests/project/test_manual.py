"""Runs the manual's examples. A console block needs root, a display or hardware, and is not run."""

import json
import re
import subprocess

import pytest

from samples import WITH_PROGRAMS
from support import ROOT, run

pytestmark = pytest.mark.unsanitized
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def follow(page, folder):
    script = "\n".join(re.findall(r"^```sh\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M))
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, env=WITH_PROGRAMS,
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def load(path):
    return json.loads(path.read_text())


@pytest.mark.emulator
def test_the_tutorial_ends_in_a_verified_demo_of_three_parts(tmp_path):
    follow("docs/tutorial.md", tmp_path)
    folder = tmp_path / "myshow"
    assert (folder / "show.bin").stat().st_size == 4096
    assert (folder / "show.gif").read_bytes().startswith(b"GIF89a")
    assert [part["script"]["length"] for part in load(folder / "show.json")["parts"]] \
        == [192, 576, 576]
    assert (folder / "show.mp4").read_bytes()[4:8] == b"ftyp"


@pytest.mark.emulator
def test_the_embedding_page_ends_in_a_verified_host(tmp_path):
    run("pegfall", "init", tmp_path)
    follow("docs/embedding.md", tmp_path)
    assert (tmp_path / "part/example.bin").stat().st_size == 4096


def test_the_recipes(tmp_path):
    follow("docs/recipes.md", tmp_path)
    roms = {path.stem: path.read_bytes() for path in tmp_path.glob("*.bin")}
    changed = ["show", "show-ntsc", "white", "orange", "full", "hollow", "slow", "solo"]
    assert len({roms[name] for name in changed}) == len(changed)
    assert len(roms["full"]) == 8192

    before, after = (load(tmp_path / name)["drops"] for name in ("drops.json", "others.json"))
    assert len(after) == 8 and sum(drop in before for drop in after) == 6

    show = load(tmp_path / "show.json")
    assert len((tmp_path / "hits.csv").read_text().splitlines()) == sum(
        len(show["segments"][entry["segment"]]["hits"]) for entry in show["script"]["entries"])

    def mean(doc):
        return json.loads(run("preview", "--stats", "--json", doc).stdout)["mean_on_screen"]
    assert roms["best"] == roms[max(sorted(tmp_path.glob("seed*.json"))[::-1], key=mean).stem]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_lists_every_man_page():
    assert set(re.findall(r"\(\.\./man/(.*?)\)", (ROOT / "docs/reference.md").read_text())) \
        == {path.name for path in (ROOT / "man").iterdir()}


def test_the_reference_states_the_limits_that_the_code_has():
    source = "".join(path.read_text() for path in (ROOT / "src/lib").rglob("*.[ch]"))
    bounds = dict(re.findall(r"MAX_(\w+) = (\d+(?: << 20)?)", source))
    table = (ROOT / "docs/reference.md").read_text().split("## Limits")[1].split("##")[0]
    assert re.findall(r"\| (\d[^|]*) \|$", table, re.M) == [
        bounds[name].replace("<< 20", "MiB") for name in """
        INPUT_BYTES PARSED_BYTES NESTING ITEMS PEG_MAP_BYTES MAP_CELLS SONG_BYTES PNG_BYTES PNG_SIDE
        BODIES DROPS GROUP DELAY CUES BEAT_SPACING BEAT_OFFSET EFFECTS PARTS
        FALL_FRAMES POSES SHOW_SECONDS SHOW_FRAMES ENTRIES""".split()]
