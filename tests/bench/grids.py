#!/usr/bin/env python3
"""usage: tests/bench/grids.py FXREEL

Times grid effects on a 1920x1080 image against the same image moving, and prints a line for each.
Figures are CPU time a frame, written as PNG, without the time to start. Exits 1 if the ripple of
radius 500 costs more than 1.3 times the moving image.
"""
import statistics

from timing import Bench, Json, run
from workloads import BACKDROP as IMAGE, full_hd

FRAMES = 30
RUNS = 3
RIPPLE_LIMIT = 1.3
MOVING: Json = {"position": {"keys": [{"t": 0, "value": [960.3, 540.3]}, {"t": 1, "value": [967, 545]}]}}
RIPPLE: Json = {"type": "ripple", "radius": 500, "amplitude": 60}
WIDE_RIPPLE: Json = {**RIPPLE, "radius": 1200}
FINE_RIPPLE: Json = {**WIDE_RIPPLE, "grid": [128, 72]}

PLAIN = "moving image"
RIPPLED = "ripple of radius 500"
LAYERS: dict[str, Json] = {
    PLAIN: {**IMAGE, **MOVING},
    RIPPLED: {**IMAGE, "effects": [RIPPLE]},
    "ripple over the whole frame": {**IMAGE, "effects": [WIDE_RIPPLE]},
    "the same on 128x72 cells": {**IMAGE, "effects": [FINE_RIPPLE]},
    "ripple over a whole group": {"type": "group", "children": [IMAGE], "effects": [WIDE_RIPPLE]},
    "page turn on 96x54 cells": {**IMAGE, "effects": [{"type": "page_turn", "grid": [96, 54]}]},
}


def milliseconds_a_frame(bench: Bench, layer: Json) -> float:
    command = ("render", full_hd(bench, [layer]), "--set", "duration=1", "-o", "frames/", "--frames")
    bench.once(*command, "1")  # so that the driver has cached the shaders
    two, more = (bench.once(*command, f"0-{last}").cpu_seconds for last in (1, FRAMES + 1))
    return (more - two) / FRAMES * 1000


def main(bench: Bench) -> bool:
    # In rounds, so that a slow spell of the machine falls on all alike.
    rounds = [{label: milliseconds_a_frame(bench, layer) for label, layer in LAYERS.items()}
              for _ in range(RUNS)]
    costs = {label: statistics.median(each[label] for each in rounds) for label in LAYERS}
    for label, cost in costs.items():
        print(f"grids: {label}: {cost:.1f} ms, {cost / costs[PLAIN]:.2f} times the moving image")
    return costs[RIPPLED] <= RIPPLE_LIMIT * costs[PLAIN]


if __name__ == "__main__":
    run(main, __doc__)
