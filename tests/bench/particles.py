#!/usr/bin/env python3
"""usage: tests/bench/particles.py FXREEL

Times the particle simulation through `fxreel inspect`, which uses one core, and prints a line a figure.
"""
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Layer = dict[str, object]

PARTICLES = 100_000
STEP_RATE = 120
REPEATS = 3


def ring(segments: int, **keys: object) -> Layer:
    """Always the same 100-sided outline, with each side cut into equal pieces."""
    angles = [2 * math.pi * i / 100 for i in range(101)]
    corners = [complex(150 * math.cos(angle), 150 * math.sin(angle)) for angle in angles]
    pieces = segments // 100
    points = [a + (b - a) * k / pieces for a, b in zip(corners, corners[1:]) for k in range(pieces)]
    return {"type": "surface", "closed": True, "path": [[point.real, point.imag] for point in points], **keys}


def stream(**keys: object) -> Layer:
    """As many are born and die in each step, once it has run for a life."""
    return {"type": "hose", "rate": PARTICLES / 2, "life": 2, "speed": [100, 300], "dispersion": 360,
            "gravity": [0, -200], **keys}


def burst(**keys: object) -> Layer:
    return stream(rate=0, life=100, bursts=[{"count": PARTICLES}], collide=True, **keys)


class Timer:
    def __init__(self, fxreel: str, folder: Path) -> None:
        self.fxreel = fxreel
        self.scene = folder / "scene.json"

    def seconds_until(self, moment: float) -> float:
        command = [self.fxreel, "inspect", str(self.scene), "--time", str(moment)]
        times = []
        for _ in range(REPEATS):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append(time.perf_counter() - start)
        return min(times)

    def millions_a_second(self, layers: list[Layer], first: float, last: float) -> float:
        """From the difference between two runs, which leaves out loading and printing."""
        self.scene.write_text(json.dumps({"step_rate": STEP_RATE, "layers": layers}), encoding="utf-8")
        elapsed = self.seconds_until(last) - self.seconds_until(first)
        return PARTICLES * (last - first) * STEP_RATE / elapsed / 1e6


def report(name: str, figure: float, unit: str, target: str = "") -> None:
    print(f"{name:<56}{figure:7.1f} {unit}" + (f" ({target})" if target else ""), flush=True)


def main(fxreel: str) -> None:
    unit = "M particle steps/s"
    with tempfile.TemporaryDirectory() as folder:
        rate = Timer(fxreel, Path(folder)).millions_a_second
        report("hose, no collision", rate([stream(drag=0.5)], 2, 6), unit, "at least 50")
        few, many = (rate([stream(collide=True), ring(n, restitution=0.8)], 2, 4) for n in (100, 10_000))
        report("hose, bouncing in 100 segments", few, unit, "at least 10")
        report("hose, bouncing in 10,000 segments", many, unit)
        report("hose, cost of 10,000 segments against 100", few / many, "times", "at most 3")
        few, many = (rate([burst(speed=10_000), ring(n, restitution=1)], 0, 0.5) for n in (100, 10_000))
        report("hose, at 10,000 pt/s in 100 segments", few, unit)
        report("hose, at 10,000 pt/s, cost of 10,000 against 100", few / many, "times", "at most 3")
        floor: Layer = {"type": "surface", "response": "slide", "path": [[-9000, -1], [9000, -1]]}
        report("hose, all sliding on a floor", rate([burst(speed=20), floor], 0.5, 1), unit)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
