#!/usr/bin/env python3
"""usage: tests/bench/projects.py FXREEL

Times the scan of a Godot project of 2,000 scenes, of which 50 are effects: `fxreel validate` finds them, and
loads and frames each. Exits 1 if the goal is missed.
"""
import json
import shutil
import sys
from pathlib import Path

from timing import ROOT, Bench, run

SCENES = 2000
EFFECTS = 50
GOAL_SECONDS = 2
PARTS = 100  # the scenes that all others instance


def scene_path(number: int) -> str:
    return f"area{number % 40}/scene{number}.tscn"


def effect(number: int) -> str:
    return f"""[gd_scene load_steps=5 format=3 uid="uid://s{number}"]

[ext_resource type="Texture2D" path="res://art.png" id="1"]

[sub_resource type="Gradient" id="ramp"]
colors = PackedColorArray(1, 0.8, 0.2, 1, 1, 0, 0, 0)

[sub_resource type="GradientTexture1D" id="colors"]
gradient = SubResource("ramp")

[sub_resource type="ParticleProcessMaterial" id="process"]
particle_flag_disable_z = true
initial_velocity_min = 40.0
initial_velocity_max = {80 + number % 97}.0
gravity = Vector3(0, 98, 0)
color_ramp = SubResource("colors")

[node name="Effect" type="Node2D"]

[node name="Sparks" type="GPUParticles2D" parent="."]
emitting = false
amount = 64
one_shot = {"true" if number % 3 else "false"}
process_material = SubResource("process")
texture = ExtResource("1")
"""


def plain_scene(number: int) -> str:
    """Forty sprites and, unless it is a part itself, three instances."""
    parts = [(number * step) % PARTS for step in (1, 7, 13)] if number >= PARTS else []
    lines = [f'[gd_scene format=3 uid="uid://s{number}"]',
             '[ext_resource type="Texture2D" path="res://art.png" id="t"]']
    lines += [f'[ext_resource type="PackedScene" uid="uid://s{part}" '
              f'path="res://{scene_path(part)}" id="{i}"]'
              for i, part in enumerate(parts)]
    lines.append('[node name="Room" type="Node2D"]')
    lines += [f'[node name="Prop{i}" type="Sprite2D" parent="."]\nposition = Vector2({i * 16}, {number})\n'
              'texture = ExtResource("t")' for i in range(40)]
    lines += [f'[node name="Part{i}" parent="." instance=ExtResource("{i}")]' for i in range(len(parts))]
    return "\n\n".join(lines) + "\n"


def write_project(folder: Path) -> None:
    for number in range(SCENES):
        file = folder / scene_path(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        text = effect(number) if number >= SCENES - EFFECTS else plain_scene(number)
        file.write_text(text, encoding="utf-8")
    (folder / "project.godot").write_text("config_version=5\n", encoding="utf-8")
    smallest = min((ROOT / "scenes/art").glob("*.png"), key=lambda file: file.stat().st_size)
    shutil.copy(smallest, folder / "art.png")


def main(bench: Bench) -> bool:
    write_project(bench.folder / "game")
    cost = bench.best("validate", "game", "--json")
    found = len(json.loads(cost.printed)["scenes"])
    if found != EFFECTS:
        sys.exit(f"expected {EFFECTS} effects, found {found}")
    print(f"a Godot project of {SCENES} scenes with {EFFECTS} effects: {cost.seconds:.2f} s "
          f"({cost.cpu_seconds:.2f} s of CPU; under {GOAL_SECONDS})")
    return cost.seconds < GOAL_SECONDS


if __name__ == "__main__":
    run(main, __doc__)
