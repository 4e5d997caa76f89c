"""One question for many puzzles, on all cores, at the program's speed.

`puzzles` is a file, or any collection of packet sets and their texts. Each answer is a list in
their order, with None where a puzzle's `budget` ran out. A bad puzzle is a ValueError that gives
its place.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from . import _dejaku
from ._ask import File, GeometryLike
from ._dejaku import PacketSet

__all__ = ["Rated", "Solved", "canonical", "closure", "minimise", "rate", "solve"]

Puzzles: TypeAlias = File | Iterable[PacketSet | str]


class Solved(NamedTuple):
    """For each puzzle, its count of boards up to the limit, and the text of one board."""

    solutions: list[int | None]
    boards: list[str | None]


class Rated(NamedTuple):
    """For each puzzle, its rating and the hardest strategy that it needs."""

    ratings: list[float | None]
    hardest: list[str | None]


def _source(puzzles: Puzzles) -> File | list[PacketSet | str]:
    return puzzles if isinstance(puzzles, str | os.PathLike | list) else list(puzzles)


def solve(
    puzzles: Puzzles,
    limit: int | None = 2,
    *,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> Solved:
    """Counts each puzzle's boards up to `limit`, and finds one."""
    return Solved(*_dejaku.solve_each(_source(puzzles), geometry, budget, threads, limit))


def rate(
    puzzles: Puzzles,
    *,
    assume_unique: bool = False,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> Rated:
    """Rates each puzzle by the hardest step that it needs."""
    return Rated(*_dejaku.rate_each(_source(puzzles), geometry, budget, threads, assume_unique))


def canonical(
    puzzles: Puzzles,
    *,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> list[PacketSet | None]:
    """`PacketSet.canonical` of each."""
    return _dejaku.change_each(_source(puzzles), geometry, budget, threads, "canonical")


def closure(
    puzzles: Puzzles,
    *,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> list[PacketSet | None]:
    """`PacketSet.closure` of each."""
    return _dejaku.change_each(_source(puzzles), geometry, budget, threads, "closure")


def minimise(
    puzzles: Puzzles,
    *,
    geometry: GeometryLike = None,
    budget: int | None = None,
    threads: int | None = None,
) -> list[PacketSet | None]:
    """`PacketSet.minimise` of each."""
    return _dejaku.change_each(_source(puzzles), geometry, budget, threads, "minimise")
