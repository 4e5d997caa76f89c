"""The exceptions, beyond `ValueError` and `TypeError`."""

from collections.abc import Sequence
from typing import Any

from ._dejaku import PacketSet


class Unknown(Exception):
    """The budget ran out, or the job is past a limit. There is no answer, and no guess.

    Where several things were asked for, `found` holds those that are finished.
    """

    __module__ = "dejaku"
    found: Sequence[Any] = ()


class Unreachable(ConnectionError, ValueError):
    """A cluster does not answer, or has given up."""

    __module__ = "dejaku"


class Unsound(ValueError):
    """A strategy of your own gave a `trigger` that does not imply its `implied` packets.

    `counterexample` is a board that contains the first and not all of the second.
    """

    __module__ = "dejaku"

    def __init__(
        self, message: str, trigger: PacketSet, implied: PacketSet, counterexample: PacketSet
    ) -> None:
        super().__init__(message, trigger, implied, counterexample)
        self.trigger, self.implied, self.counterexample = trigger, implied, counterexample

    def __str__(self) -> str:
        return str(self.args[0])
