"""Times each shard of the 9x9 census as a process of its own, as a batch scheduler would run it.

Usage: python3 benches/shards.py [SIZE...] [--shards N]

It fails if a shard of size 12 takes more than 5% of the whole, by either measure.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from measure import measure, program

EVEN_SIZE, MOST = 12, 0.05


def report(size: int, count: int, store: Path) -> float:
    """Prints a row, and gives the largest share that one shard has."""
    census = [program(), "triggers", "--packet", "r1c1!=1", "--max-size", str(size), "--counts"]
    census += ["--threads", "1", "--json", "--store", str(store)]
    runs = [measure([*census, "--shard", f"{number + 1}/{count}"]) for number in range(count)]
    stored = [json.loads(run.output) for run in runs]
    seconds = [run.cpu_seconds for run in runs]
    # Each process makes the same tables first, which evens out the seconds but is not in the steps.
    steps = [json.loads(Path(shard["file"]).read_text())["steps"] for shard in stored]
    shares = [max(amounts) / sum(amounts) for amounts in (seconds, steps)]
    merged = json.loads(measure([*census, "--merge"]).output)
    classes = sum(row["classes"] for row in merged["sizes"])
    print(
        f"{size:>4} {classes:>7} {sum(steps):>13,} {sum(seconds):>7.1f}",
        f"{sum(seconds) / 3600:>10.4f} {min(seconds):>8.2f} {max(seconds):>7.2f}",
        f"{shares[0]:>8.1%} {shares[1]:>8.1%} {max(run.megabytes for run in runs):>4.0f}",
        flush=True,
    )
    return max(shares)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", type=int, default=range(10, 15))
    parser.add_argument("--shards", type=int, default=64)
    options = parser.parse_args()
    print("size classes         steps   CPU s core-hours quickest slowest   of CPU of steps   MB")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shares = {size: report(size, options.shards, folder / str(size)) for size in options.sizes}
    if shares.get(EVEN_SIZE, 0) > MOST:
        sys.exit(f"a shard of size {EVEN_SIZE} takes more than {MOST:.0%} of the whole")


if __name__ == "__main__":
    main()
