"""Which deduction feeds which."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ._ask import GeometryLike, ask, geometry_of, several
from ._dejaku import Geometry, SolvingSymmetry
from ._record import Record
from ._steps import Explanation

Deductions: TypeAlias = Explanation | SolvingSymmetry | str | Iterable[SolvingSymmetry | str]


def chosen(
    deductions: Deductions, geometry: GeometryLike, singles: bool, steps: tuple[int, int] | None
) -> tuple[Geometry, dict[str, object]]:
    """The geometry, and the deductions as the argument of a request."""
    first, last = (None, None) if steps is None else steps
    numbers = {"first": first, "last": last}
    if isinstance(deductions, Explanation):
        found = geometry_of([deductions.packets], geometry)
        return Geometry(found), {"solution": deductions._stored, "singles": singles, **numbers}
    words = several(deductions)
    return Geometry(geometry_of(words, geometry)), {"words": words, **numbers}


def diagram(
    deductions: Deductions,
    geometry: GeometryLike = None,
    *,
    singles: bool = True,
    steps: tuple[int, int] | None = None,
    budget: int | None = None,
) -> Record:
    """Which of some deductions, or of a solution's steps, `feeds` which, and `two_group`.

    Without `singles`, a solution's clues and singles are left out. `steps` has the numbers of the
    first and the last deduction to keep.
    """
    geometry, argument = chosen(deductions, geometry, singles, steps)
    return Record._of(ask("group.Diagram", geometry, budget, deductions=argument))
