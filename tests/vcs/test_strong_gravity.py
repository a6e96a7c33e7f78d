"""Strong gravity stores y in a coarser unit, which every kernel's launch must allow for."""

import pytest

from emulators import link, verify
from support import peg_map, stage, through

KERNELS = {"small": {}, "full": {"bodies": [{"shading": True, "angles": 8}]},
           "lanes": {"lanes": 2}}


@pytest.mark.emulator
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("gravity, rom", [(600, "4k"), (2000, "8k")])
def test_bodies_start_where_the_document_has_them(kernel, gravity, rom):
    document = through("shuffle", {
        "engine": "fixed", "pegs": peg_map(), "gravity": gravity, "rom": rom, "sound": True,
        "search": {"count": 2, "group": 1}, **KERNELS[kernel]})
    verify(link(document), document, emulator="mame", frames=60)


@pytest.mark.unsanitized
def test_search_works_harder_while_strong_gravity_makes_its_falls_large():
    """Without that, it takes 0.47 bytes a frame or more."""
    document = through("shuffle", {"pegs": peg_map("dense"), "gravity": 600})
    assert stage("preview", document, "--stats", "--json")["bytes_per_frame"] <= 0.40
