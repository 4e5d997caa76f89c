"""The long searches: the census of triggers, counting, and the search for few packets."""

from __future__ import annotations

import contextlib
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias, TypedDict

from . import _dejaku
from ._ask import File, GeometryLike, PacketLike, SetLike, ask, encode, packet_set
from ._dejaku import Store
from ._record import Record
from ._strategy import names

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

Cluster: TypeAlias = "bool | str | Client | None"


class Running(TypedDict, total=False):
    """How a long search is run. See `triggers`."""

    store: File | None
    shards: int | None
    shard: int | None
    cluster: Cluster
    budget: int | None
    threads: int | None


def _run(
    name: str,
    arguments: Mapping[str, object],
    geometry: GeometryLike,
    /,
    store: File | None = None,
    shards: int | None = None,
    shard: int | None = None,
    cluster: Cluster = None,
    budget: int | None = None,
    threads: int | None = None,
) -> Record:
    if shard is not None and (store is None or shards is None or cluster):
        raise ValueError("one shard needs a store and the number of shards, and no cluster")
    if store is None and shards is None and not cluster:
        return Record._of(ask(name, geometry, budget, threads, **arguments))
    job = _dejaku.job(name, encode(arguments), geometry)
    with tempfile.TemporaryDirectory() if store is None else contextlib.nullcontext(store) as path:
        opened = Store(path, job, shards)
        for sentence in opened.damaged():
            warnings.warn(sentence, stacklevel=3)
        if cluster:
            from .cluster import _fill

            _fill(opened, job, budget, cluster, threads)
        if shard is None:
            arguments = {**arguments, "store": {"folder": path, "shards": shards}}
        else:
            name = "shards.ComputeShard"
            arguments = {"job": job, "folder": path, "number": shard, "count": shards}
        return Record._of(ask(name, geometry, budget, threads, **arguments))


def triggers(
    packet: PacketLike,
    geometry: GeometryLike = None,
    *,
    max_size: int | None = None,
    counts: bool = False,
    strategies: str | Iterable[str] | None = None,
    **running: Unpack[Running],
) -> Record:
    """The census of a packet's minimal triggers: its `sizes`, and a `list` of its classes.

    Each class has a `trigger` and the simplest of the `strategies` that derives it, unless only
    the `counts` are wanted. If the budget runs out, `unknown` is true, and the sizes up to
    `searched_to` are still whole.

    Every long search takes `budget` and `threads`, and these, none of which changes an answer:

    - `store`: a folder that keeps each finished shard, so that a second run does only the rest;
    - `shards`: how many there are; with `shard`, only that one is computed, counting from 1;
    - `cluster`: the address of a Dask scheduler, a Dask `Client`, or True for this machine.
    """
    one = packet_set(packet, geometry)
    named = None if strategies is None else names(strategies)
    search = {"packet": one, "max_size": max_size, "counts": counts, "strategies": named}
    return _run("triggers.Triggers", search, one.geometry, **running)


def orbits(
    geometry: GeometryLike = None,
    *,
    band: bool = False,
    automorphisms: bool = False,
    **running: Unpack[Running],
) -> Record:
    """Counts all `boards` and their `orbits` by Burnside's lemma, or those of the top `band`.

    `automorphisms` also counts the classes by their symmetry. For the rest, see `triggers`.
    """
    search = {"band": band, "automorphisms": automorphisms}
    return _run("orbits.Orbits", search, geometry, **running)


def patterns(clues: int, geometry: GeometryLike = None, *, budget: int | None = None) -> Record:
    """Counts the `patterns` of so many cells, and their `orbits`."""
    return Record._of(ask("orbits.Patterns", geometry, budget, clues=clues))


def fewest(
    geometry: GeometryLike = None,
    *,
    seed: int | None = None,
    walks: int | None = None,
    steps: int | None = None,
    start: SetLike | None = None,
    **running: Unpack[Running],
) -> Record:
    """Searches by random walks for few `packets` that leave one `board`. It is an upper bound.

    Each walk takes so many `steps`, from a random board or from `start`. For the rest, see
    `triggers`.
    """
    if start is not None:
        start = packet_set(start, geometry)
        geometry = start.geometry
    search = {"seed": seed, "walks": walks, "steps": steps, "start": start}
    return _run("fewest.Fewest", search, geometry, **running)
