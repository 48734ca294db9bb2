#!/usr/bin/env python3
"""usage: tests/bench/gallery.py FXREEL

Times `fxreel preview` on the built-in library: from nothing, and then again with nothing changed. Then
times `--watch` on `render` and `preview`, from saving a scene until its new still is there. Exits 1 if a
goal is missed.
"""
import json
import subprocess
import sys
import time

from timing import Bench, run

GOAL_SECONDS = 1  # for each preset, for a whole rerun, and for a still under --watch
WATCHED_PRESET = "fire"
SAVES = 5


def slowest_save(bench: Bench, words: str, still: str) -> float:
    folder = bench.folder
    scene = json.loads(bench.once("new", WATCHED_PRESET, "--seed", 0).printed)

    def save(seed: int) -> None:
        (folder / ".new").write_text(json.dumps(scene | {"seed": seed}), encoding="utf-8")
        (folder / ".new").rename(folder / "scene.json")

    def stills() -> list[int]:
        return [file.stat().st_mtime_ns for file in folder.glob(still)]

    save(0)
    waits = []
    with subprocess.Popen([bench.fxreel, *words.split(), "--watch"], cwd=folder, text=True,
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


def main(bench: Bench) -> bool:
    first, presets = bench.seconds_for("drawn", "preview", "-o", "gallery")
    megabytes = sum(file.stat().st_size for file in bench.folder.rglob("*") if file.is_file()) / 1e6
    rerun, unchanged = bench.seconds_for("unchanged", "preview", "-o", "gallery")
    if unchanged != presets:
        sys.exit(f"expected {presets} presets unchanged, found {unchanged}")
    print(f"gallery, {presets} presets: {first:.1f} s and {megabytes:.0f} MB, "
          f"{first / presets:.2f} s a preset; unchanged rerun {rerun:.2f} s (each under {GOAL_SECONDS})",
          flush=True)
    rendered = slowest_save(bench, "render scene.json -o still.png --time 2", "still.png")
    previewed = slowest_save(bench, "preview scene.json -o one", "one/pictures/*.alpha.png")
    print(f"--watch on {WATCHED_PRESET}, slowest of {SAVES} saves: render {rendered:.2f} s, "
          f"preview {previewed:.2f} s (under {GOAL_SECONDS})")
    return max(first / presets, rerun, rendered, previewed) < GOAL_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
