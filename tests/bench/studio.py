#!/usr/bin/env python3
"""usage: tests/bench/studio.py FXREEL

Times the studio's server at 960x540, from the page's request to the last byte of the picture: a slider's
moves in some presets, at the middle of each, and seeks to new frames of the showcase once it has played.
Exits 1 if a goal is missed.
"""
import json
import random
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, Iterator
from urllib.request import ProxyHandler, build_opener

from timing import ROOT, Bench, run

GOAL_SLIDER_MS = 100
GOAL_SEEK_MS = 300
PRESETS = ("fire", "snow", "sparks", "fountain", "explosion", "glow_impact", "glow_portal", "toon_explosion")


class Studio:
    def __init__(self, address: str, process: int) -> None:
        self.address, self.process = address, process

    def ask(self, name: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(self.address + name, data) as reply:
            return bytes(reply.read())

    def scene(self) -> Any:
        return json.loads(self.ask("state"))["scene"]

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


@contextmanager
def studio_of(bench: Bench, scene: str) -> Iterator[Studio]:
    with subprocess.Popen([bench.fxreel, "studio", scene, "--size", "960x540", "--no-open", "--quiet"],
                          cwd=bench.folder, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as server:
        try:
            yield Studio(server.stdout.readline().strip() if server.stdout else "", server.pid)
        finally:
            server.terminate()


def slider_ms(bench: Bench, preset: str) -> float:
    """Of a key that changes the simulation, so that nothing from before the move is of use."""
    with studio_of(bench, preset) as studio:
        document, frame = studio.scene()["document"], studio.scene()["outline"]["frames"] // 2
        waits = []
        for seed in range(100, 109):
            start = time.perf_counter()
            studio.ask("change", {"from": document, "to": (document := document | {"seed": seed})})
            studio.ask(f"frame?frame={frame}")
            waits.append(1000 * (time.perf_counter() - start))
        return median(waits)


def main(bench: Bench) -> bool:
    sliders = {preset: slider_ms(bench, preset) for preset in PRESETS}
    print(f"a slider's move, in ms (under {GOAL_SLIDER_MS}):",
          ", ".join(f"{preset} {wait:.0f}" for preset, wait in sliders.items()), flush=True)
    shutil.copytree(ROOT / "scenes", bench.folder / "scenes")
    with studio_of(bench, "scenes/showcase.json") as studio:
        frames = range(studio.scene()["outline"]["frames"])
        for frame in frames[::4]:
            studio.ask(f"frame?frame={frame}&scale=0.5")
        waits = []
        for frame in random.Random(1).sample(frames, 60):
            start = time.perf_counter()
            studio.ask(f"frame?frame={frame}")
            waits.append(1000 * (time.perf_counter() - start))
        print(f"60 seeks in the showcase: median {median(waits):.0f} ms, slowest {max(waits):.0f} ms "
              f"(under {GOAL_SEEK_MS}); peak memory {studio.peak_megabytes():.0f} MB")
    return median(sliders.values()) < GOAL_SLIDER_MS and max(waits) < GOAL_SEEK_MS


if __name__ == "__main__":
    run(main, __doc__)
