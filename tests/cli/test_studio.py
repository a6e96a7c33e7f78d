"""pegfall studio. The page's own tests are in web/tests."""

import os
import shutil
import subprocess

import pytest

from support import BIN


@pytest.fixture
def studio(tmp_path):
    """Runs it from the folders of an install."""
    (tmp_path / "libexec/pegfall").mkdir(parents=True)
    program = shutil.copy(BIN / "pegfall", tmp_path / "libexec/pegfall")
    return lambda *args, browser="echo": subprocess.run(
        [program, "studio", *args], capture_output=True, text=True,
        env=os.environ | {"BROWSER": browser})


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "share/pegfall/studio/index.html"
    path.parent.mkdir(parents=True)
    path.touch()
    return path


def test_the_browser_is_given_the_installed_page(studio, page):
    assert page.samefile(studio().stdout.strip())


def test_the_path_is_printed_without_a_browser(studio, page):
    assert page.samefile(studio("--path", browser="no-such-browser").stdout.strip())


def test_a_missing_browser_is_an_error_that_names_the_page(studio, page):
    done = studio(browser="no-such-browser")
    assert done.returncode == 1 and "index.html yourself" in done.stderr


def test_a_missing_page_is_an_error_that_says_how_to_build_it(studio):
    done = studio()
    assert done.returncode == 1 and "make setup studio" in done.stderr
