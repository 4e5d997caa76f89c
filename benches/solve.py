"""Times `solve` and `canon` beside other programs, and fails unless their answers agree.

Run it as `DEJAKU_CORPUS=… python3 benches/solve.py --tdoku PATH --crate PATH --schoku PATH
--minlex PATH`, with any of the four. tdoku and the `sudoku` crate are libraries: PATH is a program
around one, which `PATH FILE LIMIT` makes print each line's number of boards, up to the limit.

All programs get the same scrambled lines, in turn, and the quickest of some runs counts. Times are
of the whole process, from start to exit, with its output going to a file.
"""

import argparse
import random
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lines import scrambled, text
from measure import Measure, corpus, measure, program

SEED = 1
NO_LIMIT = 10**9
# Each set, its limit, and so many lines that a run of ours takes some tenths of a second.
SETS = [
    ("17-clue", 2, 300_000),
    ("top1465", 2, 60_000),
    ("forum-hardest", 2, 7_500),
    ("many-boards", 2, 200_000),
    ("pencilmark", 2, 40_000),
    ("many-boards", NO_LIMIT, 10_000),
]
SPARSE_IMAGES = 20


@dataclass(frozen=True)
class Peer:
    """A command, and a test of its output against ours."""

    name: str
    command: list[str]
    agrees: Callable[[str, list[str]], bool]


def counts(answers: Sequence[str]) -> list[int]:
    """The numbers of boards in lines that `solve` printed."""
    return [int(re.sub(r"\D", "", answer.split("\t")[1]) or 0) for answer in answers]


def solvers(paths: argparse.Namespace, file: Path, limit: int, is_puzzle: bool) -> list[Peer]:
    """The peers that can do this job."""

    def same_counts(output: str, ours: list[str]) -> bool:
        return list(map(int, output.split())) == counts(ours)

    boards = file.with_suffix(".boards")

    def same_boards(output: str, ours: list[str]) -> bool:
        # Schoku gives a board for each puzzle, but only the total of those that have more.
        several = re.search(r"(\d+) +puzzles had more than one", output)
        lines = zip(boards.read_text().split(), ours, counts(ours), strict=True)
        return (int(several[1]) if several else 0) == counts(ours).count(2) and all(
            theirs[82:] == answer[:81] for theirs, answer, count in lines if count == 1
        )

    peers = [Peer("tdoku", [paths.tdoku, str(file), str(limit)], same_counts)]
    if is_puzzle:
        peers.append(Peer("crate", [paths.crate, str(file), str(limit)], same_counts))
    if is_puzzle and limit == 2:
        command = [paths.schoku, "-rM", "-t1", str(file), str(boards)]
        peers.append(Peer("Schoku", command, same_boards))
    return [peer for peer in peers if peer.command[0]]


def race(name: str, ours: list[str], peers: list[Peer], items: int | None, runs: int) -> Measure:
    """Prints a row of the table, and gives our run. With no `items`, times are for each board."""
    commands = [[*ours, "--threads", "1"], [*ours, "--threads", "2"], *(p.command for p in peers)]
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    by_command: list[Sequence[Measure]] = list(zip(*rounds, strict=True))
    one, two, *theirs = (min(own, key=lambda run: run.seconds) for own in by_command)
    answers = one.output.splitlines()
    if two.output != one.output:
        raise SystemExit(f"{name}: two threads give other answers")
    for peer, run in zip(peers, theirs, strict=True):
        if not peer.agrees(run.output, answers):
            raise SystemExit(f"{name}: {peer.name} gives other answers")
    each = 1e6 / (items or sum(counts(answers)))
    others = [f"{p.name} {run.seconds * each:.3g}" for p, run in zip(peers, theirs, strict=True)]
    ratio = f"{one.seconds / min(run.seconds for run in theirs):.2f}" if theirs else ""
    cells = [name, f"{one.seconds * each:.3g}", ", ".join(others), ratio]
    print("|", " | ".join(cells), f"| {one.seconds / two.seconds:.2f} |", flush=True)
    return one


def sparse(dejaku: str, rng: random.Random) -> None:
    print(f"\n| sparse set | as given, s | slowest of {SPARSE_IMAGES} images, s |\n|---|---|---|")
    for row in corpus("puzzles/sparse.tsv").read_text().splitlines()[1:]:
        name, count, _, line = row.split("\t")
        lines = [line, *(scrambled(line, rng) for _ in range(SPARSE_IMAGES))]
        runs = [measure([dejaku, "solve", "-", "--threads", "1"], line) for line in lines]
        if set(counts([run.output for run in runs])) != {int(count)}:
            raise SystemExit(f"{name}: the count is not {count}")
        print(f"| {name} | {runs[0].seconds:.3f} | {max(run.seconds for run in runs[1:]):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for peer in ["tdoku", "crate", "schoku", "minlex"]:
        parser.add_argument(f"--{peer}", metavar="PATH")
    parser.add_argument("--runs", type=int, default=5)
    paths, dejaku, rng = parser.parse_args(), program(), random.Random(SEED)
    print("| job | dejaku, µs | peers, µs | dejaku ÷ fastest | gain from 2 threads |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lines.txt"

        def write(originals: list[str], size: int) -> None:
            cycle = (originals[at % len(originals)] for at in range(size))
            file.write_text(text([scrambled(line, rng) for line in cycle]))

        def canon(name: str, size: int) -> None:
            minlex = Peer(
                "minlex", [paths.minlex, str(file)], lambda out, ours: out.split() == ours
            )
            peers = [minlex] if paths.minlex else []
            race(f"canon, {name}", [dejaku, "canon", str(file)], peers, size, paths.runs)

        for name, limit, size in SETS:
            originals = corpus(f"puzzles/{name}.txt").read_text().split()
            write(originals, size)
            peers = solvers(paths, file, limit, len(originals[0]) == 81)
            ours = [dejaku, "solve", str(file), "--limit", str(limit)]
            if limit == NO_LIMIT:
                race(f"count {name}, each board", ours, peers, None, paths.runs)
                continue
            answers = race(f"solve {name}", ours, peers, size, paths.runs).output.splitlines()
            if name in ("17-clue", "top1465"):
                canon(name, size)
            if name == "top1465":
                file.write_text(text([answer[:81] for answer in answers]))
                canon("their boards", size)
    sparse(dejaku, rng)


if __name__ == "__main__":
    main()
