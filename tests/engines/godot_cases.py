"""Scenes for compare_godot.py, each with one feature of Godot 3's emitters, on the GPU and on the CPU."""
from pathlib import Path

RESOURCES = """
[sub_resource type="Curve" id=1]
min_value = -200.0
max_value = 200.0
_data = [ Vector2( 0, 0 ), 0.0, 400.0, 0, 0, Vector2( 0.5, 120 ), 0.0, 0.0, 0, 0, \
Vector2( 1, -80 ), -100.0, 0.0, 0, 0 ]

[sub_resource type="Curve" id=2]
_data = [ Vector2( 0, 0.2 ), 0.0, 3.0, 0, 0, Vector2( 0.4, 1 ), 0.0, 0.0, 0, 0, \
Vector2( 1, 0.3 ), 0.0, 0.0, 0, 0 ]

[sub_resource type="Gradient" id=3]
offsets = PoolRealArray( 0, 0.3, 1 )
colors = PoolColorArray( 1, 1, 0.6, 1, 1, 0.3, 0.1, 0.9, 0.1, 0.2, 0.9, 0.1 )

[sub_resource type="Animation" id=4]
length = 1.5
tracks/0/type = "value"
tracks/0/path = NodePath("Gpu:speed_scale")
tracks/0/keys = { "times": PoolRealArray( 0, 1.5 ), "transitions": PoolRealArray( 2, 1 ), "update": 0, \
"values": [ 0.5, 2.0 ] }

[sub_resource type="Animation" id=5]
length = 1.5
tracks/0/type = "value"
tracks/0/path = NodePath("Gpu:emitting")
tracks/0/keys = { "times": PoolRealArray( 0.1, 0.36 ), "transitions": PoolRealArray( 1, 1 ), "update": 1, \
"values": [ true, false ] }
tracks/1/type = "value"
tracks/1/path = NodePath("Cpu:emitting")
tracks/1/keys = { "times": PoolRealArray( 0.125, 0.4 ), "transitions": PoolRealArray( 1, 1 ), "update": 1, \
"values": [ true, false ] }

[sub_resource type="CurveTexture" id=11]
curve = SubResource( 1 )

[sub_resource type="CurveTexture" id=12]
curve = SubResource( 2 )

[sub_resource type="GradientTexture" id=13]
gradient = SubResource( 3 )
"""
USUAL = {"gravity": "0, 0", "initial_velocity": "120", "scale": "6", "color_ramp": "3"}
OF_THE_NODE = {"amount", "lifetime", "one_shot", "explosiveness", "randomness", "preprocess", "speed_scale",
               "local_coords", "position", "rotation", "node_scale", "modulate", "fixed_fps", "emitting"}
ANIMATIONS = {"changing_speed": 4, "switched": 5}
TURNED = {"position": "Vector2( 40, -30 )", "rotation": "0.8", "node_scale": "Vector2( 2, 2 )"}

CASES: dict[str, dict[str, str]] = {
    "gravity": {"gravity": "30, 300", "direction": "0, -1", "spread": "30", "initial_velocity_random": "0.5"},
    "burst": {"one_shot": "true", "explosiveness": "1", "spread": "180", "lifetime": "1.5"},
    "half_burst": {"explosiveness": "0.5"},
    "randomness": {"randomness": "1", "explosiveness": "0.3"},
    "preprocess": {"preprocess": "0.5", "lifetime": "2"},
    "speed_scale": {"speed_scale": "1.5", "lifetime": "2", "gravity": "0, 150", "damping": "30"},
    "early_deaths": {"lifetime_randomness": "0.6"},
    "sphere": {"emission_shape": "1", "emission_sphere_radius": "80", "initial_velocity": "10"},
    "box": {"emission_shape": "2", "extents": "90, 20", "initial_velocity": "10"},
    "damping": {"damping": "250", "damping_random": "0.7", "gravity": "0, 100"},
    "linear": {"linear_accel": "150", "linear_accel_curve": "1"},
    "radial": {"emission_shape": "1", "emission_sphere_radius": "90", "radial_accel": "-150",
               "radial_accel_random": "0.4", "initial_velocity": "30"},
    "tangential": {"tangential_accel": "200", "tangential_accel_curve": "1", "spread": "10"},
    "orbit": {"orbit_velocity": "0.3", "orbit_velocity_random": "0.5", "spread": "10"},
    "scale": {"scale": "12", "scale_random": "0.8", "scale_curve": "2"},
    "hue": {"hue_variation": "0.15", "hue_variation_random": "0.8"},
    "modulate": {"modulate": "Color( 1.5, 0.6, 1, 0.7 )"},
    "local": {**TURNED, "gravity": "0, 200"},
    "global": {**TURNED, "gravity": "0, 200", "local_coords": "false", "radial_accel": "80"},
    "strands": {"flag_disable_z": "true", "trail_divisor": "4", "trail_size_modifier": "SubResource( 12 )",
                "trail_color_modifier": "SubResource( 13 )"},
    "changing_speed": {"flag_disable_z": "true", "gravity": "0, 100"},
    "switched": {"emitting": "false", "amount": "67"},
    "spatial": {"flag_disable_z": "false", "gravity": "0, 60", "spread": "70", "flatness": "0.3",
                "damping": "40", "tangential_accel": "50"},
}


def lines_of(case: dict[str, str], on_gpu: bool) -> tuple[str, str]:
    """The properties of the process, and those of the node."""
    process, node = [], []
    planar = {"flag_disable_z": "true"} if on_gpu else {}
    for key, value in {"amount": "40", **planar, **USUAL, **case}.items():
        if key in OF_THE_NODE:
            node.append(f"{key.removeprefix('node_')} = {value}")
            continue
        if key in ("gravity", "direction", "extents"):
            value = f"Vector3( {value}, 0 )" if on_gpu else f"Vector2( {value} )"
        if key.endswith(("_curve", "_ramp")):
            value = f"SubResource( {int(value) + (10 if on_gpu else 0)} )"
        if key == "extents":
            key = "emission_box_extents" if on_gpu else "emission_rect_extents"
        process.append(f"{key if on_gpu else key.replace('scale', 'scale_amount')} = {value}")
    return "\n".join(process), "\n".join(node)


def scene_of(name: str, case: dict[str, str]) -> str:
    """A case that names `flag_disable_z` has no twin on the CPU."""
    material, gpu_node = lines_of(case, True)
    text = f"""[gd_scene format=2]
{RESOURCES}
[sub_resource type="ParticlesMaterial" id=20]
{material}

[node name="Case" type="Node2D"]

[node name="Gpu" type="Particles2D" parent="."]
process_material = SubResource( 20 )
{gpu_node}
"""
    if name in ANIMATIONS:
        text += '\n[node name="Player" type="AnimationPlayer" parent="."]\n'
        text += f'autoplay = "a"\nanims/a = SubResource( {ANIMATIONS[name]} )\n'
    if "flag_disable_z" in case:
        return text
    return text + '\n[node name="Cpu" type="CPUParticles2D" parent="."]\n' + "\n".join(lines_of(case, False))


def write_cases(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, case in CASES.items():
        (folder / f"{name}.tscn").write_text(scene_of(name, case) + "\n")
