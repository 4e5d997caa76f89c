"""Puzzles to order, and the book."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from ._ask import File, GeometryLike, Reply, SetLike, ask, geometry_of, packet_set, several
from ._dejaku import PacketSet, Symmetry
from ._errors import Unknown
from ._record import Record

T = TypeVar("T")


def _all(found: list[T], reply: Reply) -> list[T]:
    if reply.text:
        error = Unknown(reply.text)
        error.found = found
        raise error
    return found


def generate(
    count: int = 1,
    *,
    seed: int = 0,
    level: str | None = None,
    rating: float | tuple[float, float] | str | None = None,
    needs: str | None = None,
    hardest: str | None = None,
    symmetry: Symmetry | str | Iterable[Symmetry | str] = (),
    pattern: Symmetry | str | Iterable[Symmetry | str] = (),
    packets: bool = False,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> list[PacketSet]:
    """Proper, minimal puzzles, no two essentially the same. A seed gives the program's puzzles.

    Each has the `level` and the `rating` or range of ratings, `needs` a strategy, has it as its
    `hardest`, is fixed by each `symmetry`, and has clues in a `pattern` such as "half-turn". With
    `packets` it has no clue. If one puzzle's budget runs out, `Unknown` is raised, and holds those
    before it as `found`.
    """
    symmetries, patterns = several(symmetry), several(pattern)
    geometry = geometry_of(symmetries + patterns, geometry)
    wishes = {
        "in_geometry": geometry is not None,
        "level": level,
        "rating": None if rating is None else "-".join(map(str, several(rating))),
        "needs": needs,
        "hardest": hardest,
        "symmetries": symmetries,
        "patterns": patterns,
        "packets": packets,
    }
    reply = ask(
        "generate.puzzles", geometry, budget, threads, count=count, seed=seed, wishes=wishes
    )
    return _all([PacketSet(made["puzzle"], geometry) for made in reply.value], reply)


def twins(puzzle: SetLike, count: int = 1, *, seed: int = 0) -> list[tuple[PacketSet, Symmetry]]:
    """Different disguises of a puzzle, each with the random symmetry that gives it."""
    puzzle = packet_set(puzzle)
    reply = ask("generate.twins", puzzle.geometry, count=count, seed=seed, set=puzzle)
    made = [Record(fields, puzzle.geometry) for fields in reply.value]
    return _all([(one.puzzle, one.symmetry) for one in made], reply)


def book() -> list[Record]:
    """The games' puzzles: each `puzzle` with its `collection`, `number`, `rating` and `board`."""
    listed = ask("generate.book", None).value
    return [Record(fields, PacketSet(fields["puzzle"]).geometry) for fields in listed]


def print_book(path: File, paper: str = "a4") -> Record:
    """Writes those puzzles with their clues and solutions as a PDF, on "a4" or "letter" paper."""
    return Record._of(ask("generate.print", None, file=path, paper=paper))
