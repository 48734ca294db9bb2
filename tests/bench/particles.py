#!/usr/bin/env python3
"""usage: tests/bench/particles.py FXREEL

Times the particle simulation through `fxreel inspect`, which uses one core, and prints a line a figure.
Exits 1 if a figure is out of bounds.
"""
import math
from functools import partial

from timing import Bench, Json, run

PARTICLES = 100_000
STEP_RATE = 120
UNIT = "M particle steps/s"
LEAST_FREE = 50
LEAST_BOUNCING = 10
MOST_GROWTH = 3  # for a hundred times the segments


def ring(segments: int, **keys: object) -> Json:
    """Always the same 100-sided outline, with each side cut into equal pieces."""
    angles = [2 * math.pi * i / 100 for i in range(101)]
    corners = [complex(150 * math.cos(angle), 150 * math.sin(angle)) for angle in angles]
    pieces = segments // 100
    points = [a + (b - a) * k / pieces for a, b in zip(corners, corners[1:]) for k in range(pieces)]
    return {"type": "surface", "closed": True, "path": [[point.real, point.imag] for point in points], **keys}


def stream(**keys: object) -> Json:
    """As many are born and die in each step, once it has run for a life."""
    return {"type": "hose", "rate": PARTICLES / 2, "life": 2, "speed": [100, 300], "dispersion": 360,
            "gravity": [0, -200], **keys}


def burst(**keys: object) -> Json:
    return stream(rate=0, life=100, bursts=[{"count": PARTICLES}], collide=True, **keys)


def millions_a_second(bench: Bench, layers: list[Json], first: float, last: float) -> float:
    """From the difference between two runs, which leaves out loading and printing."""
    scene = bench.scene(layers, step_rate=STEP_RATE)
    short, long = (bench.best("inspect", scene, "--time", moment).seconds for moment in (first, last))
    return PARTICLES * (last - first) * STEP_RATE / (long - short) / 1e6


def report(name: str, figure: float, unit: str, target: str = "") -> None:
    print(f"{name:<56}{figure:7.1f} {unit}" + (f" ({target})" if target else ""), flush=True)


def main(bench: Bench) -> bool:
    rate = partial(millions_a_second, bench)
    free = rate([stream(drag=0.5)], 2, 6)
    report("hose, no collision", free, UNIT, f"at least {LEAST_FREE}")
    few, many = (rate([stream(collide=True), ring(n, restitution=0.8)], 2, 4) for n in (100, 10_000))
    report("hose, bouncing in 100 segments", few, UNIT, f"at least {LEAST_BOUNCING}")
    report("hose, bouncing in 10,000 segments", many, UNIT)
    report("hose, cost of 10,000 segments against 100", few / many, "times", f"at most {MOST_GROWTH}")
    fast_few, fast_many = (rate([burst(speed=10_000), ring(n, restitution=1)], 0, 0.5) for n in (100, 10_000))
    report("hose, at 10,000 pt/s in 100 segments", fast_few, UNIT)
    report("hose, at 10,000 pt/s, cost of 10,000 against 100", fast_few / fast_many, "times",
           f"at most {MOST_GROWTH}")
    floor: Json = {"type": "surface", "response": "slide", "path": [[-9000, -1], [9000, -1]]}
    report("hose, all sliding on a floor", rate([burst(speed=20), floor], 0.5, 1), UNIT)
    growth = max(few / many, fast_few / fast_many)
    return free >= LEAST_FREE and few >= LEAST_BOUNCING and growth <= MOST_GROWTH


if __name__ == "__main__":
    run(main, __doc__)
