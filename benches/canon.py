"""Times `canon` beside nauty's labelg, and fails unless both find the same classes.

Run it as `DEJAKU_CORPUS=… python3 benches/canon.py`. A run repeats two scrambled copies of up
to 2,000 lines of a set. nauty gets a small graph, already in its own format: the 18 lines, their 6
bands and stacks, the 2 directions, the 9 digits, and only the cells that say something. On each set
it runs with whichever of its options is fastest on a sample. Times are CPU times of the whole
process on one thread.
"""

import json
import random
from collections.abc import Iterator

from lines import DIGITS, cells_of, scrambled, text
from measure import corpus, measure, program

SEED = 1
COLOURS = "-f" + "a" * 18 + "b" * 6 + "c" * 2 + "d" * 9
# Traces (-t) takes no colours. The check of the classes shows that it needs none here.
OPTIONS = [[COLOURS], [COLOURS, "-S"], [COLOURS, "-S", "-i8"], [COLOURS, "-S", "-i13"], ["-t"]]
MOST, SAMPLE = 2000, 400


def sparse6(line: str) -> str:
    """The graph of a line. Pencil marks name their candidates, if those are fewer."""
    cells = cells_of(line)
    if sum(map(len, cells)) > 364:
        cells = [[d for d in range(9) if d not in cell] for cell in cells]
    edges = [(18 + at // 3, at) for at in range(18)] + [(24 + at // 3, 18 + at) for at in range(6)]
    size = 35
    for cell, digits in enumerate(cells):
        if digits:
            edges += [(size, cell // 9), (size, 9 + cell % 9), *((size, 26 + d) for d in digits)]
            size += 1
    width, bits, current = (size - 1).bit_length(), "", 0
    for high, low in edges:
        if high > current + 1:
            bits += f"1{high:0{width}b}"
        bits += f"{int(high == current + 1)}{low:0{width}b}"
        current = high
    bits += "1" * (-len(bits) % 6)
    head = [size] if size < 63 else [63, 0, size >> 6, size & 63]
    body = [int(bits[at : at + 6], 2) for at in range(0, len(bits), 6)]
    return ":" + "".join(chr(63 + value) for value in head + body)


def classes(output: str) -> list[int]:
    """For each line, the first one that is equal to it."""
    first: dict[str, int] = {}
    return [first.setdefault(form, at) for at, form in enumerate(output.splitlines())]


def sets(dejaku: str, rng: random.Random) -> Iterator[tuple[str, list[str], int]]:
    """Each set's name and lines, and how many repeats make a run long enough."""

    def read(name: str) -> list[str]:
        return corpus(f"puzzles/{name}").read_text().split()

    yield "17-clue puzzles", rng.sample(read("17-clue.txt"), MOST), 20
    hard = read("top1465.txt")
    yield "top1465 puzzles", hard, 20
    solved = measure([dejaku, "solve", "-", "--json"], text(hard)).output
    boards = [json.loads(answer)["board"] for answer in solved.splitlines()]
    yield "their boards", boards, 2
    yield "pencil-mark puzzles", read("pencilmark.txt"), 10

    def marks(packets: set[int]) -> str:
        return "".join("." if at in packets else DIGITS[at % 9] for at in range(729))

    def half_solved(board: str) -> str:
        open_cells = {cell for cell in range(81) if rng.random() < 0.5}
        wrong = (at for at in range(729) if DIGITS[at % 9] != board[at // 9])
        return marks({at for at in wrong if at // 9 not in open_cells or rng.random() < 0.75})

    yield "half-solved pencil marks", [half_solved(board) for board in boards], 3
    sparse = (marks(set(rng.sample(range(729), rng.randint(6, 14)))) for _ in range(MOST))
    yield "6 to 14 random packets", list(sparse), 5


def main() -> None:
    dejaku, rng = program(), random.Random(SEED)
    print("| set | lines | dejaku, µs | nauty, µs | its options | ratio |")
    print("|---|---|---|---|---|---|")
    for name, originals, repeats in sets(dejaku, rng):
        lines = [scrambled(line, rng) for line in originals * 2]
        graphs, lines = [sparse6(line) for line in lines] * repeats, lines * repeats
        sample = text(graphs[:SAMPLE])
        labelg = ["nauty-labelg", "-q"]
        options = min(OPTIONS, key=lambda more: measure(labelg + more, sample).cpu_seconds)
        theirs = measure(labelg + options, text(graphs), runs=2)
        ours = measure([dejaku, "canon", "-", "--threads", "1"], text(lines), runs=2)
        if classes(ours.output) != classes(theirs.output):
            raise SystemExit(f"{name}: dejaku and nauty find different classes")
        mine, peer = (1e6 * run.cpu_seconds / len(lines) for run in (ours, theirs))
        used = " ".join(option for option in options if option != COLOURS) or "none"
        print(f"| {name} | {len(lines):,} | {mine:.1f} | {peer:.1f} | {used} | {peer / mine:.1f} |")


if __name__ == "__main__":
    main()
