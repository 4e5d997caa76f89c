"""Times `dejaku rate` beside skfr on one thread, and compares their ratings.

    DEJAKU_CORPUS=... python3 benches/rate.py PATH_TO_SKFR

skfr (github.com/dobrichev/skfr) is a fast version of Sudoku Explainer's rating. It always uses
uniqueness, so dejaku runs both with and without `--assume-unique`.
"""

import argparse
import bisect
import contextlib
import json
import os
import re
import statistics
import tempfile
from pathlib import Path

from measure import corpus, measure, program


def ranks(values: list[float]) -> list[float]:
    """Equal values share their mean rank."""
    ordered = sorted(values)
    return [(bisect.bisect_left(ordered, v) + bisect.bisect_right(ordered, v)) / 2 for v in values]


def run_skfr(skfr: Path, puzzles: list[str]) -> tuple[float, list[float]]:
    """Its CPU seconds, and its rating of each puzzle."""
    os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("puzzles.txt").write_text("\n".join(puzzles) + "\n")
        seconds = measure([str(skfr), "-ipuzzles"]).cpu_seconds
        rated = dict(re.findall(r"(\S{81}) ED=([\d.]+)", Path("puzzles_rat.txt").read_text()))
    return seconds, [float(rated[puzzle]) for puzzle in puzzles]


def main() -> None:
    parser = argparse.ArgumentParser(description="Times dejaku rate beside skfr.")
    parser.add_argument("skfr", type=Path, help="the skfr program")
    parser.add_argument("--puzzles", type=Path, help="default: top1465.txt of the corpus")
    parser.add_argument("--first", type=int, help="rate only so many puzzles")
    arguments = parser.parse_args()
    file = arguments.puzzles or corpus("puzzles/top1465.txt")
    puzzles = file.read_text().split()[: arguments.first]
    dejaku = program()
    peer_seconds, peer_ratings = run_skfr(arguments.skfr.resolve(), puzzles)
    print(f"{len(puzzles)} puzzles, one thread\n{'skfr':<28}{peer_seconds:7.2f} CPU s")
    for flags in ([], ["--assume-unique"]):
        command = [dejaku, "rate", "-", "--json", "--threads", "1", *flags]
        run = measure(command, "\n".join(puzzles))
        ratings = [json.loads(line)["rating"] for line in run.output.splitlines()]
        rho = statistics.correlation(ranks(ratings), ranks(peer_ratings))
        print(
            f"{' '.join(['dejaku rate', *flags]):<28}{run.cpu_seconds:7.2f} CPU s, "
            f"{peer_seconds / run.cpu_seconds:.1f} times as fast, rank correlation {rho:.3f}"
        )


if __name__ == "__main__":
    main()
