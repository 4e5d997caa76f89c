"""The rulebooks' games, and studies of them."""

from __future__ import annotations

from collections.abc import Iterable

from . import _dejaku, _display
from ._ask import File, Reply, ask, encode, packet_set, several, text_or_file
from ._dejaku import PacketSet
from ._display import Figure
from ._record import Record
from ._strategy import names


class Game:
    """A game of the rulebooks. Computers move by themselves, until a human is in turn.

    `game` is "standard", "challenge", "solitaire", "friends", "bureen", "tokei", "ichiban", "taimu"
    or "hinto". Each of the `players` is "human", "random", "greedy" or "look-ahead", with ":NAME"
    if you like. The puzzle is your own, one for each round, or the book's `number`, or a new one
    of a `level`. The rest is as in `dejaku play`.
    """

    __module__ = "dejaku"

    def __init__(
        self,
        game: str,
        players: str | Iterable[str] = (),
        *,
        seed: int = 0,
        puzzles: PacketSet | str | Iterable[PacketSet | str] = (),
        number: int | None = None,
        level: str | None = None,
        rounds: int | None = None,
        clock: bool | None = None,
        minutes: int | None = None,
        handicaps: Iterable[int] | None = None,
    ) -> None:
        new = {
            "game": game,
            "players": names(players),
            "seed": seed,
            "number": number,
            "level": level,
            "rounds": rounds,
            "clock": clock,
            "minutes": minutes,
            "handicaps": None if handicaps is None else list(handicaps),
        }
        sets = [packet_set(one) for one in several(puzzles, PacketSet | str)]
        self._table = _dejaku.Table(encode(new), sets)

    @classmethod
    def load(cls, saved: File) -> Game:
        """Goes on with a saved game, from its file or its text."""
        game = cls.__new__(cls)
        game._table = _dejaku.Table.load(**text_or_file(saved, "{"))
        return game

    def play(self, move: str, seconds: float = 0) -> Record:
        """Makes a move such as "g1 5", which took so long, or asks for a "hint".

        It gives the new `view`, with only the new `rulings`. A move that cannot be made is a
        ValueError, and changes nothing.
        """
        return Record._of(Reply(*self._table.play(move, seconds), self._table.geometry()))

    def view(self) -> Record:
        """What the player in `turn` may know: the `grid`, `players`, `rulings` and `over`."""
        return Record._of(Reply(*self._table.view(), self._table.geometry()))

    def rules(self) -> str:
        """The rules, and the moves that `play` takes."""
        return self._table.rules()

    def save(self, path: File) -> None:
        """Writes a file for `load`, or for `dejaku play --resume`."""
        self._table.save_as(path)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).load, (self._table.save(),)

    def __repr__(self) -> str:
        return self._table.show().rstrip("\n")


class Study(Record):
    """The `result` of seeded games between computers, with confidence intervals."""

    __module__ = "dejaku"

    def figure(self) -> Figure:
        """The result as a chart."""
        findings = self._fields["result"]
        return _display.figure("study", self._geometry, question=self.question, findings=findings)


def study(
    question: str,
    games: int | None = None,
    *,
    seed: int = 0,
    budget: int | None = None,
    threads: int | None = None,
) -> Study:
    """Measures "solitaire", "first-player", "handicaps" or "duel".

    The look-ahead player plays so many `games` in each setting, and the others ten times as many.
    """
    return Study._of(
        ask("study.Study", None, budget, threads, question=question, games=games, seed=seed)
    )
