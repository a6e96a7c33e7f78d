"""Which folder may use which, and that only programs print or exit."""

import re

import pytest

from support import ROOT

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

# The front command is all program, and these are the parts of lib that programs share.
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


def test_libraries_neither_print_nor_exit():
    printing = re.compile(r"\b(?:printf|puts|putchar|perror|exit)\(|\b(?:stdout|stderr)\b")
    for source in (source for source in SOURCES if not is_program(source)):
        assert not PRINTERS & set(includes(source)), source
        assert not printing.findall(re.sub(r'"(?:\\.|[^"\n])*"', "", code(source))), source


def test_only_tables_name_a_target():
    for source in SOURCES:
        assert not re.findall(r"(?:[=!]=|case) TARGET_(?:VCS|COCO3)\b", code(source)), source
