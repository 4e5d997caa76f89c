"""Times `group order` on steps of a solution and their sound converses, beside GAP.

Four of them should take under a second. Six should take less than GAP needs for the exported group.
Uniform choices rarely feed each other, so half of the families are grown along the feeding.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
from dataclasses import dataclass

from measure import measure, program

PUZZLES = [
    "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2",
    "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........",
]
GAP_SECONDS = 20


@dataclass(frozen=True)
class Deduction:
    trigger: frozenset[str]
    implied: frozenset[str]

    def __str__(self) -> str:
        return f"F({' '.join(sorted(self.trigger))}; {' '.join(sorted(self.implied))})"

    def touches(self, other: "Deduction") -> bool:
        return bool(self.implied & other.trigger or other.implied & self.trigger)


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def deductions(dejaku: str, puzzle: str) -> list[Deduction]:
    """The steps of the puzzle's solution, and those of their converses that are sound."""
    found = []
    for step in json.loads(output(dejaku, "explain", puzzle, "--json"))["steps"]:
        trigger = step["trigger"]
        implied = step["implied"]
        found.append(Deduction(frozenset(trigger), frozenset(implied)))
        converse = ["--trigger", " ".join(implied), "--packets", " ".join(trigger)]
        if json.loads(output(dejaku, "implies", *converse, "--json"))["implies"]:
            found.append(Deduction(frozenset(implied), frozenset(trigger)))
    return found


def family(pool: list[Deduction], size: int, linked: bool, rng: random.Random) -> list[str]:
    chosen: list[Deduction] = []
    while len(chosen) < size:
        rest = [one for one in pool if one not in chosen]
        links = [sum(map(one.touches, chosen)) ** 3 for one in rest]
        chosen += rng.choices(rest, links if linked and any(links) else None)
    return list(map(str, chosen))


def gap(dejaku: str, words: list[str]) -> tuple[float, str | None]:
    """GAP's CPU seconds and its answer, or else the time after which it was stopped."""
    text = output(dejaku, "export", "gap", *words) + 'Print(Size(G), "\\n"); QUIT;'
    try:
        run = measure(["timeout", str(GAP_SECONDS), "gap", "-q", "-b", "--quitonbreak"], text)
    except subprocess.CalledProcessError as error:
        if error.returncode != 124:
            raise
        return GAP_SECONDS, None
    return run.cpu_seconds, "".join(filter(str.isdigit, run.output))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fours", type=int, default=200, help="families of four for each puzzle")
    parser.add_argument("--sixes", type=int, default=10, help="families of six for each puzzle")
    counts = parser.parse_args()
    dejaku = program()
    rng = random.Random(0)
    fours = []
    ratios = []
    for puzzle in PUZZLES:
        pool = deductions(dejaku, puzzle)
        print(f"{puzzle}: {len(pool)} steps and converses")
        for number in range(counts.fours):
            words = family(pool, 4, number % 2 == 0, rng)
            fours.append(measure([dejaku, "group", "order", *words]).cpu_seconds)
        for number in range(counts.sixes):
            words = family(pool, 6, number % 2 == 0, rng)
            ours = measure([dejaku, "group", "order", *words])
            order = ours.output.strip()
            seconds, theirs = gap(dejaku, words)
            if theirs not in (order, None):
                sys.exit(f"GAP finds {theirs} and dejaku {order} for {words}")
            ratios.append(seconds / ours.cpu_seconds)
            print(
                f"  six, order of {len(order)} digits: {ours.cpu_seconds:.3f} s and "
                f"{ours.megabytes:.0f} MB; GAP {'' if theirs else 'over '}{seconds:.2f} s"
            )
    print(f"{len(fours)} fours: median {statistics.median(fours):.3f} s, most {max(fours):.3f} s")
    print(
        f"{len(ratios)} sixes: GAP's whole run takes {statistics.median(ratios):.1f} times as long "
        f"(median), at least {min(ratios):.1f}"
    )
    if max(fours) >= 1 or min(ratios) <= 1:
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
