"""Choosing strategies, the user's own among them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from ._ask import Reply, SetLike, ask, expect, packet_set, several
from ._dejaku import Geometry, PacketSet
from ._errors import Unsound

Find: TypeAlias = Callable[[PacketSet], Iterable[tuple[SetLike, SetLike]]]


@dataclass(frozen=True)
class Strategy:
    """A strategy of your own, with a name and a place on the scale from 0 to 10.

    `find` is given the set so far, and yields pairs of a trigger and the packets that it implies.
    Each pair is checked, and an unsound one raises `Unsound`. One whose trigger is not in the set
    is passed over. A bare function will do too: it has its own name, and comes after the singles.
    """

    find: Find
    name: str = ""
    rating: float = 2.5

    def __post_init__(self) -> None:
        if not callable(self.find):
            raise TypeError(f"expected a strategy or its name, not {type(self.find).__name__}")
        own = getattr(self.find, "__name__", "own").strip("<>").replace("_", "-")
        object.__setattr__(self, "name", expect(self.name, str, "a name") or own)


Strategy.__module__ = "dejaku"
Choice: TypeAlias = str | Strategy | Find | Iterable[str | Strategy | Find] | None


def strategies() -> dict[str, list[str]]:
    """The names of the built-in strategies, by family."""
    families: dict[str, list[str]] = {}
    for line in ask("steps.Catalogue", None).text.splitlines():
        family, name = line.split("\t")
        families.setdefault(family, []).append(name)
    return families


def names(given: str | Iterable[str]) -> list[str]:
    """As on the command line, commas may separate them."""
    return [name for text in several(given) for name in expect(text, str, "a name").split(",")]


class _Finder:
    """Calls a strategy for the engine, and keeps the pairs in case the engine refuses one."""

    def __init__(self, strategy: Strategy, last: list[tuple[PacketSet, PacketSet]]) -> None:
        self.strategy, self.last = strategy, last

    def __call__(self, packets: PacketSet) -> list[tuple[PacketSet, PacketSet]]:
        self.last.clear()
        found, pairs = self.strategy.find(packets), []
        for pair in found if isinstance(found, Iterable) else [None]:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(
                    f"strategy {self.strategy.name} must yield (trigger, implied) pairs"
                )
            trigger, implied = (packet_set(side, packets.geometry) for side in pair)
            pairs.append((trigger, implied))
        self.last.extend(pairs)
        return pairs


def ask_using(
    chosen: Choice,
    assume_unique: bool,
    name: str,
    geometry: Geometry,
    budget: int | None,
    /,
    **arguments: object,
) -> Reply:
    """Runs a request about steps, with a choice of strategies."""
    given: list[str | Strategy | Find] = ["all"] if chosen is None else several(chosen)
    named = names(one for one in given if isinstance(one, str))
    own = [
        one if isinstance(one, Strategy) else Strategy(one)
        for one in given
        if not isinstance(one, str)
    ]
    if "all" in named:
        named.remove("all")
        named += [family for family in strategies() if assume_unique or family != "uniqueness"]
    choice = {
        "names": named,
        "assume_unique": assume_unique,
        "own": [one.name for one in own],
        "ratings": [one.rating for one in own],
    }
    last: list[tuple[PacketSet, PacketSet]] = []
    finders = [_Finder(one, last) for one in own]
    try:
        return ask(name, geometry, budget, 1, finders, strategies=choice, **arguments)
    except ValueError as error:
        for trigger, implied in last:
            if (board := trigger.counterexample(implied)) is not None:
                raise Unsound(str(error), trigger, implied, board) from None
        raise
