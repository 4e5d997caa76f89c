"""Requests to the engine, and the arguments that go into them."""

from __future__ import annotations

import json
import numbers
import operator
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from . import _dejaku
from ._dejaku import Geometry, PacketSet, Symmetry

T = TypeVar("T")

File: TypeAlias = str | os.PathLike[str]
GeometryLike: TypeAlias = Geometry | File | None
PacketLike: TypeAlias = tuple[int, int, int] | str
SetLike: TypeAlias = PacketSet | PacketLike | Iterable[PacketLike]
Finder: TypeAlias = Callable[[PacketSet], list[tuple[PacketSet, PacketSet]]]


class Reply(NamedTuple):
    """The program's JSON, the types of its fields, its plain text, and any other data."""

    json: str
    types: str
    text: str
    data: bytes
    geometry: Geometry

    @property
    def value(self) -> Any:
        return json.loads(self.json)


def ask(
    name: str,
    geometry: GeometryLike,
    budget: int | None = None,
    threads: int | None = None,
    finders: Sequence[Finder] = (),
    /,
    **arguments: object,
) -> Reply:
    """Runs a request of `src/ask`, such as "group.Order". None takes an argument's default."""
    forms = _dejaku.ask(name, encode(arguments), geometry, budget, threads, finders)
    return Reply(*forms, Geometry(geometry))


def encode(value: object) -> str:
    """JSON, with sets and symmetries as their text."""
    return json.dumps(value, default=_plain, allow_nan=False)


def _plain(value: Any) -> object:
    if isinstance(value, PacketSet | Symmetry | _dejaku.PacketMap):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # NumPy and Sage have numbers of their own.
    if hasattr(value, "__index__"):
        return operator.index(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError(f"expected text or a number, not {type(value).__name__}")


def expect(value: object, kind: type[T], wanted: str) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")
    return value


def several(given: Any, one: Any = str) -> list[Any]:
    """A list, also where just `one` item is given."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, one) else [given]


def geometry_of(values: Iterable[object], geometry: GeometryLike = None) -> Geometry | None:
    """The one geometry of some values. Text has none."""
    found = [] if geometry is None else [Geometry(geometry)]
    for value in values:
        if isinstance(value, PacketSet | Symmetry | _dejaku.PacketMap):
            found.append(value.geometry)
            # The engine words the error.
            PacketSet(PacketSet(geometry=found[-1]), found[0])
    return found[0] if found else None


def packet_set(given: SetLike, geometry: GeometryLike = None) -> PacketSet:
    """Unlike the constructor, it does not take None for the empty set."""
    if given is None:
        raise TypeError("expected a PacketSet, text or packets, not None")
    return PacketSet(given, geometry)


def symmetry(given: Symmetry | str, geometry: GeometryLike) -> Symmetry:
    geometry = geometry_of([given], geometry)
    if isinstance(given, Symmetry):
        return given
    return Symmetry(expect(given, str, "a Symmetry or its word"), geometry)


def text_or_file(source: File, *starts: str) -> dict[str, str]:
    """A string is a file's text if it has a line break, or begins with one of `starts`."""
    if isinstance(source, str) and ("\n" in source or source.lstrip().startswith(starts)):
        return {"text": source}
    return {"file": os.fsdecode(source)}
