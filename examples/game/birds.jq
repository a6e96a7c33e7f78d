# A group for each of the sling's 5 angles and 4 powers. The stone comes first, so BodyHits counts
# its birds. It starts pulled back from the fork, which is how Aim shows it.
#
# The birds of a round share a lane, so the later one must stay above the other.
def rounds: [
  [{x: 93, y: 112, vx: -14, vy: -78, delay: 1}, {x: 154, y: 44, vx: -70, vy: -57, delay: 50}],
  [{x: 92, y: 112, vx: -13, vy: -88, delay: 1}, {x: 6, y: 22, vx: 73, vy: -39, delay: 58}],
  [{x: 127, y: 112, vx: -20, vy: -85, delay: 1}, {x: 6, y: 36, vx: 35, vy: -59, delay: 23}]
];
def hundredths: . * 100 | round / 100;

.drops = [
  range(5) as $angle | range(4) as $power
  | ((25 + 9 * $angle) * 3.14159265 / 180) as $radians
  | (12 + 4 * $power) as $pull
  | (76 + 10 * $power) as $speed
  | ({x: (34 - $pull * ($radians | cos)), y: (78 + $pull * ($radians | sin)),
      vx: ($speed * ($radians | cos)), vy: (-$speed * ($radians | sin))} | map_values(hundredths)),
    (rounds[$round][] + {body: "bird"})
  | .group = "angle \($angle), power \($power)"
]
