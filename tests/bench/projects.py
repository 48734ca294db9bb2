#!/usr/bin/env python3
"""usage: tests/bench/projects.py FXREEL

Times `fxreel validate` on a Godot project with many scenes and few effects, which finds, loads and frames
each effect. Exits 1 if the goal is missed.
"""
import json
import sys

from timing import Bench, run

GOAL_SECONDS = 2
SCENES = 2000
EFFECTS = 50
NODES = 40  # in each scene

EMITTER = """
[node name="Sparks" type="CPUParticles2D" parent="."]
amount = 64
spread = 180.0
initial_velocity_max = 200.0
"""


def scene_text(has_effect: bool) -> str:
    nodes = (f'\n[node name="Part{i}" type="Node2D" parent="."]\nposition = Vector2({i}, 8)\n'
             for i in range(NODES))
    return '[gd_scene format=3]\n\n[node name="Root" type="Node2D"]\n' + "".join(nodes) + EMITTER * has_effect


def main(bench: Bench) -> bool:
    for i in range(SCENES):
        file = bench.folder / "game" / f"area{i // 50}" / f"scene{i}.tscn"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(scene_text(i % (SCENES // EFFECTS) == 0), encoding="utf-8")
    (bench.folder / "game" / "project.godot").write_text("config_version=5\n", encoding="utf-8")
    cost = bench.best("validate", "game", "--json")
    found = len(json.loads(cost.printed)["scenes"])
    if found != EFFECTS:
        sys.exit(f"expected {EFFECTS} effects, found {found}")
    print(f"a project of {SCENES} scenes with {EFFECTS} effects: {cost.seconds:.2f} s (under {GOAL_SECONDS})")
    return cost.seconds < GOAL_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
