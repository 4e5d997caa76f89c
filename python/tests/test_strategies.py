"""A user's own strategy."""

import pickle

import pytest

import dejaku as dk
from support import SMALL, P


def last_digit(packets):
    """A naked single."""
    for house in packets.geometry.houses:
        for row, column in house:
            if len(left := packets.candidates(row, column)) == 1:
                peers = [(*cell, left[0]) for cell in house if cell != (row, column)]
                if not packets.issuperset(peers):
                    yield f"r{row}c{column}={left[0]}", peers


def test_it_does_what_the_built_in_one_does():
    for puzzle in SMALL, P:
        assert dk.reach(puzzle, last_digit) == dk.reach(puzzle, ["naked-single", "full-house"])
    explanation = dk.explain(SMALL, last_digit)
    assert explanation.solved and dk.check(explanation.certificate())
    assert {step.strategy for step in explanation} == {"clue", "last-digit"}


def test_its_rating_gives_its_place():
    assert dk.rate(SMALL, ["all", dk.Strategy(last_digit, "mine", 0.5)]).hardest == "mine"
    assert dk.rate(SMALL, ["all", last_digit]) == dk.rate(SMALL)


def test_an_unsound_pair_is_refused_with_a_board():
    def hasty(packets):
        yield "r1c1=7", "r1c2!=7"
        yield "r1c1=7", "r4c4!=7"

    with pytest.raises(dk.Unsound, match="strategy hasty") as refusal:
        dk.explain(P, hasty)
    error = pickle.loads(pickle.dumps(refusal.value))
    board = str(error.counterexample)
    assert error.counterexample.is_board() and board[0] == board[30] == "7"
    assert board in str(error) and error.implied == {(4, 4, 7)}


def test_its_own_errors_come_through():
    def broken(packets):
        raise ValueError("mine")

    with pytest.raises(ValueError, match="^mine$"):
        dk.explain(P, broken)
    for wrong in lambda _: None, lambda _: ["r1c1=7"], lambda _: [(1, 2)], 3:
        with pytest.raises(TypeError):
            dk.explain(P, wrong)


def test_it_may_call_the_engine():
    def swoop(packets):
        yield packets, dk.explain(packets).packets - packets

    assert dk.explain(SMALL, swoop).deductions == 1
