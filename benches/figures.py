"""Times the paper's figures beside `verify`, and weighs the pages of a very hard puzzle."""

import sys
import tempfile
from pathlib import Path

from measure import corpus, measure, program

RUNS = 15
MOST_BYTES = 2_000_000


def main() -> int:
    dejaku = program()
    with tempfile.TemporaryDirectory() as folder:
        verify = measure([dejaku, "verify"], runs=RUNS)
        figures = measure([dejaku, "figure", "paper", "--out", folder], runs=RUNS)
        for name, run in [("verify", verify), ("figure paper", figures)]:
            times = f"{run.seconds:.3f} s, {run.cpu_seconds:.3f} s of CPU"
            print(f"{name:14}{times}, {run.megabytes:.0f} MB")
        ratio = figures.seconds / verify.seconds
        cpu_ratio = figures.cpu_seconds / verify.cpu_seconds
        print(f"figures / verify: {ratio:.2f}, and {cpu_ratio:.2f} by CPU")

        lines = corpus("puzzles/forum-hardest.txt").read_text().splitlines()
        puzzle = next(line for line in lines if not line.startswith("#"))[:81]
        twin = measure([dejaku, "apply", puzzle, "--symmetry", "r * (159483726)"]).output.strip()
        page, sizes = Path(folder) / "page.html", []
        for command in (["explain", puzzle], ["dejavu", puzzle, twin]):
            run = measure([dejaku, *command, "--out", str(page)])
            sizes.append(page.stat().st_size)
            print(f"{command[0]:14}{sizes[-1] / 1e6:.2f} MB page, {run.cpu_seconds:.1f} s of CPU")
    return int(ratio > 1 or max(sizes) >= MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
