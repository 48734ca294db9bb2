#!/usr/bin/env python3
"""usage: tests/bench/languages.py FXREEL

Times five languages of a trailer against one. It is ten seconds of the showcase at 720p, to MP4, and its
words cover a fifth of that in two titles. Exits 1 if the goal is missed.
"""
from timing import ROOT, Bench, run

GOAL_RATIO = 2.5


def main(bench: Bench) -> bool:
    (bench.folder / "words.csv").write_text("key,en,de,fr,es,it\nsoon,Soon,Bald,Bientôt,Pronto,Presto\n",
                                            encoding="utf-8")
    titles: list[dict[str, object]] = [
        {"type": "text", "text": "{soon}", "size": 60, "pin": "center", "start": start, "end": start + 1}
        for start in (2, 8)]
    scene = bench.scene(titles, canvas=[1280, 720], fps=30, strings="words.csv",
                        shots=[{"scene": str(ROOT / "scenes/showcase.json"), "duration": 10}])
    one = bench.best("render", scene, "-o", "one.mp4", runs=2).seconds
    five = bench.best("render", scene, "-o", "{variant}.mp4", "--each-variant", "all", runs=2).seconds
    print(f"one language {one:.1f} s, five {five:.1f} s: {five / one:.2f} times (at most {GOAL_RATIO})")
    return five / one <= GOAL_RATIO


if __name__ == "__main__":
    run(main, __doc__)
