"""Emitters for compare_pixi.py, which between them use each behaviour of version 5."""
import json
from pathlib import Path

from png_file import write_png

Config = dict[str, object]

EASE = [{"s": 0, "cp": 0.5, "e": 0.7}, {"s": 0.7, "cp": 0.9, "e": 1}]
# Flags, so that a picture shows whether a sprite is turned or mirrored.
IMAGES = {"flag.png": (32, 16, b"\xff\xff\xff"), "red.png": (24, 24, b"\xff\x40\x30"),
          "green.png": (24, 24, b"\x40\xff\x30"), "blue.png": (24, 24, b"\x40\x60\xff")}
FRAMES = ["red.png", "green.png", "blue.png"]


def behavior(kind: str, **config: object) -> Config:
    return {"type": kind, "config": config}


def curve(*points: tuple[float, object], **more: object) -> Config:
    return {"list": [{"time": time, "value": value} for time, value in points], **more}


def corners(*points: tuple[float, float]) -> list[Config]:
    return [{"x": x, "y": y} for x, y in points]


def emitter(*behaviors: Config, **keys: object) -> Config:
    has_art = any(str(each["type"]).startswith(("texture", "animated")) for each in behaviors)
    art = [] if has_art else [behavior("textureSingle", texture="flag.png")]
    return {"lifetime": {"min": 0.8, "max": 1.4}, "frequency": 0.011, "pos": {"x": 0, "y": 0},
            "behaviors": [*behaviors, *art], **keys}


FLY = behavior("moveSpeedStatic", min=100, max=160)
STEADY = behavior("moveSpeedStatic", min=150, max=150)
FAN = behavior("rotationStatic", min=250, max=340)
SLOWING = behavior("moveSpeed", speed=curve((0, 400), (0.3, 100), (1, 20)), minMult=0.5)
FADING = behavior("alpha", alpha=curve((0, 0), (0.2, 1), (1, 0.1)))
RAINBOW = [(0, "ff2000"), (0.4, "#20ff40"), (0.7, "0x3040ff"), (1, "ffffff")]
ONE_LIFE = {"min": 1.21, "max": 1.21}

CASES = {
    "lists": emitter(SLOWING, FAN, FADING, behavior("color", color=curve(*RAINBOW)),
                     behavior("scale", scale=curve((0, 0.2), (0.5, 2), (1, 1)), minMult=0.4)),
    "statics": emitter(FLY, FAN, behavior("alphaStatic", alpha=0.4), behavior("colorStatic", color="ff8020"),
                       behavior("scaleStatic", min=0.5, max=1.5), behavior("spawnPoint"),
                       pos={"x": 40, "y": -70}),
    "stepped": emitter(FLY, FAN, behavior("color", color=curve(*RAINBOW, isStepped=True)),
                       behavior("scale", scale=curve((0, 0.5), (0.5, 1.5), (1, 1), isStepped=True))),
    "ease": emitter(SLOWING, FAN, FADING, behavior("color", color=curve(*RAINBOW)), ease=EASE),
    "list_ease": emitter(FLY, FAN, behavior("scale", scale=curve((0, 2), (1, 0.2), ease=EASE))),
    "acceleration": emitter(FAN, behavior("moveAcceleration", accel={"x": -60, "y": 700}, minStart=300,
                                          maxStart=400, rotate=True)),
    "max_speed": emitter(FAN, behavior("moveAcceleration", accel={"x": 0, "y": 900}, minStart=300,
                                       maxStart=400, maxSpeed=250, rotate=False)),
    "path": emitter(behavior("rotationStatic", min=30, max=30),
                    behavior("movePath", path="sin(x / 30) * 50 + pow(x, 2) / 900",
                             speed=curve((0, 400), (1, 150)), minMult=0.7)),
    "spin": emitter(behavior("rotation", minStart=20, maxStart=20, minSpeed=60, maxSpeed=60, accel=200),
                    STEADY, behavior("scaleStatic", min=2, max=2), lifetime=ONE_LIFE, frequency=0.13),
    "no_rotation": emitter(STEADY, behavior("rotationStatic", min=90, max=90),
                           behavior("noRotation", rotation=30), behavior("scaleStatic", min=3, max=3)),
    "rect": emitter(FLY, behavior("spawnShape", type="rect", data={"x": -20, "y": 30, "w": 60, "h": 200})),
    "torus": emitter(FLY, behavior("rotationStatic", min=80, max=100), behavior(
        "spawnShape", type="torus", data={"x": 30, "y": 50, "radius": 120, "innerRadius": 60,
                                          "affectRotation": True})),
    "circle": emitter(behavior("spawnShape", type="torus", data={"x": 0, "y": 0, "radius": 120})),
    "chains": emitter(behavior("spawnShape", type="polygonalChain", data=[
        corners((0, 0), (200, 0), (200, 90)), corners((-80, -40), (-20, -160))])),
    "burst": emitter(STEADY, behavior("spawnBurst", start=20, spacing=35, distance=40), particlesPerWave=5,
                     frequency=0.13),
    "random_burst": emitter(FLY, behavior("spawnBurst", start=0, spacing=0, distance=0), particlesPerWave=30,
                            frequency=0.13, emitterLifetime=0.5),
    "chance": emitter(FLY, FAN, spawnChance=0.3, particlesPerWave=4),
    "full": emitter(FLY, FAN, FADING, maxParticles=40),
    "at_back": emitter(STEADY, behavior("color", color=curve(*RAINBOW)),
                       behavior("scaleStatic", min=4, max=4), addAtBack=True),
    **{mode: emitter(FLY, FAN, behavior("colorStatic", color="c06020"), behavior("alphaStatic", alpha=0.5),
                     behavior("blendMode", blendMode=mode)) for mode in ("add", "multiply", "screen")},
    "random_texture": emitter(FLY, FAN, behavior("textureRandom", textures=["flag.png", "red.png"])),
    "ordered_texture": emitter(FLY, FAN, behavior("textureOrdered", textures=["flag.png", "red.png"])),
    "animated": emitter(STEADY, behavior("animatedSingle", anim={
        "framerate": 5, "loop": True, "textures": [{"texture": "red.png", "count": 2}, *FRAMES[1:]]})),
    "animated_over_life": emitter(STEADY, behavior("animatedRandom", anims=[
        {"framerate": -1, "textures": frames} for frames in (FRAMES, FRAMES[:1])]), lifetime=ONE_LIFE),
}


def write_cases(folder: Path) -> list[Path]:
    folder.mkdir(exist_ok=True)
    for name, (width, height, color) in IMAGES.items():
        write_png(folder / name, width, b"".join(
            color + (b"\xff" if y < height // 3 or x < width // 4 else b"\0")
            for y in range(height) for x in range(width)))
    for name, config in CASES.items():
        (folder / f"{name}.json").write_text(json.dumps(config))
    return [folder / f"{name}.json" for name in CASES]
