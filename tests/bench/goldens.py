#!/usr/bin/env python3
"""usage: tests/bench/goldens.py FXREEL

Times `fxreel test` on 60 scenes x 3 frames at 960x640, in one process. The scenes are the project's own
examples and presets, in turn, each with another seed: first all of them, and then those without a hose,
which have nothing to simulate on the way to a frame. Exits 1 if checking takes longer than its goal.
"""
import json
import shutil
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
    slowest = 0.0
    for label, with_hoses in (("all examples", True), ("without hoses", False)):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_suite(folder, with_hoses)
            record = seconds_for(fxreel, folder, "recorded", "--update")
            check = seconds_for(fxreel, folder, "passed")
        print(f"goldens, {SCENES} scenes x {FRAMES} frames at {SIZE}, {label}: record {record:.1f} s, "
              f"check {check:.1f} s (under {GOAL_SECONDS})", flush=True)
        slowest = max(slowest, check)
    return 0 if slowest < GOAL_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
