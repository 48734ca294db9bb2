#!/usr/bin/env python3
"""usage: tests/bench/goldens.py FXREEL

Times `fxreel test` on 60 scenes x 3 frames at 960x640, in one process. The scenes are the project's own
examples and presets, in turn, each with another seed: first all of them, and then those without a hose,
which have nothing to simulate on the way to a frame. Exits 1 if checking takes longer than its goal.
"""
import json
import shutil
import sys
from pathlib import Path

from timing import ROOT, Bench, run

SCENES = 60
FRAMES = 3
SIZE = "960x640"
GOAL_SECONDS = 10


def write_suite(folder: Path, with_hoses: bool) -> None:
    for name in ("scenes", "presets"):
        shutil.copytree(ROOT / name, folder / name)
    patterns = ("scenes/*.json", "scenes/grids/*.json", "presets/*.json")
    sources = [file for pattern in patterns for file in sorted(folder.glob(pattern))
               if '"shots"' not in (text := file.read_text(encoding="utf-8"))
               and (with_hoses or '"hose"' not in text)]
    (folder / "effects").mkdir()
    for index in range(SCENES):
        source = sources[index % len(sources)]
        layer = {"preset": f"../{source.relative_to(folder)}"}
        scene = {"seed": index, "background": "#0b1420", "layers": [layer]}
        (folder / "effects" / f"{index:02}.json").write_text(json.dumps(scene), encoding="utf-8")


def seconds_for(bench: Bench, verdict: str, *options: str) -> float:
    """Runs the suite, and makes sure that every frame came out as `verdict`."""
    command = ("test", "effects", "--golden", "goldens", "--size", SIZE, *options)
    seconds, frames = bench.seconds_for(verdict, *command)
    if frames != SCENES * FRAMES:
        sys.exit(f"expected {SCENES * FRAMES} frames {verdict}, found {frames}")
    return seconds


def main(bench: Bench) -> bool:
    slowest = 0.0
    for label, with_hoses in (("all examples", True), ("without hoses", False)):
        suite = Bench(bench.fxreel, bench.folder / label)
        write_suite(suite.folder, with_hoses)
        record = seconds_for(suite, "recorded", "--update")
        check = seconds_for(suite, "passed")
        print(f"goldens, {SCENES} scenes x {FRAMES} frames at {SIZE}, {label}: record {record:.1f} s, "
              f"check {check:.1f} s (under {GOAL_SECONDS})", flush=True)
        slowest = max(slowest, check)
    return slowest < GOAL_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
