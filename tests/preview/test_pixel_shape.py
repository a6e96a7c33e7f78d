"""A GIF has the shape of the television's picture."""

import io

import pytest
from PIL import Image

from support import peg_map, run


@pytest.mark.parametrize("keys, flags, size", [
    ({"tv": "pal"}, (), (480, 336)),  # 0.962 is near enough to rows of three
    ({"tv": "ntsc"}, (), (480, 336)),  # 96 rows of 3 * 1.167
    ({"tv": "ntsc"}, ("--scale", 3), (480, 384)),
    ({"target": "coco3"}, (), (320, 233)),
])
def test_the_size_of_a_gif(keys, flags, size):
    scene = {**keys, "pegs": peg_map(), "drops": [{"x": 31, "spin": 40}], "show_seconds": 0}
    gif = Image.open(io.BytesIO(run("preview", "--frames", 3, *flags, stdin=scene).stdout))
    assert gif.size == size
