#!/usr/bin/env python3
"""usage: tests/bench/frames.py FXREEL

Times whole renders, start-up included, and prints a line a figure. Exits 1 if a small still is slow.
"""
from timing import ROOT, Bench, Json, run
from workloads import BACKDROP, DARKNESS, LIGHTS, WORKLOADS, X264, full_hd

STILL_SECONDS = 0.25
CASES = [("ambient", "PNG", 120), ("ambient", "MP4", 300), ("trailer", "PNG", 60), ("trailer", "MP4", 120),
         ("storm", "MP4", 40)]
OFF_SCREEN: list[Json] = [{"type": "light", "radius": 300, "position": [3000 + i, 0]} for i in range(10_000)]


def cpu_ms_after_start(bench: Bench, layers: list[Json]) -> float:
    frames = 120
    scene = full_hd(bench, layers)
    one, more = (bench.best("render", scene, "-o", "frames/", "--frames", f"0-{last}")
                 for last in (0, frames))
    return (more.cpu_seconds - one.cpu_seconds) / frames * 1000


def main(bench: Bench) -> bool:
    still = bench.best("render", ROOT / "scenes/ambient.json", "-o", "still.png", runs=5).seconds
    print(f"frames: a 480x320 still: {still:.2f} s (under {STILL_SECONDS})")
    for name, kind, frames in CASES:
        output = ("frames/",) if kind == "PNG" else ("clip.mp4", *X264)
        scene = full_hd(bench, WORKLOADS[name])
        cost = bench.best("render", scene, "--frames", f"0-{frames - 1}", "-o", *output, runs=2)
        print(f"frames: {name}, {kind}: {cost.seconds / frames * 1000:.1f} ms", flush=True)
    lit = [BACKDROP, DARKNESS, *LIGHTS]
    few, many = cpu_ms_after_start(bench, lit), cpu_ms_after_start(bench, lit + OFF_SCREEN)
    print(f"lights: 8 in darkness, PNG: {few:.1f} ms of CPU; 10,000 more off screen: {many - few:+.1f} ms")
    return still < STILL_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
