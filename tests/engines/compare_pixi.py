"""Started by scripts/compare-pixi, which has put pixi into the work folder."""
import base64
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pixi_cases import write_cases
from png_file import write_png
from statistics_report import Particle, Sample, compare, fxreel_samples, report

# Primes, on which round intervals and lives do not fall: there, pixi's own rounding decides what is alive.
FRAMES = [7, 17, 43, 71, 149]
PICTURED_FRAMES = range(3, 150, 4)
PARTICLES = 12_000  # at each time, as far as the most seeds give them
SEEDS = (16, 1500)
SIDE = 160
BACKGROUND = "#404040"

Pixi = Callable[..., Any]  # takes the keys of a request to the page, and gives its answer


def images_of(effect: Path) -> dict[str, str]:
    """By the names that it has them under, as addresses. Empty if it has none."""
    text = effect.read_text(encoding="utf-8-sig")
    files = {file.name: file for file in effect.parent.glob("*.png") if f'"{file.name}"' in text}
    listing = effect.with_name("config.json")
    if not files and listing.exists():
        files = {name: effect.parent.parent / "images" / f"{name}.png"
                 for entry in json.loads(listing.read_text())["emitters"]
                 if Path(entry["config"]).name == effect.name for name in entry["images"]}
    return {name: "data:image/png;base64," + base64.b64encode(file.read_bytes()).decode()
            for name, file in files.items()}


def pixi_samples(pixi: Pixi, frame: int, seeds: int) -> list[Sample]:
    return [[Particle._make(each) for each in sample] for sample in pixi(frames=[frame], seeds=seeds)[0]]


def view_around(particles: Sequence[Particle]) -> list[float]:
    left, right = min(p.x - p.size / 2 for p in particles), max(p.x + p.size / 2 for p in particles)
    bottom, top = min(p.y - p.size / 2 for p in particles), max(p.y + p.size / 2 for p in particles)
    side = 1.1 * max(right - left, top - bottom, 1)
    return [(left + right - side) / 2, (bottom + top - side) / 2, side]


def fxreel_picture(program: Path, effect: Path, view: list[float], scene: Path) -> list[int]:
    left, bottom, side = view
    scene.write_text(json.dumps({
        "canvas": [side, side], "duration": 3, "step_rate": 60, "background": BACKGROUND,
        "layers": [{"preset": str(effect.resolve()), "position": [-left, -bottom]}]}))
    raw = subprocess.run([program, "render", scene, "-o", "-", "--quiet", "--fps", "60", "--size",
                          f"{SIDE}x{SIDE}", "--frames", ",".join(map(str, PICTURED_FRAMES))],
                         stdout=subprocess.PIPE, check=True).stdout
    size = SIDE * SIDE * 4
    return [round(sum(raw[index::size]) / len(PICTURED_FRAMES)) for index in range(size)]


def compare_effect(program: Path, work: Path, effect: Path, pixi: Pixi) -> bool:
    figures = {}
    seen: list[Particle] = []
    for frame in FRAMES:
        trial = [particle for sample in pixi_samples(pixi, frame, SEEDS[0]) for particle in sample]
        seen += trial
        seeds = max(SEEDS[0], min(SEEDS[1], PARTICLES * SEEDS[0] // len(trial) if trial else 0))
        (ours,) = fxreel_samples(program, effect, seeds, frame / 60, work / "scene.json").values()
        figures[frame / 60] = compare(pixi_samples(pixi, frame, seeds), ours)
    if seen:
        view = view_around(seen)
        pictures = (pixi(frames=list(PICTURED_FRAMES), view=view, side=SIDE, background=BACKGROUND),
                    fxreel_picture(program, effect, view, work / "scene.json"))
        row = SIDE * 4
        write_png(work / "pictures" / f"{effect.stem}.png", 2 * SIDE, b"".join(
            bytes(picture[start:start + row]) for start in range(0, SIDE * row, row) for picture in pictures))
    return report(effect.stem, figures)


def main() -> int:
    program, work, *named = map(Path, sys.argv[1:])
    (work / "pictures").mkdir(exist_ok=True)
    effects = [effect for effect in named if effect.name != "config.json"] or write_cases(work / "cases")
    driver = Path(__file__).parent.parent / "browser/pixi/main.js"
    with subprocess.Popen(["node", driver, work], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          text=True) as browser:
        def pixi_with(effect: Path) -> Pixi:
            given = {"config": json.loads(effect.read_text(encoding="utf-8-sig")),
                     "images": images_of(effect)}
            if not given["images"]:
                sys.exit(f"{effect} has no image beside it, and no config.json pairs it with one")

            def ask(**request: object) -> Any:
                assert browser.stdin and browser.stdout
                print(json.dumps({**given, **request}), file=browser.stdin, flush=True)
                return json.loads(browser.stdout.readline())
            return ask

        agreed = sum(compare_effect(program, work, effect, pixi_with(effect)) for effect in effects)
    print(f"{agreed} of {len(effects)} agree. In {work / 'pictures'}, pixi is on the left.")
    return 0 if agreed == len(effects) else 1


if __name__ == "__main__":
    sys.exit(main())
