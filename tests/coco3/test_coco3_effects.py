"""The CoCo 3 shows effects by changing its palette."""

import pytest
from coco3_shows import line, show

from emulators import link, verify

EFFECTS = [{"fade": "in", "frames": 12}, {"cycle": "pegs", "every": 5}, {"flash": "beat"},
           {"colors": {"background": "#000055", "pegs": "#00aa00"}, "frame": 40},
           {"fade": "out", "frames": 10}]


@pytest.mark.emulator
@pytest.mark.parametrize("loop, tv", [(True, "ntsc"), (False, "composite")])
def test_every_palette_is_shown_on_its_frame_and_past_the_end(loop, tv):
    document = show([(0, line(100, -20, 0, 4, 56))], [(80 if loop else 0, 0)], loop, tv=tv,
                    sync={"frames": 16}, effects=EFFECTS, colors={"pegs": ["#aa0000", "#0055aa"]})
    document["script"]["length"] = 80
    verify(link(document), document, every_frame=True, frames=180)
