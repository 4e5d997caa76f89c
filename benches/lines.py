"""Puzzles and packet sets as lines of text, and their images, without the program's help."""

import random
from collections.abc import Sequence

DIGITS = "123456789"

# For each cell, the digits that it names: a puzzle's clue, or else its packets.
Cells = list[list[int]]


def cells_of(line: str) -> Cells:
    """The cells of a puzzle or of a packet set."""
    if len(line) == 81:
        return [[DIGITS.index(c)] if c in DIGITS else [] for c in line]
    return [[d for d in range(9) if line[9 * cell + d] == "."] for cell in range(81)]


def scrambled(line: str, rng: random.Random) -> str:
    """The image of a line under a uniformly random symmetry."""
    rows, columns = (
        [3 * band + at for band in rng.sample(range(3), 3) for at in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    down, right = rng.choice([(9, 1), (1, 9)])
    labels, cells = rng.sample(range(9), 9), cells_of(line)
    moved = [[labels[d] for d in cells[down * r + right * c]] for r in rows for c in columns]
    if len(line) == 81:
        return "".join(DIGITS[cell[0]] if cell else "." for cell in moved)
    return "".join("." if d in cell else DIGITS[d] for cell in moved for d in range(9))


def text(lines: Sequence[str]) -> str:
    return "\n".join(lines) + "\n"
