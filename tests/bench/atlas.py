#!/usr/bin/env python3
"""usage: tests/bench/atlas.py FXREEL

Times a folder of 50 effects to an atlas, at 30 frames a second and half size, and then again with nothing
changed. The effects are the built-in one-shots in turn, each with its own seed. Exits 1 if a goal is missed.
"""
import json

from timing import ROOT, Bench, run

EFFECTS = 50
GOAL_SECONDS = 15
GOAL_RERUN_SECONDS = 1


def main(bench: Bench) -> bool:
    presets = [file.stem for file in sorted((ROOT / "presets").glob("*.json"))
               if '"one-shot"' in file.read_text(encoding="utf-8")]
    for number in range(EFFECTS):
        bench.once("new", presets[number % len(presets)], "--seed", number, "-o", f"effects/{number}.json")
    words = "render effects -o out/fx.png --sprite-sheet --fps 30 --scale 0.5 --max-size 4096 --premultiplied"
    first, rerun = bench.once(*words.split()), bench.once(*words.split())
    animations = json.loads((bench.folder / "out/fx.json").read_bytes())["animations"]
    print(f"atlas of {len(animations)} effects from {len(presets)} presets, "
          f"{sum(map(len, animations.values()))} frames: {first.seconds:.1f} s (under {GOAL_SECONDS}) and "
          f"{first.peak_megabytes:.0f} MB; rerun {rerun.seconds:.2f} s (under {GOAL_RERUN_SECONDS})")
    return len(animations) == EFFECTS and first.seconds < GOAL_SECONDS and rerun.seconds < GOAL_RERUN_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
