"""Calls that differ between operating systems stay in src/lib/os's folder for that system."""

import re

from support import ROOT

UNIX_HEADER = re.compile(r"#include <(?:unistd|fcntl|dirent|poll|sched|spawn|fnmatch|sys/\w+)\.h>")
LINUX_CALL = re.compile(r"\b(?:prctl|pipe2|getdents64|sigtimedwait|sched_getaffinity|getauxval"
                        r"|mkostemp|reallocarray|vasprintf|TEMP_FAILURE_RETRY)\(|/proc/self")
OS = ROOT / "src/lib/os"
SOURCES = [path for path in (ROOT / "src").rglob("*") if path.suffix in (".c", ".h", ".cpp")]


def test_only_a_systems_folder_includes_unix_headers():
    assert [path for path in SOURCES
            if path.parent.parent != OS and UNIX_HEADER.search(path.read_text())] == []


def test_only_the_linux_folder_makes_linux_calls():
    assert [path for path in SOURCES
            if path.parent != OS / "linux" and LINUX_CALL.search(path.read_text())] == []


def test_nothing_else_makes_a_call_that_windows_lacks_or_gives_another_meaning():
    call = re.compile(r"\b(?:memmem|memrchr|iconv|strsep|strndup|strcasestr|getline|fopen)\(")
    assert [path for path in SOURCES
            if path.parent.parent != OS and call.search(path.read_text())] == []


def test_only_the_windows_folder_includes_windows_headers():
    header = re.compile(r'#include (?:<(?:windows|io)\.h>|"lib/os/windows/)|\b_WIN32\b')
    assert [path for path in SOURCES
            if path.parent != OS / "windows" and header.search(path.read_text())] == []
