"""examples/game, with both games played through MAME's joystick."""

import json
import re
import subprocess
from types import SimpleNamespace

import pytest

from emulators import trace
from support import BIN, EXAMPLES

pytestmark = [pytest.mark.emulator, pytest.mark.unsanitized]
DIGITS = {"75557": 0, "26227": 1, "61247": 2, "61216": 3, "55711": 4, "74616": 5, "34757": 6,
          "71222": 7, "75757": 8, "75716": 9}

# `play` runs as a coroutine, a step each frame. The run ends when it does.
PLAYER = """
local contacts = {}
for _, port in pairs(machine.ioport.ports) do
  for name, field in pairs(port.fields) do contacts[name] = field end
end
local function peek(address) return space:read_u8(address) end
local function wait(frames) for _ = 1, frames do coroutine.yield() end end
local function await(holds) while not holds() do wait(1) end end
local function press(name, times)
  for _ = 1, times or 1 do
    contacts[name]:set_value(1) wait(3)
    contacts[name]:set_value(0) wait(3)
  end
end
local function steer(less, more, steps) press(steps < 0 and less or more, math.abs(steps)) end
local play = coroutine.wrap(function()
  wait(5)
  %s
  wait(2)
  tap_writes(0x0E, 0x0E, function(_, data) note("pf1", data) end)
  wait(1)
  out:write("end\\n")
  finish()
end)
local last_top
on_frame = function()
  if last_top and top - last_top ~= 312 then note("lines", top - last_top) end
  last_top = top
  %s
  play()
end
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    out = tmp_path_factory.mktemp("game")
    subprocess.run(["make", "-C", EXAMPLES / "game", f"OUT={out}", f"PEGFALL={BIN / 'pegfall'}"],
                   check=True, capture_output=True, env={"PATH": "/usr/bin:/bin"})
    symbols = re.findall(r"^(\w+) +([0-9a-f]{4})", (out / "game.sym").read_text(), re.M)
    return SimpleNamespace(
        rom=out / "game.bin", at=SimpleNamespace(**{name: int(at, 16) for name, at in symbols}),
        falls=lambda name: json.loads((out / f"{name}.json").read_text())["falls"])


def play(game, moves, watch=""):
    """Returns the notes, and the score and the turns that the last frame shows."""
    notes = trace(game.rom, "pal", 3000, [], PLAYER % (moves, watch)).notes
    assert not [note for note in notes if note[3] == "lines"]
    shown = [note[4] for note in notes if note[3] == "pf1"][-21:-1]  # the last write blanks it
    tens, ones, turns = (DIGITS["".join(str(row >> shift & 7) for row in shown[first::4])]
                         for first, shift in ((0, 4), (0, 0), (1, 0)))
    return notes, 10 * tens + ones, turns


def test_plinko_pays_by_the_distance_of_each_ball_from_the_gold_bin(game):
    at, places = game.at, [7, 0, 2, 5, 9, 14, 12, 10, 8]
    moves = "".join(f"""
        steer("P1 Left", "P1 Right", {place - before})
        await(function() return peek({at.plinkoReady}) ~= 0 end)
        press("P1 Button 1")
        if peek({at.plinkoReady}) == 0 and peek({at.turns}) > 0 then press("P1 Button 1") end"""
                    for before, place in zip([7] + places, places))
    notes, score, turns = play(
        game, moves + f" await(function() return peek({at.unscored}) == 0 end)", f"""
        if peek({at.plinkoDone}) ~= 0 then note("landed", peek({at.plinkoDone}) - 1, gold) end
        gold = peek({at.markerX}) // 32""")

    landed = [note[4:] for note in notes if note[3] == "landed"]
    assert [shot // 3 for shot, _ in landed] == places
    falls = game.falls("plinko")
    distances = [abs(int(falls[shot]["path"][-1][0]) // 32 - gold) for shot, gold in landed]
    assert (score, turns) == (sum({0: 9, 1: 3}.get(each, 1) for each in distances), 0)
    assert len({gold for _, gold in landed}) > 1


def test_two_birds_pays_for_each_bird_and_goes_on_after_both(game):
    at = game.at
    birds = [[len({hit[2] for hit in stone["hits"] if len(hit) > 2})
              for stone in game.falls(f"birds{number}")[::3]] for number in range(3)]
    tries = [(0, 1), (0, 2), (1, 2), (2, 2)]  # the round, and how many birds to hit
    shots = [birds[number].index(count) for number, count in tries]
    moves = "".join(f"""
        steer("P1 Down", "P1 Up", {shot // 4 - before // 4})
        steer("P1 Left", "P1 Right", {shot % 4 - before % 4})
        press("P1 Button 1")
        await(function() return peek({at.unscored}) == peek({at.turns}) end)
        wait(2)""" for before, shot in zip([0] + shots, shots))
    _, score, turns = play(game, 'press("Select Game")' + moves)

    assert (score, turns) == (1 + 9 + 9 + 9, 5)
