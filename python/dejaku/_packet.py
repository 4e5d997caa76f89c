"""`Packet`."""

from typing import NamedTuple


class Packet(NamedTuple):
    """The statement that a digit is not in a cell. All three count from 1."""

    row: int
    column: int
    digit: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}<>{self.digit}"


Packet.__module__ = "dejaku"
