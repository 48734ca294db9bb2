"""usage: compare_godot.py FXREEL WORK_FOLDER [PROJECT [NAME...]]

Compares each emitter of the cases in godot_cases.py, and of a Godot 3 project, with the engine's. NAME keeps
only the scenes that are called so. Exits 1 if a figure differs by more than 5%.
"""
import functools
import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from godot_cases import write_cases
from statistics_report import TOLERANCE, Figure, Particle, Sample, compare, fxreel_samples, report

PARTICLES = 16_000  # of a scene's smallest emitter, over all its copies
MOST_COPIES = 800
MOST_RUNS = 6  # with other seeds, which are pooled while a figure misses: a strand has one path for each copy
SHARES = (0.13, 0.29, 0.47)  # of a scene's duration
PATIENCE = 600  # seconds, for one run of either program
BAND_BYTES = 512 * 128 * 4
PROJECT = """config_version=4

[rendering]
quality/driver/driver_name="GLES3"
"""


def run(*command: object, folder: Path | None = None) -> str:
    return subprocess.run([str(word) for word in command], cwd=folder, check=True, capture_output=True,
                          text=True, timeout=PATIENCE).stdout


def without_scripts(scene: str) -> str:
    scene = re.sub(r'(?m)^\[ext_resource [^\n]*type="Script"[^\n]*\n', "", scene)
    return re.sub(r"(?m)^(script = |\[connection )[^\n]*\n", "", scene)


def make_project(project: Path, source: Path | None) -> None:
    shutil.rmtree(project, ignore_errors=True)
    write_cases(project / "cases")
    if source:
        shutil.copytree(source, project, dirs_exist_ok=True, copy_function=shutil.copyfile)
    shutil.copytree(Path(__file__).parent / "godot", project, dirs_exist_ok=True)
    (project / "project.godot").write_text(PROJECT)
    for scene in project.rglob("*.tscn"):
        scene.write_text(without_scripts(scene.read_text()))
    # Only the editor imports images, and it has no flag to quit when it has done so.
    images = [*project.rglob("*.png"), *project.rglob("*.svg")]
    while not all(Path(f"{image}.import").exists() for image in images):
        subprocess.run(["timeout", "30", "godot3", "--audio-driver", "Dummy", "--editor"], cwd=project,
                       capture_output=True, check=False)


def play(project: Path, scene: Path, folder: Path, **job: object) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    job.update(scene=f"res://{scene.relative_to(project)}", folder=str(folder))
    (project / "job.json").write_text(json.dumps(job))
    run("godot3", "--audio-driver", "Dummy", "--resolution", "64x64", "--fixed-fps", 60,
        "--script", "probe.gd", folder=project)


def particles_in(band: bytes, side: float, modulate: list[float]) -> list[Particle]:
    """Reads the cells that probe.shader drew."""
    particles = []
    for cell in range(0, len(band), 32):
        if band[cell]:
            x, y, scale, *shade = (int.from_bytes(band[at:at + 3], "big") / 2 ** 24
                                   for at in range(cell + 4, cell + 32, 4))
            color = (min(max((level * 16 - 8) * factor, 0), 1) for level, factor in zip(shade, modulate))
            place = (x * 65536 - 32768, 32768 - y * 65536, scale * 1024 * side)
            particles += [Particle._make([*place, *color])] * band[cell]
    return particles


def as_samples(particles: list[Particle], copies: int) -> list[Sample]:
    return [particles[copy::copies] for copy in range(copies)]


def compare_numbers(program: Path, project: Path, scene: Path, duration: float) -> list[bool]:
    nodes = re.findall(r'(?ms)^\[node [^\n]*type="(?:CPU)?Particles2D".*?(?=^\[|\Z)', scene.read_text())
    amounts = [int((re.findall(r"(?m)^amount = (\d+)", node) or [8])[0]) for node in nodes]
    copies = min(PARTICLES // min(amounts), MOST_COPIES)
    frames = [round(duration * share * 60) for share in SHARES]
    folder = project.parent / "numbers"
    theirs: dict[tuple[str, int], list[Sample]] = defaultdict(list)
    ours: dict[tuple[str, int], list[Sample]] = defaultdict(list)
    figures: dict[str, dict[float, list[Figure]]] = defaultdict(dict)
    for seed in range(MOST_RUNS):
        play(project, scene, folder, mode="numbers", frames=frames, copies=copies, emitters=len(nodes),
             seed=seed)
        at_frame = functools.cache(lambda frame: fxreel_samples(
            program, scene, copies, frame / 60, project.parent / "copies.json", seed))
        for i, emitter in enumerate(json.loads((folder / "emitters.json").read_text())):
            for frame, modulate in zip(frames, emitter["modulates"]):
                name = emitter["name"]
                found = at_frame(frame + emitter["lead"])
                band = (folder / f"{frame}.rgba").read_bytes()[i * BAND_BYTES:(i + 1) * BAND_BYTES]
                theirs[name, frame] += as_samples(particles_in(band, emitter["side"], modulate), copies)
                ours[name, frame] += found.get(name) or found[""]
                figures[name][frame / 60] = compare(theirs[name, frame], ours[name, frame])
        if all(figure.error <= TOLERANCE
               for times in figures.values() for each in times.values() for figure in each):
            break
    return [report(f"{scene.stem}: {name}", times) for name, times in figures.items()]


def compare_pictures(program: Path, project: Path, scene: Path, size: list[int], center: list[float],
                     duration: float) -> None:
    """Writes the engine's mean frame beside ours."""
    work = project.parent
    last = round(duration * 60) - 1
    play(project, scene, work / "theirs", mode="pictures", frames=list(range(1, last + 1, 3)), size=size,
         center=[center[0], -center[1]])
    shutil.rmtree(work / "ours", ignore_errors=True)
    run(program, "render", scene, "--set", "background=black", "--frames", f"1-{last}:3",
        "-o", f"{work}/ours/")
    means = [word for side in ("theirs", "ours")
             for word in ("(", work / side / "*.png", "-evaluate-sequence", "mean", ")")]
    run("convert", *means, "+append", "-gamma", 2, work / f"{scene.stem}.png")


def main(program: Path, work: Path, source: Path | None, names: list[str]) -> bool:
    project = work / "project"
    make_project(project, source)
    verdicts = []
    for scene in sorted(project.rglob("*.tscn")):
        if "Particles2D" not in scene.read_text() or (names and scene.stem not in names):
            continue
        run(program, "import", scene, "--force", "-o", work / "imported/scene.json")
        framed = json.loads((work / "imported/scene.json").read_text())
        verdicts += compare_numbers(program, project, scene, framed["duration"])
        compare_pictures(program, project, scene, framed["canvas"], framed["camera"]["position"],
                         framed["duration"])
    print(f"{sum(verdicts)} of {len(verdicts)} emitters agree. Mean frames, the engine's on the left: {work}")
    return all(verdicts)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    paths = [Path(word).resolve() for word in sys.argv[1:4]]
    sys.exit(0 if main(paths[0], paths[1], paths[2] if paths[2:] else None, sys.argv[4:]) else 1)
