#!/usr/bin/env python3
"""Writes the reel's beat to music.ogg beside this file. It needs the ffmpeg program, with libopus."""

import random
import subprocess
from array import array
from collections.abc import Callable
from math import exp, sin, tanh, tau
from pathlib import Path

Wave = Callable[[float], float]  # from a phase in cycles, or from a time in seconds, to a level

SAMPLES = 32000  # a second
BEAT = 0.5  # seconds. All moments below are in beats, as are the markers of arsenal.json
END = 30
REVEAL = 26
BLASTS = (6, 14, 22, REVEAL)
HITS = (4, 5, 8, 10, 11, 16, 17.5, 18, 20, 21, 21.5)
SHOTS = ((2, 1.5), (9, 0.4), (12.5, 1.5), (17, 0.3), (17.5, 0.3), (19, 0.8))  # when, and for how long
# A bar's root in semitones above A1, and its third: Am F, Am G, F G. The logo lands on A major.
BARS = ((0, 3), (-4, 4), (0, 3), (-2, 4), (-4, 4), (-2, 4))

noise = random.Random(7)


def saw(phase: float) -> float:
    return sum(sin(tau * phase * harmonic) / harmonic for harmonic in (1, 2, 3, 4, 5)) * 0.6


def reed(phase: float) -> float:
    return tanh(3 * sin(tau * phase)) * 0.8


def pulse(phase: float) -> float:
    return 0.9 if phase % 1 < 0.25 else -0.3


def tone(wave: Wave, semitones: float, decay: float) -> Wave:
    pitch = 55 * 2 ** (semitones / 12)
    return lambda t: wave(pitch * t) * exp(-decay * t)


def kick(decay: float) -> Wave:
    return lambda t: tanh(2 * sin(tau * (46 * t + 4 * (1 - exp(-38 * t)))) * exp(-decay * t))


def hiss(grit: int, decay: float) -> Wave:
    """Noise that glides between `grit` random levels a second, so a low one rumbles."""
    levels = [noise.uniform(-1, 1) for _ in range(3 * grit + 2)]

    def level(t: float) -> float:
        step, share = divmod(t * grit, 1)
        return (levels[int(step)] * (1 - share) + levels[int(step) + 1] * share) * exp(-decay * t)
    return level


def zap(t: float) -> float:
    return saw(165 * t + 110 * (1 - exp(-14 * t)) + 0.5 * sin(tau * 31 * t))


class Tape:
    def __init__(self) -> None:
        self.sides = [[0.0] * round(END * BEAT * SAMPLES) for _ in "LR"]

    def add(self, beat: float, beats: float, sound: Wave, volume: float, lean: float = 0) -> None:
        """Both ends are ramped against clicks. `lean` runs from -1 on the left to 1 on the right."""
        first = round(beat * BEAT * SAMPLES)
        count = min(round(beats * BEAT * SAMPLES), len(self.sides[0]) - first)
        for n in range(count):
            level = volume * sound(n / SAMPLES) * min(1, n / 40, (count - n) / 400)
            self.sides[0][first + n] += level * (1 - lean)
            self.sides[1][first + n] += level * (1 + lean)

    def echoed(self, beat: float, beats: float, sound: Wave, volume: float) -> None:
        for delay, share, lean in ((0, 1, 0), (0.75, 0.35, -0.8), (1.5, 0.15, 0.8)):
            self.add(beat + delay, beats, sound, volume * share, lean)

    def swell(self, until: float, beats: float) -> None:
        self.add(until - beats, beats, hiss(9000, -4 / (beats * BEAT)), 0.005)

    def master(self) -> bytes:
        """Saturates the mix softly, and fades its last second."""
        total = len(self.sides[0])
        return array("f", (0.8 * tanh(level) * min(1, (total - n) / SAMPLES)
                           for n, pair in enumerate(zip(*self.sides)) for level in pair)).tobytes()


def groove(tape: Tape) -> None:
    """Each act has a lead of its own: a saw, a reed, and a console's pulse."""
    for tick in range(16 * len(BARS)):
        beat, (root, third) = tick / 4, BARS[tick // 16]
        wave = (saw, reed, pulse)[tick // 32]
        step = (0, 7, 12, third + 12, 7, 12, 19, 12)[tick % 8]
        tape.echoed(beat, 0.45, tone(wave, 24 + root + step, 13), 0.13)
        if beat < 2:
            continue
        tape.add(beat, 0.2, hiss(22000, 55), 0.13 if tick % 4 == 2 else 0.05, 0.3)
        if tick % 4:
            tape.add(beat, 0.24, tone(saw, root + (12 if tick % 4 == 3 else 0), 6), 0.3)
        else:
            tape.add(beat, 0.7, kick(13), 0.55)
        if tick % 8 == 4:
            tape.add(beat, 0.5, hiss(8000, 17), 0.36)


def action(tape: Tape) -> None:
    for beat, beats in SHOTS:
        tape.add(beat, beats, zap, 0.15)
    for beat in HITS:
        tape.add(beat, 1, hiss(3500, 10), 0.42)
    for beat in BLASTS:
        tape.add(beat, 4, kick(2.6), 0.55)
        for lean in (-0.7, 0.7):
            tape.add(beat, 4, hiss(700, 3), 0.4, lean)
            tape.add(beat, 4, hiss(14000, 4), 0.12, lean)
    for until, beats in ((2, 2), (8, 1), (12.5, 1.5), (16, 1), (REVEAL, 2)):
        tape.swell(until, beats)


def finale(tape: Tape) -> None:
    for index, note in enumerate((24, 28, 31, 36, 40, 43, 48)):
        tape.echoed(REVEAL - 2 + index / 4, 0.5, tone(reed, note, 10), 0.11)
        for lean in (-0.6, 0.6):
            tape.add(REVEAL, END - REVEAL, tone(saw, note - 12 + lean / 8, 1.2), 0.075, lean)


def main() -> None:
    tape = Tape()
    for layer in (groove, action, finale):
        layer(tape)
    command = f"ffmpeg -v error -y -f f32le -ac 2 -ar {SAMPLES} -i - -c:a libopus -b:a 64k -bitexact".split()
    subprocess.run([*command, str(Path(__file__).parent / "music.ogg")], input=tape.master(), check=True)


if __name__ == "__main__":
    main()
