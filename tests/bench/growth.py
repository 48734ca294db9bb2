#!/usr/bin/env python3
"""usage: tests/bench/growth.py FXREEL

Measures time and peak memory at ten times the usual size, and prints a line a figure. Times are CPU time
without that of starting. Exits 1 if a figure is out of bounds.
"""
from timing import Bench, run
from workloads import WORKLOADS, X264, full_hd

MOST_GROWTH = 13  # for ten times the work
MOST_MEMORY_GROWTH = 1.1
MOST_MEGABYTES = {"1920x1080": 500, "3840x2160": 1500}


def cpu_for(bench: Bench, scene: str, frames: int, *options: str) -> float:
    one, more = (bench.once("render", scene, "-o", "frames/", "--frames", f"0-{last}", *options)
                 for last in (0, frames))
    return more.cpu_seconds - one.cpu_seconds


def time_is_linear(bench: Bench) -> bool:
    trailer = full_hd(bench, WORKLOADS["trailer"])
    usual = cpu_for(bench, trailer, 28)
    growth = {"frames": cpu_for(bench, trailer, 280) / usual,
              "pixels": cpu_for(bench, trailer, 28, "--size", "6072x3415") / usual}
    storm = full_hd(bench, WORKLOADS["storm"])
    growth["points"] = cpu_for(bench, storm, 10, "--set", "storm.count=10000000") / cpu_for(bench, storm, 10)
    for name, factor in growth.items():
        print(f"growth: ten times the {name} take {factor:.1f} times as long (at most {MOST_GROWTH})")
    return max(growth.values()) <= MOST_GROWTH


def memory_is_bounded(bench: Bench) -> bool:
    trailer = full_hd(bench, WORKLOADS["trailer"])
    holds = True
    for size, most in MOST_MEGABYTES.items():
        cost = bench.once("render", trailer, "-o", "clip.mp4", "--size", size, "--frames", "0-89")
        peak = cost.peak_megabytes
        print(f"growth: the trailer at {size} peaks at {peak:.0f} MB (under {most})", flush=True)
        holds = holds and peak < most
    light = ("--size", "320x180", "--set", "duration=170", "--set", "sparks.rate=1000", *X264)
    short, long = (bench.once("render", trailer, "-o", "clip.mp4", "--frames", f"0-{frames - 1}", *light)
                   for frames in (300, 10_000))
    print(f"growth: at 320x180 it peaks at {short.peak_megabytes:.0f} MB for 300 frames and "
          f"{long.peak_megabytes:.0f} MB for 10,000 (within 10%)")
    return holds and long.peak_megabytes <= MOST_MEMORY_GROWTH * short.peak_megabytes


def main(bench: Bench) -> bool:
    return all([time_is_linear(bench), memory_is_bounded(bench)])


if __name__ == "__main__":
    run(main, __doc__)
