"""The three scenes that the speed of whole frames is measured on, all at 1920x1080 and 60 fps."""
from timing import ROOT, Bench, Json

X264 = ("--codec-option", "preset=veryfast", "--codec-option", "crf=18")
BACKDROP: Json = {"type": "image", "file": "backdrop.png", "size": "frame"}
LIGHTS: list[Json] = [
    {"type": "light", "radius": 300,
     "position": {"keys": [{"t": 0, "value": [213 * i, 200 + 80 * i]},
                           {"t": 2, "value": [213 * i, 900 - 80 * i]}],
                  "repeat": "ping_pong"}}
    for i in range(1, 9)]
DARKNESS: Json = {"type": "darkness", "opacity": 0.85}
SPARKS: Json = {"type": "hose", "name": "sparks", "position": [960, 108], "blend": "add", "warmup": 2,
                "rate": 5000, "life": 2, "speed": [500, 900], "dispersion": 60, "gravity": [0, -600],
                "size": 16, "color": "#ff9933", "end_color": "#cc1a0000"}
RIPPLE: Json = {"type": "ripple", "grid": [32, 24], "radius": 500, "amplitude": 60, "waves": 4}

WORKLOADS: dict[str, list[Json]] = {
    "ambient": [BACKDROP, {"type": "points", "size": 8}],
    "trailer": [{**BACKDROP, "effects": [RIPPLE]}, {"type": "points", "count": 2000, "size": 4}, SPARKS,
                DARKNESS, *LIGHTS],
    "storm": [{"type": "points", "name": "storm", "count": 1_000_000}],
}


def full_hd(bench: Bench, layers: list[Json]) -> str:
    if not (bench.folder / "backdrop.png").exists():
        bench.once("render", ROOT / "scenes/art/card.json", "--size", "1920x1080", "-o", "backdrop.png")
    return bench.scene(layers, canvas=[1920, 1080])
