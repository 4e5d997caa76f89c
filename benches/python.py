"""A batch of puzzles from Python, against the program on the same file.

Run it where a release build of the package is installed. It needs $DEJAKU_CORPUS.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import dejaku as dk
from measure import corpus, measure, program

RUNS = 5
TARGET = 1.2
# The command, its batch, the corpus file and how many times over.
CASES: list[tuple[str, Callable[..., object], str, int]] = [
    ("solve", dk.batch.solve, "17-clue.txt", 8),
    ("solve", dk.batch.solve, "top1465.txt", 40),
    ("rate", dk.batch.rate, "17-clue.txt", 1),
    ("canon", dk.batch.canonical, "17-clue.txt", 1),
]


def first_column(answer: object) -> list[str]:
    """What the program prints first on each line."""
    if isinstance(answer, dk.batch.Solved):
        return list(map(str, answer.boards))
    if isinstance(answer, dk.batch.Rated):
        return [f"{rating:.1f}" for rating in answer.ratings]
    assert isinstance(answer, list)
    return list(map(str, answer))


def timed(
    batch: Callable[..., object], puzzles: object, threads: int
) -> tuple[float, float, object]:
    """The wall time and the CPU time of the quickest run, and its answer."""
    runs = []
    for _ in range(RUNS):
        start, cpu = time.perf_counter(), time.process_time()
        answer = batch(puzzles, threads=threads)
        runs.append((time.perf_counter() - start, time.process_time() - cpu, answer))
    return min(runs, key=lambda run: run[0])


def main() -> None:
    os.environ["DEJAKU_PROGRESS"] = "0"
    dejaku, worst = program(), 0.0
    print("| batch | threads | program | Python, a list | Python, a file |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "puzzles.txt"
        for command, batch, name, times in CASES:
            lines = corpus(f"puzzles/{name}").read_text().splitlines()
            puzzles = [line[:81] for line in lines if line and not line.startswith("#")] * times
            file.write_text("\n".join(puzzles) + "\n")
            for threads in sorted({1, os.cpu_count() or 1}):
                theirs = measure([dejaku, command, str(file), "--threads", str(threads)], runs=RUNS)
                wanted = [line.split("\t")[0] for line in theirs.output.splitlines()]
                cells = [f"`{command}`, {len(puzzles):,} of {name}", str(threads)]
                cells.append(f"{theirs.seconds:.2f} s")
                for given in puzzles, file:
                    seconds, cpu_seconds, answer = timed(batch, given, threads)
                    assert first_column(answer) == wanted, "the answers differ"
                    ratio, cpu_ratio = seconds / theirs.seconds, cpu_seconds / theirs.cpu_seconds
                    cells.append(f"{ratio:.2f} (CPU {cpu_ratio:.2f})")
                    worst = max(worst, ratio)
                print("|", " | ".join(cells), "|", flush=True)
    print(f"\nAt worst Python takes {worst:.2f} of the program's time; the target is {TARGET}.")


if __name__ == "__main__":
    main()
