"""Text for other programs."""

from __future__ import annotations

from typing import Literal

from ._ask import GeometryLike, SetLike, ask, expect, packet_set
from ._diagram import Deductions, chosen
from ._group import Group
from ._steps import Explanation

__all__ = ["diagram", "dimacs", "dot", "gap", "lp", "singular"]


def _of_set(target: str, packets: SetLike) -> str:
    packets = packet_set(packets)
    return ask("export.Set", packets.geometry, set=packets, to=target).text


def gap(group: Group, on: Literal["cells", "houses", "packets"] = "cells") -> str:
    """A GAP program that calls the group G. GAP composes from left to right."""
    geometry = expect(group, Group, "a Group").geometry
    return ask("export.Gap", geometry, group=group._words, on=on).text


def diagram(
    deductions: Deductions,
    geometry: GeometryLike = None,
    *,
    singles: bool = True,
    steps: tuple[int, int] | None = None,
) -> str:
    """For Graphviz: which deduction feeds which. The arguments are those of `dejaku.diagram`."""
    geometry, argument = chosen(deductions, geometry, singles, steps)
    return ask("export.Diagram", geometry, deductions=argument).text


def dimacs(packets: SetLike) -> str:
    """A formula for a SAT solver, whose models are the boards."""
    return _of_set("dimacs", packets)


def lp(packets: SetLike) -> str:
    """A 0-1 program in the LP format, whose feasible points are the boards."""
    return _of_set("lp", packets)


def singular(packets: SetLike) -> str:
    """The Boolean ideal whose zeros are the boards, as a Singular program that calls it I."""
    return _of_set("singular", packets)


def dot(thing: Explanation | SetLike, *, singles: bool = True) -> str:
    """For Graphviz: which step of a solution needs which, or which candidates of a set clash."""
    if isinstance(thing, Explanation):
        return ask("export.Steps", thing._geometry, solution=thing._stored, singles=singles).text
    return _of_set("dot", thing)
