"""The conjecture lab: is every solving symmetry a product of simple ones?"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from . import _dejaku
from ._ask import GeometryLike, SetLike, ask, geometry_of, packet_set, several
from ._dejaku import SolvingSymmetry
from ._record import Record, integer
from ._strategy import names

__all__ = ["Factors", "factor", "fibres", "group"]


class Factors(NamedTuple):
    """The number of primitives in a product, and the product if they are few enough to list."""

    length: int
    product: SolvingSymmetry | None

    def __repr__(self) -> str:
        return f"<Factors: {self.length} primitives>"


def fibres(geometry: GeometryLike, *, budget: int | None = None) -> Record:
    """Sorts all packet sets by their variety: the number of `fibres`, and their `sizes`."""
    return Record._of(ask("conjecture.fibres", geometry, budget))


def group(
    geometry: GeometryLike,
    triggers: Literal["all", "consistent", "minimal"] | None = None,
    *,
    max_size: int | None = None,
    strategies: str | Iterable[str] | None = None,
    deductions: Iterable[SolvingSymmetry | str] | None = None,
    conjugates: bool = False,
    puzzles: bool = False,
    orbits: bool = False,
    budget: int | None = None,
) -> Record:
    """The `order` of the group that some primitives generate, and whether it is the `whole` of S.

    The primitives are those of some `triggers` (by default all) up to `max_size`, or of named
    `strategies`, or of your own `deductions`, with their `conjugates` if wanted. With `puzzles`
    they act on packet puzzles only. With `orbits` only those are found, which larger grids allow.
    """
    by_size = triggers is not None or max_size is not None
    if by_size + (strategies is not None) + (deductions is not None) > 1:
        raise ValueError("give triggers, strategies or deductions, and only one of them")
    if conjugates and deductions is None:
        raise ValueError("conjugates needs deductions")
    family: dict[str, object] = {triggers or "all": max_size}
    if strategies is not None:
        family = {"strategies": names(strategies)}
    elif deductions is not None:
        words = several(deductions)
        geometry = geometry_of(words, geometry)
        family = {"deductions": {"words": words, "conjugates": conjugates}}
    name = "conjecture.orbits" if orbits else "conjecture.group"
    return Record._of(ask(name, geometry, budget, family=family, puzzles=puzzles))


def factor(first: SetLike, second: SetLike, *, budget: int | None = None) -> Factors:
    """Primitives whose product swaps two sets with one variety, and moves no other set."""
    one = packet_set(first, geometry_of([first, second]))
    length, product = _dejaku.factor(one, packet_set(second, one.geometry), budget)
    return Factors(integer(length), product)
