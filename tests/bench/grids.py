#!/usr/bin/env python3
"""usage: tests/bench/grids.py FXREEL

Times grid effects on a 1920x1080 image against the same image moving, and prints a line for each.
Figures are CPU time a frame, written as PNG, without the time to start. Exits 1 if the ripple of
radius 500 costs more than 1.3 times the moving image.
"""
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

Json = dict[str, object]

FRAMES = 30
RUNS = 3
RIPPLE_LIMIT = 1.3
CARD = Path(__file__).resolve().parents[2] / "scenes" / "art" / "card.json"
IMAGE: Json = {"type": "image", "file": "card.png", "size": "frame"}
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


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def milliseconds_a_frame(fxreel: str, folder: Path, layer: Json) -> float:
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"canvas": [1920, 1080], "duration": 1, "layers": [layer]}), encoding="utf-8")
    command = [fxreel, "render", str(scene), "-o", f"{folder}/frames/", "--quiet", "--frames"]
    cpu_seconds([*command, "1"])  # so that the driver has cached the shaders
    return (cpu_seconds([*command, f"0-{FRAMES + 1}"]) - cpu_seconds([*command, "0-1"])) / FRAMES * 1000


def main(fxreel: str) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([fxreel, "render", str(CARD), "--size", "1920x1080", "--time", "0", "--quiet",
                        "-o", str(folder / "card.png")], check=True)
        # In rounds, so that a slow spell of the machine falls on all alike.
        rounds = [{label: milliseconds_a_frame(fxreel, folder, layer) for label, layer in LAYERS.items()}
                  for _ in range(RUNS)]
    costs = {label: statistics.median(each[label] for each in rounds) for label in LAYERS}
    for label, cost in costs.items():
        print(f"grids: {label}: {cost:.1f} ms, {cost / costs[PLAIN]:.2f} times the moving image")
    return 1 if costs[RIPPLED] > RIPPLE_LIMIT * costs[PLAIN] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
