"""Which folder may use which, that no files lean on each other, and that a name means one thing."""

import collections
import graphlib
import re
import subprocess

import pytest

from support import BUILD, ROOT

PIPE = ["rotframes", "simulate", "quantize", "sepmatrix", "shuffle", "romlink"]

# Besides src/lib and itself. A main.c may also use search, and pegfall's pipeline.
MAY_USE = {stage: PIPE[:place] for place, stage in enumerate(PIPE)} | {
    "lib": [],
    "spritec": [],
    "romlink": [*PIPE, "spritec"],
    "search": PIPE,
    "preview": PIPE,
    "verify": ["preview"],  # not romlink, whose packing it judges
    "pegfall": [*PIPE, "search", "preview"],
}

# Of src/lib, from the ground up. A folder uses only the floors below its own.
FLOORS = ["base", "os json asm", "target", "keys", "art", "scene", "show", "vcs coco3",
          "pegs sync", "effects", "doc", "cli"]
FLOOR_OF = {folder: floor for floor, folders in enumerate(FLOORS) for folder in folders.split()}

# The front command is all program, and these are the files of lib that programs share.
PRINTERS = {"lib/cli/cli", "lib/cli/filter", "lib/cli/report"}
SOURCES = sorted(path.relative_to(ROOT / "src") for path in (ROOT / "src").rglob("*")
                 if path.suffix in (".c", ".h", ".cpp"))


def code(source):
    return re.sub(r"/\*.*?\*/", "", (ROOT / "src" / source).read_text(), flags=re.S)


def includes(source):
    return re.findall(r'^#include "(.*)\.\w+"', code(source), re.M)


def is_program(source):
    return (source.name == "main.c" or source.parts[0] == "pegfall"
            or str(source.with_suffix("")) in PRINTERS)


@pytest.mark.parametrize("folder", sorted({source.parts[0] for source in SOURCES}))
def test_a_folder_includes_only_those_below_it(folder):
    for source in (source for source in SOURCES if source.parts[0] == folder):
        allowed = {"lib", folder, *MAY_USE[folder], *["search"] * (source.name == "main.c")}
        used = set(includes(source)) - ({"pegfall/pipeline"} if source.name == "main.c" else set())
        assert {name.split("/")[0] for name in used} <= allowed, source


def test_a_folder_of_lib_includes_only_lower_floors():
    for source in (source for source in SOURCES if source.parts[0] == "lib"):
        own = source.parts[1]
        for used in {name.split("/")[1] for name in includes(source)} - {own}:
            assert FLOOR_OF[used] < FLOOR_OF[own], f"{source} includes lib/{used}"


def test_libraries_neither_print_nor_exit():
    printing = re.compile(r"\b(?:printf|puts|putchar|perror|exit)\(|\b(?:stdout|stderr)\b")
    for source in (source for source in SOURCES if not is_program(source)):
        assert not PRINTERS & set(includes(source)), source
        assert not printing.findall(re.sub(r'"(?:\\.|[^"\n])*"', "", code(source))), source


def test_only_tables_name_a_target_or_a_kernel():
    for source in SOURCES:
        assert not re.findall(r"(?:[=!]=|case) (?:TARGET|KERNEL)_\w+", code(source)), source


def test_back_ends_read_no_raw_scene():
    for source in SOURCES:
        if source.parts[0] in ("romlink", "preview", "verify"):
            assert not re.findall(r"scene(?:->|\.)json", code(source)), source


def shared(pairs):
    """The names that more than one file has."""
    files = collections.defaultdict(set)
    for name, file in pairs:
        files[name].add(str(file))
    return {name: sorted(found) for name, found in files.items() if len(found) > 1}


def test_no_two_headers_or_structs_share_a_name():
    portable = [source for source in SOURCES if source.parts[:2] != ("lib", "os")]
    assert shared((source.name, source) for source in SOURCES if source.suffix == ".h") == {}
    assert shared((tag, source) for source in portable
                  for tag in re.findall(r"\b(?:struct|enum) (\w+) \{", code(source))) == {}


@pytest.fixture(scope="module")
def symbols():
    """(file, name, whether it is defined there) for each global of the objects that are linked."""
    members = set(subprocess.check_output(["ar", "t", BUILD / "libpegfall.a"], text=True).split())
    objects = [path for source in SOURCES if source.suffix != ".h"
               for path in [BUILD / "src" / source.with_suffix(".o")]
               if path.name in members and path.exists()]
    listed = subprocess.check_output(["nm", "-A", "-g", "-P", *objects], text=True)
    return [(file, name, kind != "U") for file, name, kind in
            re.findall(r"^.*?/src/(\S+)\.o: ([a-z]\w*) ([A-Z])", listed, re.M)]


@pytest.mark.unsanitized
def test_no_function_is_defined_twice(symbols):
    """A static library would take the first without a word."""
    assert len(symbols) > 1000
    assert shared((name, file) for file, name, is_defined in symbols if is_defined) == {}


@pytest.mark.unsanitized
def test_no_files_call_each_other_in_a_circle(symbols):
    home = {name: file for file, name, is_defined in symbols if is_defined}
    calls = collections.defaultdict(set)
    for file, name, is_defined in symbols:
        if not is_defined and name in home:
            calls[file].add(home[name])
    graphlib.TopologicalSorter(calls).prepare()
