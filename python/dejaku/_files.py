"""Files of puzzles, in every format that the program reads and writes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import _dejaku
from ._ask import File, GeometryLike, packet_set, several, text_or_file
from ._dejaku import PacketSet


class Entry(NamedTuple):
    """A puzzle of a file, with its line from 1 and its note. A bad one has an `error` instead."""

    line: int
    packets: PacketSet | None
    note: str
    error: str | None


Entry.__module__ = "dejaku"


def entries(
    source: File,
    geometry: GeometryLike = None,
    *,
    format: str | None = None,
    column: str | int | None = None,
) -> Iterator[Entry]:
    """Reads a file, or text with a line break in it, as it goes. A bad line loses no other.

    The `format`, and a table's `column` by name or from 1, are recognised unless they are given.
    """
    name = None if column is None else str(column)
    return map(Entry._make, _dejaku.Reader(geometry, format, name, **text_or_file(source)))


def _sound(entry: Entry) -> PacketSet:
    if entry.packets is None:
        raise ValueError(entry.error)
    return entry.packets


def read(
    source: File,
    geometry: GeometryLike = None,
    *,
    format: str | None = None,
    column: str | int | None = None,
) -> list[PacketSet]:
    """The packet sets of all the `entries`. The first bad one is a ValueError."""
    return list(map(_sound, entries(source, geometry, format=format, column=column)))


def convert(
    puzzles: PacketSet | str | Iterable[PacketSet | str | Entry], to: str, *, lossy: bool = False
) -> str:
    """One set or many as text, in a format such as "line", "grid", "pencilmarks" or "csv".

    An `Entry` keeps its note. A format that holds only clues refuses other packets, unless it may
    be `lossy`.
    """
    noted = [
        (_sound(one), one.note) if isinstance(one, Entry) else (packet_set(one), "")
        for one in several(puzzles, PacketSet | str | Entry)
    ]
    return _dejaku.convert(noted, to, lossy)


def write(
    path: File,
    puzzles: PacketSet | str | Iterable[PacketSet | str | Entry],
    to: str = "line",
    *,
    lossy: bool = False,
) -> None:
    """Writes what `convert` gives, whole or not at all."""
    _dejaku.write(path, convert(puzzles, to, lossy=lossy).encode())
