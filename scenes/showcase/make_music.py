#!/usr/bin/env python3
"""Plays the trailer's score into music.ogg beside this file. It needs the ffmpeg program, with libopus."""

import math
import random
import subprocess
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path

RATE = 24000
BAR = 2.75  # seconds; the picture cuts every second bar
LENGTH = 28
THUNDER = 8.25  # these two follow the picture
IGNITION = 7 * BAR

# One chord a bar, in MIDI notes: D minor, which turns to D major when the beacon takes.
CHORDS = [(38, 57, 62, 65), (34, 53, 62, 65), (31, 55, 58, 62), (38, 53, 57, 62), (34, 53, 58, 65),
          (41, 53, 60, 69), (36, 55, 60, 64, 67), (38, 50, 57, 62, 66, 69), (31, 50, 59, 62, 67, 71),
          (38, 50, 57, 64, 66, 69)]
# Eight quavers a bar; 0 is a rest.
TUNE = [(74, 0, 0, 81, 0, 0, 77, 76), (74, 0, 0, 0, 0, 0, 69, 72), (74, 0, 0, 82, 0, 0, 81, 79),
        (81, 0, 0, 0, 0, 0, 77, 79), (81, 0, 0, 86, 0, 0, 84, 82), (84, 0, 0, 81, 0, 0, 77, 81),
        (79, 0, 84, 0, 86, 88, 0, 0), (90, 0, 0, 88, 0, 0, 86, 81), (83, 0, 0, 86, 0, 0, 90, 88),
        (86, 0, 0, 0, 0, 0, 0, 0)]
SWELL = [0.45, 0.5, 0.6, 0.7, 0.75, 0.85, 1.0, 1.5, 1.3, 1.0]

DICE = random.Random(1)
TRACK = array("f", bytes(8 * RATE * LENGTH))


def hertz(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def moments(seconds: float) -> Iterator[float]:
    return (sample / RATE for sample in range(int(seconds * RATE)))


def play(start: float, sound: Iterable[float], gain: float, pan: float = 0.5) -> None:
    left, right = gain * math.sqrt(1 - pan), gain * math.sqrt(pan)
    for index, value in zip(range(2 * int(start * RATE), len(TRACK), 2), sound):
        TRACK[index] += left * value
        TRACK[index + 1] += right * value


def chime(note: int, ring: float) -> Iterator[float]:
    """A struck tine, whose overtones die first."""
    turn = math.tau * hertz(note)
    for t in moments(5 * ring):
        overtones = 1.1 * math.exp(-5 * t) * math.sin(3 * turn * t)
        yield min(400 * t, 1) * math.exp(-t / ring) * math.sin(turn * t + overtones)


def strings(note: float, attack: float) -> Iterator[float]:
    """A mellow saw that lasts a bar, and then fades under the next."""
    cycle = [sum(math.sin(k * math.tau * i / 4096) / k * 0.68 ** k for k in range(1, 9)) for i in range(4096)]
    speed, phase = 4096 * hertz(note), DICE.randrange(4096)
    for t in moments(BAR + 0.9):
        yield min(t / attack, 1, (BAR + 0.9 - t) / 1.1) * cycle[int(phase + speed * t) % 4096]


def drum(ring: float) -> Iterator[float]:
    for t in moments(6 * ring):
        yield min(500 * t, 1) * math.exp(-t / ring) * math.sin(math.tau * (49 * t - 3 * math.exp(-24 * t)))


def air(seconds: float, attack: float, cutoff: float) -> Iterator[float]:
    """Noise below `cutoff` hertz that swells and dies: surf, rain, thunder or fire."""
    share = 1 - math.exp(-math.tau * cutoff / RATE)
    once = twice = 0.0
    for t in moments(seconds):
        once += share * (DICE.uniform(-1, 1) - once)
        twice += share * (once - twice)
        yield twice / math.sqrt(share) * min(t / attack, (seconds - t) / (seconds - attack)) ** 2


def compose() -> None:
    for bar, (chord, tune, swell) in enumerate(zip(CHORDS, TUNE, SWELL)):
        start = bar * BAR
        for note in chord:
            for detune, pan in ((-0.06, 0.15), (0.06, 0.85)):
                play(start, strings(note + detune, 0.05 if start == IGNITION else 0.8), 0.06 * swell, pan)
        for quaver, note in enumerate(tune):
            if note:
                play(start + quaver * BAR / 8, chime(note, 0.7), 0.11, 0.55)
            if 2 <= bar <= 8:
                plucked = chord[(1, 2, 3, 2)[quaver % 4]]
                play(start + quaver * BAR / 8, chime(plucked, 0.25), 0.06 * swell, 0.3 + 0.4 * (quaver % 2))
    for bar_time in (2, 3, 4, 4.75, 5, 5.75, 6, 6.25, 6.5, 6.625, 6.75, 8):
        play(bar_time * BAR, drum(0.25), 0.3)
    play(IGNITION, drum(0.8), 0.6)
    for pan in (0.1, 0.9):
        play(0, air(7, 2.5, 500), 0.14, pan)
        play(5, air(7.5, 2.5, 5000), 0.04, pan)
        play(THUNDER, air(3.2, 0.04, 170), 0.7, pan)
        play(IGNITION - 2, air(2.05, 2, 2200), 0.16, pan)
        play(IGNITION, air(3, 0.01, 800), 0.45, pan)
        play(22, air(6, 3, 500), 0.1, pan)


def save() -> None:
    """The hall is a convolution with dying noise, which differs between the ears."""
    left, right = "(2*random(0)-1)*exp(-2.2*t)", "(2*random(1)-1)*exp(-2.2*t)*sgn(random(1)-0.5)"
    graph = (f"aevalsrc='{left}|{right}':s={RATE}:d=3,lowpass=3500[hall];"
             "[0]asplit[dry][send];[send][hall]afir=gtype=gn[wet];"
             "[dry][wet]amix=weights='1.3 0.28':normalize=0,"
             f"alimiter=limit=0.8:level=0,afade=t=out:st={LENGTH - 2}:d=2")
    source = ["-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
    target = ["-ar", "48000", "-ac", "2", "-b:a", "72k", "-c:a", "libopus", "-bitexact"]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *source, "-filter_complex", graph, *target,
                    Path(__file__).with_name("music.ogg")], input=TRACK.tobytes(), check=True)


if __name__ == "__main__":
    compose()
    save()
