#!/usr/bin/env python3
"""usage: tests/bench/shaders.py FXREEL

Times a 1920x1080 PNG frame of a shader against the driver's own time for the same code, plus the time to
write the same picture with nothing to draw. Figures are CPU time a frame, without the time to start.
Exits 1 if a shader costs more than 1.15 times that sum.
"""
import statistics

from bare_driver import BareDriver
from timing import Bench, Json, run
from workloads import BACKDROP, full_hd

FRAMES = 30
RUNS = 3
LIMIT = 1.15
LAYER: Json = {"type": "shader", "file": "it.glsl"}
START = "void mainImage(out vec4 o, in vec2 p) { vec2 uv = p / iResolution.xy; "
CASES: dict[str, tuple[str, Json]] = {
    "a gradient": (START + "o = vec4(0.5 + 0.5 * cos(iTime + uv.xyx + vec3(0, 2, 4)), 1); }", LAYER),
    "a plasma of 8 folds": (START + """
        for (float i = 1.0; i < 9.0; ++i) uv += 0.4 / i * sin(3.0 * i * uv.yx + iTime);
        o = vec4(0.5 + 0.5 * sin(uv.xyx * vec3(3, 4, 5)), 1); }""", LAYER),
    "a march of up to 64 steps": (START + """
        vec3 way = normalize(vec3(uv - 0.5, 1));
        float far = 0.0;
        for (int i = 0; i < 64; ++i) {
          float gap = length(mod(way * far + vec3(0, 0, iTime), 2.0) - 1.0) - 0.4;
          if (gap < 0.001) break;
          far += gap;
        }
        o = vec4(vec3(2.0 / (1.0 + far)), 1); }""", LAYER),
    "a wave on an image": (START + "o = texture(iChannel0, uv + 0.01 * sin(20.0 * uv.yx + iTime)); }",
                           {**BACKDROP, "effects": [LAYER]}),
}


def milliseconds_a_frame(bench: Bench, layer: Json) -> float:
    command = ("render", full_hd(bench, [layer]), "-o", "frames/", "--frames")
    bench.once(*command, "1")  # so that the driver has cached the shaders
    few, more = (bench.once(*command, f"0-{last}").cpu_seconds for last in (3, FRAMES + 3))
    return (more - few) / FRAMES * 1000


def costs_of(bench: Bench, driver: BareDriver, code: str, layer: Json) -> tuple[float, float, float]:
    """fxreel's, the driver's and the output's."""
    (bench.folder / "it.glsl").write_text(code, encoding="utf-8")
    bench.once("render", full_hd(bench, [layer]), "--frames", FRAMES // 2, "-o", "still.png")
    return (milliseconds_a_frame(bench, layer), driver.milliseconds_for(code, FRAMES),
            milliseconds_a_frame(bench, {**BACKDROP, "file": "still.png"}))


def main(bench: Bench) -> bool:
    driver = BareDriver(1920, 1080)
    ratios = []
    for label, (code, layer) in CASES.items():
        rounds = [costs_of(bench, driver, code, layer) for _ in range(RUNS)]
        ours, draw, output = (statistics.median(costs[part] for costs in rounds) for part in range(3))
        ratios.append(ours / (draw + output))
        print(f"shaders: {label}: {ours:.1f} ms; driver {draw:.1f}, output {output:.1f}; "
              f"{ratios[-1]:.2f} times")
    return max(ratios) <= LIMIT


if __name__ == "__main__":
    run(main, __doc__)
