"""Packet sets to and from NumPy arrays."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._dejaku import Geometry, PacketSet
from ._packet import Packet

_BY_SIDE = {2: "latin2", 3: "latin3", 4: "4x4", 6: "6x6", 9: "9x9", 21: "samurai"}


def _shape(geometry: Geometry) -> tuple[int, int, int]:
    rows, columns = zip(*geometry.cells, strict=True)
    return max(rows), max(columns), geometry.size


def set_to_numpy(packets: PacketSet, digits: bool) -> NDArray[np.bool_] | NDArray[np.int64]:
    shape = _shape(packets.geometry)
    if not digits:
        marks = np.zeros(shape, dtype=np.bool_)
        marks[tuple(np.array(list(packets), dtype=np.intp).reshape(-1, 3).T - 1)] = True
        return marks
    puzzle = packets.puzzle()
    if puzzle is None:
        raise ValueError("this set is not just clues, so it has no grid of digits")
    grid = np.zeros(shape[:2], dtype=np.int64)
    grid[tuple(np.array(packets.geometry.cells).T - 1)] = list(map(int, puzzle.replace(".", "0")))
    return grid


def set_from_numpy(given: ArrayLike, geometry: Geometry | None) -> PacketSet:
    if np.ma.is_masked(given):
        raise ValueError("the array has masked entries; say what they mean, as with filled(0)")
    array = np.asarray(given)
    if array.ndim == 2 and array.dtype.kind == "b":
        raise TypeError("a grid holds digits, not truth values; flags need an axis for the digit")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected an array of numbers, not of {array.dtype}")
    geometry = geometry or Geometry(_BY_SIDE.get(len(array) if array.ndim else 0))
    shape = _shape(geometry)
    if array.shape not in (shape, shape[:2]):
        raise ValueError(
            f"an array for {geometry} has the shape {shape[:2]} or {shape}, not {array.shape}"
        )
    most = 1 if array.ndim == 3 else geometry.size
    for place in np.argwhere(~np.isin(array, range(most + 1)))[:1].tolist():
        raise ValueError(f"{array[tuple(place)]} at {place} is not a whole number from 0 to {most}")
    if array.ndim == 2:
        clues = array[..., None]
        array = (clues != 0) & (clues != np.arange(1, most + 1))
    return PacketSet(map(Packet._make, (np.argwhere(array) + 1).tolist()), geometry)
