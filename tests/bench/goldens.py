#!/usr/bin/env python3
"""usage: tests/bench/goldens.py FXREEL

Times `fxreel test` on 60 scenes x 3 frames at 960x640, in one process. The scenes are the project's own
examples and presets, in turn, each with another seed. Prints one line a figure, and exits 1 if checking
takes longer than its goal.
"""
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCENES = 60
FRAMES = 3
SIZE = "960x640"
GOAL_SECONDS = 10
REPEATS = 3


def write_suite(folder: Path) -> None:
    for name in ("scenes", "presets"):
        shutil.copytree(ROOT / name, folder / name)
    sources = [*sorted(folder.glob("scenes/*.json")), *sorted(folder.glob("presets/*.json"))]
    (folder / "effects").mkdir()
    for index in range(SCENES):
        source = sources[index % len(sources)]
        layer = {"preset": f"../{source.relative_to(folder)}"}
        scene = {"seed": index, "background": "#0b1420", "layers": [layer]}
        (folder / "effects" / f"{index:02}.json").write_text(json.dumps(scene), encoding="utf-8")


def seconds_for(fxreel: Path, folder: Path, verdict: str, *options: str) -> float:
    """Runs the suite, and makes sure that every frame came out as `verdict`."""
    command = [str(fxreel), "test", "effects", "--golden", "goldens", "--size", SIZE, "--json", "--quiet"]
    start = time.perf_counter()
    finished = subprocess.run([*command, *options], cwd=folder, stdout=subprocess.PIPE, check=False)
    elapsed = time.perf_counter() - start
    counts = json.loads(finished.stdout)["counts"]
    if counts[verdict] != SCENES * FRAMES:
        sys.exit(f"expected {SCENES * FRAMES} frames {verdict}, found {counts}")
    return elapsed


def main(fxreel: Path) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_suite(folder)
        record = seconds_for(fxreel, folder, "recorded", "--update")
        check = statistics.median(seconds_for(fxreel, folder, "passed") for _ in range(REPEATS))
        fail = seconds_for(fxreel, folder, "failed", "--set", "*.opacity=0.9", "--report", "report")
    suite = f"{SCENES} scenes x {FRAMES} frames at {SIZE}"
    print(f"goldens, record {suite}: {record:.2f} s")
    print(f"goldens, check {suite}: {check:.2f} s (median of {REPEATS}; the goal is under {GOAL_SECONDS} s)")
    print(f"goldens, fail and report {suite}: {fail:.2f} s")
    return 0 if check < GOAL_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
