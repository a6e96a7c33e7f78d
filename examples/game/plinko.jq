# Three shots for each of the ball's 15 places, three places to a bin. Their exits set the odds:
# one falls into the bin below, and one into the bin on each side, if there is one.
def bin_width: 32;

.drops = [
  range(15) as $place | (-1, 0, 1) as $side
  | ([0, ($place / 3 | floor) + $side, 4] | sort[1]) as $bin
  | {x: (10 + 10 * $place + 2 * $side), y: 6, vx: (10 * $side),
     exit: [$bin * bin_width + 2, ($bin + 1) * bin_width - 2]}
]
