"""Times the whole of `dejaku verify` beside GAP finding one shortest word for t.

Usage: python3 benches/verify.py        (needs GAP and GNU time)
"""

from collections.abc import Callable

from measure import measure, program

Move = Callable[[int, int], tuple[int, int]]


def permutation(move: Move) -> str:
    """A move of the 81 cells, with rows and columns from 0, as GAP reads it."""
    images = (move(cell // 9, cell % 9) for cell in range(81))
    return f"PermList({[9 * row + column + 1 for row, column in images]})"


def main() -> None:
    turn = permutation(lambda row, column: (column, 8 - row))
    bands = permutation(lambda row, column: ((row + 3) % 6 if row < 6 else row, column))
    rows = permutation(lambda row, column: (1 - row if row < 2 else row, column))
    transpose = permutation(lambda row, column: (column, row))
    script = f"Print(Length(Factorization(Group({turn}, {bands}, {rows}), {transpose})));; QUIT;"

    ours = measure([program(), "verify"], runs=5)
    gap = measure(["gap", "-q", "-b", "--quitonbreak", "-o", "8g"], stdin=script)
    print(f"GAP's word, which may use inverses, has {int(gap.output)} letters")
    for name, run in [("dejaku verify", ours), ("GAP Factorization", gap)]:
        print(
            f"{name:18} {run.seconds:7.3f} s {run.cpu_seconds:7.3f} s CPU {run.megabytes:5.0f} MB"
        )
    print(
        f"ratio {gap.seconds / ours.seconds:.0f}, by CPU {gap.cpu_seconds / ours.cpu_seconds:.0f}"
    )


if __name__ == "__main__":
    main()
