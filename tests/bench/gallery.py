#!/usr/bin/env python3
"""usage: tests/bench/gallery.py FXREEL

Times `fxreel preview` on the built-in library: from nothing, and then again with nothing changed. Then
times `--watch` on `render` and `preview`, from saving a scene until its new still is there. Exits 1 if a
goal is missed.
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOAL_SECONDS = 1  # for each preset, for a whole rerun, and for a still under --watch
WATCHED_PRESET = "fire"
SAVES = 5


def preview(fxreel: Path, folder: Path) -> tuple[float, dict[str, int]]:
    environment = {name: value for name, value in os.environ.items() if name != "FXREEL_PRESETS"}
    start = time.perf_counter()
    finished = subprocess.run([str(fxreel), "preview", "-o", "gallery", "--json", "--quiet"],
                              cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, json.loads(finished.stdout)["counts"]


def slowest_save(fxreel: Path, folder: Path, words: str, still: str) -> float:
    scene = json.loads(subprocess.check_output([str(fxreel), "new", WATCHED_PRESET, "--seed", "0"]))

    def save(seed: int) -> None:
        (folder / ".new").write_text(json.dumps(scene | {"seed": seed}), encoding="utf-8")
        (folder / ".new").rename(folder / "scene.json")

    def stills() -> list[int]:
        return [file.stat().st_mtime_ns for file in folder.glob(still)]

    save(0)
    waits = []
    with subprocess.Popen([str(fxreel), *words.split(), "--watch"], cwd=folder, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watcher:
        for seed in range(1, SAVES + 1):
            if not any(line.startswith("watching") for line in watcher.stderr or []):
                sys.exit(f"{words} --watch ended")
            before = stills()
            start = time.perf_counter()
            save(seed)
            while stills() == before and watcher.poll() is None:
                time.sleep(0.005)
            waits.append(time.perf_counter() - start)
        watcher.terminate()
    return max(waits)


def main(fxreel: Path) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first, counts = preview(fxreel, folder)
        presets = counts["drawn"]
        megabytes = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
        rerun, counts = preview(fxreel, folder)
        if counts["unchanged"] != presets:
            sys.exit(f"expected {presets} presets unchanged, found {counts}")
        print(f"gallery, {presets} presets: {first:.1f} s and {megabytes:.0f} MB, "
              f"{first / presets:.2f} s a preset; unchanged rerun {rerun:.2f} s (each under {GOAL_SECONDS})",
              flush=True)
        rendered = slowest_save(fxreel, folder, "render scene.json -o still.png --time 2", "still.png")
        previewed = slowest_save(fxreel, folder, "preview scene.json -o one", "one/pictures/*.alpha.png")
    print(f"--watch on {WATCHED_PRESET}, slowest of {SAVES} saves: render {rendered:.2f} s, "
          f"preview {previewed:.2f} s (under {GOAL_SECONDS})")
    return 0 if max(first / presets, rerun, rendered, previewed) < GOAL_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
