#!/usr/bin/env python3
"""usage: tests/bench/cores.py FXREEL

Renders the trailer workload to PNG on one core and on two, drawn by the CPU and by GLES alone, and
prints the gain and the peak memory of all its processes. Exits 1 if a gain is under 1.8 times.
"""
import contextlib
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import Bench, run
from workloads import WORKLOADS, full_hd

LEAST_GAIN = 1.8
WAYS = {"on the CPU": ("--frames", "0-299"), "by GLES": ("--frames", "0-99", "--plain")}


def megabytes_below(process: Path) -> float:
    """The memory of a process's descendants, with the pages that they share counted once."""
    total = 0.0
    with contextlib.suppress(OSError):  # any of them may end meanwhile
        for listing in process.glob("task/*/children"):
            for child in (Path("/proc", pid) for pid in listing.read_text().split()):
                total += int((child / "smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
                total += megabytes_below(child)
    return total


def peak_megabytes(bench: Bench, *words: object) -> float:
    peak = 0.0
    with ThreadPoolExecutor() as pool:
        running = pool.submit(bench.once, *words)
        while not running.done():
            peak = max(peak, megabytes_below(Path("/proc/self")))
            time.sleep(0.1)
    running.result()
    return peak


def main(bench: Bench) -> bool:
    cores = sorted(os.sched_getaffinity(0))
    trailer = full_hd(bench, WORKLOADS["trailer"])
    gains = []
    for way, options in WAYS.items():
        seconds, megabytes = [], []
        for count in (1, 2):
            os.sched_setaffinity(0, cores[:count])
            command = ("render", trailer, "-o", "frames/", "--threads", count, *options)
            megabytes.append(peak_megabytes(bench, *command))
            seconds.append(bench.best(*command, runs=2).seconds)
        gains.append(seconds[0] / seconds[1])
        print(f"cores: drawn {way}, two are {gains[-1]:.2f} times as fast as one (at least {LEAST_GAIN}), "
              f"and memory goes from {megabytes[0]:.0f} to {megabytes[1]:.0f} MB", flush=True)
    return min(gains) >= LEAST_GAIN


if __name__ == "__main__":
    run(main, __doc__)
