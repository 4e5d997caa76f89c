"""Subgroups of the Sudoku group, and the linear algebra of a geometry."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from ._ask import (
    GeometryLike,
    PacketLike,
    Reply,
    SetLike,
    ask,
    geometry_of,
    packet_set,
    several,
    symmetry,
)
from ._dejaku import Geometry, PacketMap, Symmetry
from ._record import Record
from ._strategy import Choice, ask_using

WordLike: TypeAlias = Symmetry | PacketMap | str


def _element(given: WordLike, geometry: Geometry) -> Symmetry | PacketMap:
    """A `Symmetry`, unless the word holds a deduction."""
    if isinstance(given, PacketMap):
        geometry_of([given], geometry)
        return given
    try:
        return symmetry(given, geometry)
    except ValueError:
        if not isinstance(given, str):
            raise
    # A product is a SolvingSymmetry where it can be.
    return PacketMap(given, geometry) * Symmetry("e", geometry)


class Group:
    """The group that some symmetries and deductions, or their words, generate.

    With none it is the group of position symmetries. `relabellings` adds all of those. Groups
    compare as sets of maps, so `h <= g` asks whether h is a subgroup.
    """

    __module__ = "dejaku"

    def __init__(
        self,
        generators: WordLike | Iterable[WordLike] | None = None,
        geometry: GeometryLike = None,
        *,
        relabellings: bool = False,
    ) -> None:
        given: list[WordLike] = [] if generators is None else several(generators)
        self._geometry = Geometry(geometry_of(given, geometry))
        for one in given:
            _element(one, self._geometry)
        words = None if generators is None else given
        reply = ask("group.Generators", self._geometry, group=words, relabellings=relabellings)
        self._words: list[str] = reply.value["words"]

    def _ask(self, name: str, budget: int | None = None, /, **arguments: object) -> Reply:
        return ask(f"group.{name}", self._geometry, budget, group=self._words, **arguments)

    @property
    def geometry(self) -> Geometry:
        """The geometry that it acts on."""
        return self._geometry

    @property
    def generators(self) -> list[Symmetry | PacketMap]:
        """The generators, in order."""
        return [_element(word, self._geometry) for word in self._words]

    def order(self, *, budget: int | None = None) -> int:
        """The number of elements."""
        return int(Record._of(self._ask("Order", budget)).order)

    def word(self, element: WordLike, *, budget: int | None = None) -> Record:
        """A shortest `word` without inverses, and its `length`. Both are None outside the group."""
        return Record._of(self._ask("Word", budget, element=_element(element, self._geometry)))

    def sample(self, count: int = 1, *, seed: int = 0) -> list[Symmetry]:
        """Uniformly random elements of a group without deductions. A seed fixes them."""
        return list(Record._of(self._ask("Sample", count=count, seed=seed)).elements)

    def info(self, *, budget: int | None = None) -> Record:
        """The structure: `order`, `classes`, `conjugacy_classes`, `centre`, orbits and series."""
        return Record._of(self._ask("Info", budget))

    def growth(self, *, inverses: bool = False, budget: int | None = None) -> Record:
        """How many elements need 0, 1, 2… letters, as `growth`, and the `diameter`."""
        return Record._of(self._ask("Growth", budget, inverses=inverses))

    def orbit(self, packets: SetLike, *, list: bool = False, budget: int | None = None) -> Record:
        """The `size` of a set's orbit, and with `list` its `members`."""
        start = packet_set(packets, self._geometry)
        return Record._of(self._ask("Orbit", budget, set=start, list=list))

    def same_orbit(self, first: SetLike, second: SetLike, *, budget: int | None = None) -> bool:
        """Whether some element takes one set to the other."""
        one = packet_set(first, self._geometry)
        other = packet_set(second, self._geometry)
        return bool(self._ask("SameOrbit", budget, first=one, second=other).value["same"])

    def stabiliser(self, point: PacketLike) -> Group:
        """The subgroup that fixes a cell such as "r1c1", or a packet."""
        text = point if isinstance(point, str) else packet_set(point, self._geometry).notation()
        return Group(self._ask("Stabiliser", point=text).value["generators"], self._geometry)

    def subspaces(self, *, budget: int | None = None) -> Record:
        """The irreducible subspaces of the actions, as `on_cells` and `on_packets`."""
        return Record._of(self._ask("Subspaces", budget))

    def __contains__(self, element: WordLike) -> bool:
        return bool(
            self._ask("Contains", element=_element(element, self._geometry)).value["contains"]
        )

    def __le__(self, other: Group) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return self._geometry == other._geometry and all(word in other for word in self._words)

    def __lt__(self, other: Group) -> bool:
        return self <= other and self.order() < other.order()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return self <= other and self.order() == other.order()

    def __hash__(self) -> int:
        return hash(self.order())

    def __repr__(self) -> str:
        geometry = "" if self._geometry == Geometry() else f", geometry='{self._geometry}'"
        return f"Group({self._words!r}{geometry})"


def same_orbit(
    first: SetLike, second: SetLike, strategies: Choice, *, budget: int | None = None
) -> bool:
    """Whether the primitives that some built-in strategies derive take one set to the other."""
    one = packet_set(first, geometry_of([first, second]))
    sets = {"first": one, "second": packet_set(second, one.geometry)}
    reply = ask_using(
        strategies, False, "group.SameOrbitOfStrategies", one.geometry, budget, **sets
    )
    return bool(reply.value["same"])


def spectrum(geometry: GeometryLike = None, *, budget: int | None = None) -> Record:
    """The eigenvalues of the graph that joins cells that share a house, as `spectrum`."""
    return Record._of(ask("group.Spectrum", geometry, budget))


def rank(geometry: GeometryLike = None, *, budget: int | None = None) -> Record:
    """The `rank` of the constraint matrix, with its numbers of `rows` and `columns`."""
    return Record._of(ask("group.Rank", geometry, budget))
