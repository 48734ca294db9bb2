#!/usr/bin/env python3
"""usage: tests/bench/strips.py FXREEL

Times trails against plain sprites, and a mask against what it masks, at 1920x1080. Figures are CPU time a
frame, written as PNG, without the time to start; "net" also leaves out what an empty frame costs.
Exits 1 if 1,000 trails of 32 points cost more than twice what 32,000 sprites do, or if a small mask on a
costly layer saves less than half.
"""
import statistics

from timing import Bench, Json, run
from workloads import BACKDROP, full_hd

FRAMES = 60
RUNS = 3
TRAIL_LIMIT = 2
MASK_LIMIT = 0.5
SPRAY: Json = {"type": "hose", "position": [960, 200], "blend": "add", "warmup": 2.3, "life": 2,
               "speed": [300, 900], "dispersion": [90, 0], "gravity": [0, -500], "size": 8,
               "color": "#ff904040"}
TRAIL: Json = {"life": 32 / 120, "points": 32, "width": 8, "softness": 1}
TURBULENCE: Json = {"turbulence": {"strength": 3000, "size": 60}}
TURNING: Json = {**BACKDROP, "rotation": {"keys": [{"t": 0, "value": 1}, {"t": 2, "value": 9}]}}
WINDOW: Json = {"type": "circle", "name": "window", "radius": 100, "position": [960, 540]}

EMPTY = "empty"
SPRITES = "32,000 sprites"
TRAILS = "1,000 trails"
UNMASKED = "a turning image"
MASKED = "the same through a small mask"
SCENES: dict[str, list[Json]] = {
    EMPTY: [{**SPRAY, "rate": 1}],
    SPRITES: [{**SPRAY, "rate": 16_000}],
    TRAILS: [{**SPRAY, "rate": 500, "trail": TRAIL}],
    "32,000 turbulent sprites": [{**SPRAY, **TURBULENCE, "rate": 16_000}],
    "1,000 turbulent trails": [{**SPRAY, **TURBULENCE, "rate": 500, "trail": TRAIL}],
    UNMASKED: [TURNING],
    MASKED: [WINDOW, {**TURNING, "mask": "window"}],
}


def milliseconds_a_frame(bench: Bench, layers: list[Json]) -> float:
    command = ("render", full_hd(bench, layers), "--set", "duration=2", "-o", "frames/", "--frames")
    bench.once(*command, "1")  # so that the driver has cached the shaders
    two, more = (bench.once(*command, f"0-{last}").cpu_seconds for last in (1, FRAMES + 1))
    return (more - two) / FRAMES * 1000


def main(bench: Bench) -> bool:
    # In rounds, so that a slow spell of the machine falls on all alike.
    rounds = [{label: milliseconds_a_frame(bench, layers) for label, layers in SCENES.items()}
              for _ in range(RUNS)]
    costs = {label: statistics.median(each[label] for each in rounds) for label in SCENES}
    for label, cost in costs.items():
        print(f"strips: {label}: {cost:.1f} ms, net {cost - costs[EMPTY]:.1f}")
    print(f"strips: trails cost {costs[TRAILS] / costs[SPRITES]:.2f} times the sprites")
    return costs[TRAILS] <= TRAIL_LIMIT * costs[SPRITES] and costs[MASKED] <= MASK_LIMIT * costs[UNMASKED]


if __name__ == "__main__":
    run(main, __doc__)
