"""`Record`: an answer of the program, with Python's values in its fields."""

from __future__ import annotations

import copy
import json
import reprlib
from decimal import Decimal
from typing import Any, TypeVar

from ._ask import Reply
from ._dejaku import Geometry, PacketSet, Symmetry

R = TypeVar("R", bound="Record")

_SETS = {"board", "canonical", "implied", "marked", "packets", "puzzle", "start", "trigger"}
_SYMMETRIES = {"representative", "symmetry"}
_NUMBERS = {"boards", "fixed", "length", "orbits", "order", "patterns", "size", "sum"}
# Their keys are the user's or the engine's own, so none of the above applies within.
_UNTOUCHED = {"corrected", "geometry", "reasons"}


def integer(digits: str) -> int:
    """`int` refuses text of more than a few thousand digits."""
    return int(Decimal(digits))


class Record:
    """An answer. It prints as the program's plain output, and has its JSON fields as attributes.

    Sets are `PacketSet`, symmetries `Symmetry`, and large numbers `int`.
    """

    __module__ = "dejaku"

    def __init__(self, fields: dict[str, Any], geometry: Geometry, text: str = "") -> None:
        self._fields, self._geometry, self._text = fields, geometry, text.rstrip("\n")
        self._values: dict[str, Any] = {}

    @classmethod
    def _of(cls: type[R], reply: Reply) -> R:
        return cls(reply.value, reply.geometry, reply.text)

    def to_dict(self) -> dict[str, Any]:
        """What the program prints with `--json`."""
        return copy.deepcopy(self._fields)

    def _convert(self, name: str, value: Any) -> Any:
        if name in _UNTOUCHED:
            return value
        if name in _SETS and isinstance(value, str | list):
            return PacketSet(value, self._geometry)
        if name in _SYMMETRIES and isinstance(value, str):
            return Symmetry(value, self._geometry)
        if name in _NUMBERS and isinstance(value, str):
            return integer(value)
        if isinstance(value, list):
            return [self._convert(name, item) for item in value]
        if isinstance(value, dict) and all(key.isdigit() for key in value):
            return {int(key): item for key, item in value.items()}
        return Record(value, self._geometry) if isinstance(value, dict) else value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._values:
            # The JSON leaves out some fields where they are empty.
            is_optional = name in ("unknown", "reason") or name in self._declared()
            if name not in self._fields and not is_optional:
                fields = ", ".join(self._fields)
                raise AttributeError(f"this answer has no field {name}; it has {fields}")
            value = self._fields.get(name, False if name == "unknown" else None)
            self._values[name] = self._convert(name, value)
        value = self._values[name]
        # Changing a list must not change a later answer.
        return copy.copy(value) if isinstance(value, list | dict) else value

    @classmethod
    def _declared(cls) -> dict[str, str]:
        return {
            name: kind for base in cls.__mro__[:-2] for name, kind in base.__annotations__.items()
        }

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._fields})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return (self._fields, self._geometry) == (other._fields, other._geometry)

    def __hash__(self) -> int:
        return hash(json.dumps(self._fields, sort_keys=True))

    def __repr__(self) -> str:
        fields = (f"{name}={reprlib.repr(getattr(self, name))}" for name in self._fields)
        return self._text or f"{type(self).__name__}({', '.join(fields)})"
