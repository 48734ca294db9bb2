#!/usr/bin/env python3
"""usage: tests/bench/grids.py FXREEL

Times grid effects on a 1920x1080 image against the same image moving, and prints a line for each.
Figures are CPU time a frame, written as PNG, without the time to start. Exits 1 if a rippled image
costs more than 1.3 times a moving one.
"""
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

Json = dict[str, object]

FRAMES = 20
RUNS = 3
RIPPLE_LIMIT = 1.3
CARD = Path(__file__).resolve().parents[2] / "scenes" / "art" / "card.json"
IMAGE: Json = {"type": "image", "file": "card.png", "size": "frame"}
MOVING: Json = {"position": {"keys": [{"t": 0, "value": [960.3, 540.3]}, {"t": 1, "value": [967, 545]}]}}
RIPPLE: Json = {"type": "ripple", "radius": 500, "amplitude": 60}
WIDE_RIPPLE: Json = {**RIPPLE, "radius": 1200}

HELD_TO_THE_LIMIT: dict[str, Json] = {
    "ripple of radius 500": {**IMAGE, "effects": [RIPPLE]},
    "ripple over the whole frame": {**IMAGE, "effects": [WIDE_RIPPLE]},
}
OTHERS: dict[str, Json] = {
    "ripple over the whole frame, 128x72 cells": {**IMAGE, "effects": [{**WIDE_RIPPLE, "grid": [128, 72]}]},
    "ripple over a whole group": {"type": "group", "children": [IMAGE], "effects": [WIDE_RIPPLE]},
    "page turn": {**IMAGE, "effects": [{"type": "page_turn", "grid": [96, 54]}]},
}


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def milliseconds_a_frame(fxreel: str, folder: Path, layer: Json) -> float:
    scene = folder / "scene.json"
    scene.write_text(json.dumps({"canvas": [1920, 1080], "duration": 1, "layers": [layer]}), encoding="utf-8")

    def least_for(last_frame: int) -> float:
        command = [fxreel, "render", str(scene), "-o", f"{folder}/frames/", "--frames", f"0-{last_frame}"]
        return min(cpu_seconds([*command, "--quiet"]) for _ in range(RUNS))

    return (least_for(FRAMES + 1) - least_for(1)) / FRAMES * 1000


def main(fxreel: str) -> int:
    too_slow = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([fxreel, "render", str(CARD), "--size", "1920x1080", "--time", "0", "--quiet",
                        "-o", str(folder / "card.png")], check=True)
        plain = milliseconds_a_frame(fxreel, folder, {**IMAGE, **MOVING})
        print(f"grids: moving image: {plain:.1f} ms")
        for label, layer in {**HELD_TO_THE_LIMIT, **OTHERS}.items():
            cost = milliseconds_a_frame(fxreel, folder, layer)
            over = label in HELD_TO_THE_LIMIT and cost > RIPPLE_LIMIT * plain
            too_slow |= over
            verdict = f", over the limit of {RIPPLE_LIMIT}" if over else ""
            print(f"grids: {label}: {cost:.1f} ms, {cost / plain:.2f} times that{verdict}", flush=True)
    return 1 if too_slow else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
