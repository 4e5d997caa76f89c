"""Times `dejaku generate` beside qqwing on one thread, and then some orders.

    python3 benches/generate.py

qqwing gets no symmetry and no difficulty, so it keeps every puzzle that it makes.
"""

import statistics

from measure import measure, program

ORDERS = [
    ("--level junior", 1000),
    ("--level easy", 1000),
    ("--level mild", 1000),
    ("--level advanced", 300),
    ("--level fiendish", 300),
    ("--level samurai", 10),
    ("--geometry samurai", 30),
    ("--pattern half-turn", 5000),
    ("--symmetry r^2*(19)(28)(37)(46)", 5000),
    ("--needs x-wing", 30),
    ("--needs swordfish", 3),
    ("--packets", 10),
]


def report(name: str, command: list[str], count: int) -> float:
    """Prints a line for a command that makes `count` puzzles, and gives CPU seconds for each."""
    run = measure([*command, str(count)])
    puzzles = run.output.split()
    if len(puzzles) != count:
        raise SystemExit(f"{name} made {len(puzzles)} puzzles, not {count}")
    each = run.cpu_seconds / count
    digits = statistics.mean(len(puzzle) - puzzle.count(".") for puzzle in puzzles)
    print(f"{name:<34}{count:>8}{1000 * each:>12.3f}{digits:>8.1f}{run.megabytes:>6.0f}")
    return each


def main() -> None:
    generate = [program(), "generate", "--threads", "1"]
    print(f"{'':<34}{'puzzles':>8}{'CPU ms each':>12}{'digits':>8}{'MB':>6}")
    peer = report("qqwing", ["qqwing", "--one-line", "--generate"], 1000)
    own = report("dejaku generate", [*generate, "--count"], 50_000)
    print(f"dejaku is {peer / own:.0f} times as fast\n")
    for order, count in ORDERS:
        report(order, [*generate, *order.split(), "--count"], count)


if __name__ == "__main__":
    main()
