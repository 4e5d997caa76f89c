"""Opens the pickled answers of format version 1, which do not store their fields' types."""

from __future__ import annotations

from typing import Any

_SETS = {"board", "canonical", "implied", "marked", "packets", "puzzle", "start", "trigger"}
_SYMMETRIES = {"representative", "symmetry"}
_NUMBERS = {"boards", "fixed", "length", "orbits", "order", "patterns", "size", "sum"}
_PLAIN = {"corrected", "geometry", "reasons"}


def released_types(fields: dict[str, Any]) -> dict[str, Any]:
    """The types that those fields had in that version."""
    types: dict[str, Any] = {}
    _add_fields(types, fields)
    return types


def _add_fields(types: dict[str, Any], fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        _add(types, name, value)


def _add(types: dict[str, Any], name: str, value: Any) -> None:
    if name in _PLAIN:
        types[name] = "plain"
    elif name in _SETS and isinstance(value, str | list):
        types[name] = "set"
    elif name in _SYMMETRIES and isinstance(value, str):
        types[name] = "symmetry"
    elif name in _NUMBERS and isinstance(value, str):
        types[name] = "digits"
    elif isinstance(value, list):
        for item in value:
            _add(types, name, item)
    elif isinstance(value, dict) and all(key.isdigit() for key in value):
        types[name] = "tally"
    elif isinstance(value, dict):
        _add_fields(types.setdefault(name, {}), value)
