#!/usr/bin/env python3
"""usage: tests/bench/frames.py FXREEL

Times whole renders, start-up included, and prints a line a figure.
"""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Layer = dict[str, object]

ROOT = Path(__file__).resolve().parents[2]
FRAMES = 120
RUNS = 3
X264 = ["--codec-option", "preset=veryfast", "--codec-option", "crf=18"]
BACKDROP: Layer = {"type": "gradient", "colors": ["#01060c", "#2880c0"]}
MOTES: Layer = {"type": "points", "size": 8}
LIT: list[Layer] = [BACKDROP, MOTES, {"type": "darkness", "opacity": 0.85},
                    *({"type": "light", "radius": 300, "position": [213 * i, 540]} for i in range(1, 9))]
OFF_SCREEN: list[Layer] = [{"type": "light", "radius": 300, "position": [3000 + i, 0]} for i in range(10_000)]


class Timer:
    def __init__(self, fxreel: str, folder: Path) -> None:
        self.fxreel = fxreel
        self.folder = folder

    def scene_of(self, layers: list[Layer]) -> Path:
        scene = self.folder / "scene.json"
        scene.write_text(json.dumps({"canvas": [1920, 1080], "layers": layers}), encoding="utf-8")
        return scene

    def seconds(self, scene: Path, output: str, *options: str) -> float:
        command = [self.fxreel, "render", str(scene), "--quiet", "-o", f"{self.folder}/{output}", *options]
        times = []
        for _ in range(RUNS):
            start = time.perf_counter()
            subprocess.run(command, check=True)
            times.append(time.perf_counter() - start)
        return min(times)

    def ms_a_frame(self, scene: Path, output: str, *options: str) -> float:
        return self.seconds(scene, output, "--frames", f"0-{FRAMES - 1}", *options) / FRAMES * 1000

    def ms_after_start(self, scene: Path) -> float:
        start = self.seconds(scene, "frames/", "--frames", "0") / FRAMES * 1000
        return (self.ms_a_frame(scene, "frames/") - start) * FRAMES / (FRAMES - 1)


def main(fxreel: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        timer = Timer(fxreel, Path(name))
        print(f"frames: a 480x320 still: {timer.seconds(ROOT / 'scenes/ambient.json', 'still.png'):.2f} s")
        ambient = timer.scene_of([BACKDROP, MOTES])
        print(f"frames: gradient and 100 points, PNG: {timer.ms_a_frame(ambient, 'frames/'):.1f} ms")
        print(f"frames: gradient and 100 points, MP4: {timer.ms_a_frame(ambient, 'clip.mp4', *X264):.1f} ms")
        few = timer.ms_after_start(timer.scene_of(LIT))
        many = timer.ms_after_start(timer.scene_of(LIT + OFF_SCREEN))
        print(f"lights: 8 in darkness, PNG, without start-up: {few:.1f} ms")
        print(f"lights: with 10,000 more off screen: {many:.1f} ms, {many / few - 1:+.0%} (under 10%)")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
