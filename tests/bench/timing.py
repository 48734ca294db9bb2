"""What the benchmarks share: running fxreel and measuring it."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

Json = dict[str, object]

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    printed: bytes


@dataclass(frozen=True)
class Bench:
    fxreel: str
    folder: Path

    def scene(self, layers: list[Json], **settings: object) -> str:
        path = self.folder / "scene.json"
        path.write_text(json.dumps({**settings, "layers": layers}), encoding="utf-8")
        return str(path)

    def once(self, *words: object) -> Cost:
        """Runs a command in the folder, and stops the benchmark if it fails."""
        command = [self.fxreel, *map(str, words), "--quiet"]
        shutil.rmtree(self.folder / "frames", ignore_errors=True)  # an earlier case's would be stale
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
            printed = process.stdout.read() if process.stdout else b""
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"this failed: {' '.join(command)}")
        seconds = time.perf_counter() - start
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, printed)

    def seconds_for(self, outcome: str, *words: object) -> tuple[float, int]:
        """Runs a batch command, and gives its time and how many of its items came out so."""
        cost = self.once(*words, "--json")
        return cost.seconds, json.loads(cost.printed)["counts"][outcome]

    def best(self, *words: object, runs: int = 3) -> Cost:
        return min((self.once(*words) for _ in range(runs)), key=lambda cost: cost.seconds)


def run(main: Callable[[Bench], bool], usage: str | None) -> None:
    """Exits 1 if `main` says that a figure is out of bounds."""
    if len(sys.argv) != 2:
        sys.exit(usage)
    os.environ.pop("FXREEL_PRESETS", None)  # which would change the library
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if main(Bench(os.path.abspath(sys.argv[1]), Path(folder))) else 1)
