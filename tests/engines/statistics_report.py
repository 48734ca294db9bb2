"""Compares an engine's particles with fxreel's: their count, and the mean and spread of each quantity."""
import json
import math
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

TOLERANCE = 0.05


class Particle(NamedTuple):
    """In points with y up. `size` is the longer side, and the colour runs from 0 to 1."""

    x: float
    y: float
    size: float
    red: float
    green: float
    blue: float
    alpha: float


Sample = Sequence[Particle]  # those alive at one time, under one seed

# A difference is never measured against less than this, since a share of nearly nothing means nothing.
FLOORS = Particle(x=2, y=2, size=1, red=0.1, green=0.1, blue=0.1, alpha=0.1)


class Figure(NamedTuple):
    name: str
    engine: float
    fxreel: float
    scale: float  # what the difference is a share of

    @property
    def error(self) -> float:
        return abs(self.fxreel - self.engine) / self.scale

    def __str__(self) -> str:
        return f"{self.name}: {self.engine:.4g} in the engine, {self.fxreel:.4g} here ({self.error:.1%})"


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, math.sqrt(sum((value - mean) ** 2 for value in values) / len(values))


def compare(engine: Sequence[Sample], fxreel: Sequence[Sample]) -> list[Figure]:
    """Each side has a sample for each of its seeds. A mean is measured against its size or its spread."""
    theirs = [particle for sample in engine for particle in sample]
    ours = [particle for sample in fxreel for particle in sample]
    count = len(theirs) / len(engine)
    figures = [Figure("count", count, len(ours) / len(fxreel), max(count, 1))]
    if not theirs or not ours:
        return figures
    for name, floor, their_values, our_values in zip(Particle._fields, FLOORS, zip(*theirs), zip(*ours)):
        mean, spread = mean_and_spread(their_values)
        our_mean, our_spread = mean_and_spread(our_values)
        figures.append(Figure(f"mean {name}", mean, our_mean, max(abs(mean), spread, floor)))
        figures.append(Figure(f"spread of {name}", spread, our_spread, max(spread, floor)))
    return figures


def report(case: str, figures_by_time: Mapping[float, Sequence[Figure]]) -> bool:
    """Prints the case's worst figure and all that miss the tolerance. Returns whether none does."""
    ranked = sorted(((figure, time) for time, figures in figures_by_time.items() for figure in figures),
                    key=lambda entry: -entry[0].error)
    misses = [entry for entry in ranked if entry[0].error > TOLERANCE]
    print(f"{'DIFFERS' if misses else 'agrees '} {case}: {len(misses)} of {len(ranked)} figures miss")
    for figure, time in misses or ranked[:1]:
        print(f"    at {time:.3f} s, {figure}", flush=True)
    return not misses


def fxreel_samples(program: Path, effect: Path, seeds: int, time: float,
                   scene: Path, run_number: int = 0) -> dict[str, list[Sample]]:
    """For each emitter, a sample for each seed. A lone emitter has the name "".

    Writes `scene`, with a copy of the effect for each seed, since a layer's name keys its randomness.
    """
    layers = [{"preset": str(effect.resolve()), "name": f"seed{seed}"} for seed in range(seeds)]
    scene.write_text(json.dumps({"step_rate": 60, "duration": time + 1, "seed": run_number,
                                 "layers": layers}))
    run = subprocess.run([program, "inspect", scene, "--particles", "--time", repr(time)],
                         capture_output=True, text=True)
    if run.returncode != 0:
        raise RuntimeError(run.stderr)
    samples: dict[str, list[Sample]] = {}
    for name, layer in json.loads(run.stdout)["layers"].items():
        samples.setdefault(name.partition("/")[2], []).append(
            [Particle._make([*particle["position"][:2], particle["size"], *particle["color"]])
             for particle in layer["particles"]])
    return samples
