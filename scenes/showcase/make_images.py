#!/usr/bin/env python3
"""Paints the trailer's soft images beside this file. Most are grey, and the scenes tint them."""

import math
import random
import struct
import zlib
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

# Takes x and y in -1..1, with y up. Gives grey and alpha, or red, green, blue and alpha, in 0..1.
Shader = Callable[[float, float], tuple[float, ...]]

RAMPS: dict[str, dict[float, str]] = {
    "haze.png": {0: "ffffffff", 1: "ffffff00"},
    "night_sky.png": {0: "5aa8a8ff", 0.08: "5aa8a8ff", 0.21: "276a7cff", 0.39: "103650ff", 0.61: "081a30ff",
                      1: "040a18ff"},
    "night_sea.png": {0: "040d18ff", 0.3: "040d18ff", 0.72: "0a2438ff", 0.93: "1f5a70ff", 1: "4c98a0ff"},
    "dawn_sky.png": {0: "ffe2a0ff", 0.07: "ffe2a0ff", 0.13: "ffa860ff", 0.23: "c8645cff", 0.36: "3c4468ff",
                     0.53: "10243eff", 1: "060e20ff"},
    "dawn_sea.png": {0: "050d1aff", 0.3: "050d1aff", 0.72: "1c2440ff", 0.93: "8c4c54ff", 1: "f8b070ff"},
    "deep.png": {0: "020812ff", 0.25: "020812ff", 0.6: "041c30fc", 0.84: "0c4c64f0", 1: "20848cd8"},
}

DICE = random.Random(7)
LATTICE = [[DICE.random() for _ in range(64)] for _ in range(64)]


def smoothstep(low: float, high: float, value: float) -> float:
    share = min(max((value - low) / (high - low), 0.0), 1.0)
    return share * share * (3 - 2 * share)


def noise(x: float, y: float) -> float:
    column, row = math.floor(x), math.floor(y)
    across, up = smoothstep(0, 1, x - column), smoothstep(0, 1, y - row)
    below, above = (line[column % 64] * (1 - across) + line[(column + 1) % 64] * across
                    for line in (LATTICE[row % 64], LATTICE[(row + 1) % 64]))
    return below * (1 - up) + above * up


def fractal(x: float, y: float, octaves: int = 5) -> float:
    """Noise about 0. Each octave is turned, which hides the lattice."""
    total = 0.0
    for octave in range(octaves):
        total += (noise(x, y) - 0.5) * 0.53 ** octave
        x, y = 1.6 * x - 1.2 * y + 5, 1.2 * x + 1.6 * y + 9
    return total


def cloud(x: float, y: float) -> tuple[float, float]:
    """A bank with a flat base, which is brightest where it thins out upwards."""
    def density(height: float) -> float:
        outline = 0.62 - x * x - (height + 0.3) ** 2 * (0.8 if height > -0.3 else 4.5)
        return outline + 0.62 * fractal(5 * x + 3, 2.2 * height + 11)

    here = density(y)
    margin = smoothstep(1, 0.85, max(abs(x), abs(y)))
    return 0.5 + 0.5 * smoothstep(0.75, -0.1, density(y + 0.14)), smoothstep(0, 0.3, here) * margin


def mist(x: float, y: float) -> tuple[float, float]:
    wisps = fractal(3 * x + 20, 3.5 * y + fractal(4 * x, 2 * y, 2))
    return 1, smoothstep(-0.55, 0.6, wisps) * smoothstep(1, 0.3, abs(x)) * smoothstep(1, 0, abs(y))


def moon(x: float, y: float) -> tuple[float, float]:
    radius = math.hypot(x, y)
    bulge = 1 + 0.4 * radius ** 4
    seas = smoothstep(-0.08, 0.25, fractal(1.9 * x * bulge + 31, 1.9 * y * bulge + 4))
    craters = fractal(11 * x * bulge, 11 * y * bulge, 3)
    return 0.97 - 0.13 * seas + 0.05 * craters, smoothstep(0.99, 0.978, radius)


def flame(x: float, y: float) -> tuple[float, float]:
    """A ragged puff, of which many make a fire."""
    body = smoothstep(1, 0.1, math.hypot(x, y))
    return 1, body * smoothstep(-0.1, 1, 0.7 * body + 0.8 * fractal(2.6 * x + 40, 2.6 * y + 17, 4))


def glow(x: float, y: float) -> tuple[float, float]:
    return 1, math.pow(max(1 - math.hypot(x, y), 0), 2.3)


def beam(x: float, y: float) -> tuple[float, float]:
    """A shaft of light that widens and fades from the left."""
    along = (x + 1) / 2
    return 1, smoothstep(1, 0, abs(y) / (0.04 + 0.96 * along)) * math.pow(1 - along, 1.3)


def ramp(stops: dict[float, str]) -> Shader:
    """Colours from the bottom up. On a software driver an image is cheaper than a gradient that moves."""
    def shader(_: float, y: float) -> tuple[float, ...]:
        height = (y + 1) / 2
        low, high = next(pair for pair in pairwise(stops) if height <= pair[1])
        share = (height - low) / (high - low)
        channels = zip(bytes.fromhex(stops[low]), bytes.fromhex(stops[high]))
        return tuple((below + (above - below) * share) / 255 for below, above in channels)

    return shader


def save(name: str, width: int, height: int, shader: Shader) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    channels = len(shader(0, 0))
    rows = bytearray()
    for row in range(height):
        line = [round(255 * min(value, 1)) for column in range(width)
                for value in shader((2 * column + 1) / width - 1, 1 - (2 * row + 1) / height)]
        rows.append(1)  # PNG's filter that stores each pixel less the one to its left
        rows.extend((value - left) % 256 for value, left in zip(line, [0] * channels + line))
    header = struct.pack(">IIBBBBB", width, height, 8, 4 if channels == 2 else 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")
    Path(__file__).with_name(name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


if __name__ == "__main__":
    save("cloud.png", 640, 200, cloud)
    save("mist.png", 384, 96, mist)
    save("moon.png", 400, 400, moon)
    save("glow.png", 192, 192, glow)
    save("beam.png", 384, 96, beam)
    save("flame.png", 96, 96, flame)
    for name, stops in RAMPS.items():
        save(name, 1, 256, ramp(stops))
