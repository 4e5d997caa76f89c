"""Sets and symmetries, against frozenset, NumPy and SymPy."""

import copy
import itertools
import operator
import pickle
import random
from collections.abc import Set

import numpy as np
import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import dejaku as dk
from support import HARD, SMALL, P, Q

JIGSAW = dk.Geometry.from_toml('size = 4\nregions = ["AAAB", "CABB", "CCDB", "CDDD"]')
GEOMETRIES = [*map(dk.Geometry, ["9x9", "4x4", "6x6", "latin3", "samurai"]), JIGSAW]
POINTING = dk.SolvingSymmetry("r3c123456!=7", "r12c789!=7")


def scatter(geometry, rng):
    share = rng.choice([0, 0.1, 0.5, 1])
    digits = range(1, geometry.size + 1)
    return frozenset((*cell, d) for cell in geometry.cells for d in digits if rng.random() < share)


def test_the_paper_in_a_few_lines():
    p = dk.PacketSet(P)
    pi = dk.Symmetry("r * (159483726)")
    sigma = dk.SolvingSymmetry(trigger=p, packets=p.closure() - p)
    assert len(p) == 224 and p.count(limit=2) == 1
    assert pi(p) == dk.PacketSet(Q)
    assert (pi * sigma * pi**-1)(pi(p)) == pi(sigma(p)) == pi(p).board()
    assert (pi**-1 * sigma * pi)(pi(p)) == pi(p)
    assert p.canonical() == pi(p).canonical()
    assert dk.Group(["r", "B12", "R12"]).order() == 3359232


@pytest.mark.parametrize("geometry", GEOMETRIES, ids=str)
def test_a_packet_set_behaves_like_a_frozenset(geometry):
    rng = random.Random(1)
    operators = [getattr(operator, name) for name in ["or_", "and_", "xor", "sub"]]
    operators += [getattr(operator, name) for name in ["eq", "ne", "le", "lt", "ge", "gt"]]
    methods = ["union", "intersection", "difference", "symmetric_difference"]
    methods += ["issubset", "issuperset", "isdisjoint"]
    for _ in range(12):
        a, b = scatter(geometry, rng), scatter(geometry, rng)
        x, y = dk.PacketSet(a, geometry), dk.PacketSet(b, geometry)
        assert (list(x), len(x), bool(x), hash(x)) == (sorted(a), len(a), bool(a), hash(a))
        assert isinstance(x, Set)
        for act in operators:
            assert act(x, y) == act(x, b) == act(a, y) == act(a, b)
        for name in methods:
            assert getattr(x, name)(y) == getattr(x, name)(list(b)) == getattr(a, name)(b)
        assert all((packet in x) == (packet in a) for packet in b)
        assert (~x).isdisjoint(x) and len(~x | x) == len(geometry.cells) * geometry.size
        assert dk.PacketSet(str(x), geometry) == dk.PacketSet(x.notation(), geometry) == x
        assert dk.PacketSet.from_numpy(x.to_numpy(), geometry) == x
        assert {tuple(place) for place in (np.argwhere(x.to_numpy()) + 1).tolist()} == a


def test_a_grid_of_digits():
    grid = dk.PacketSet(P).to_numpy(digits=True)
    assert grid[0].tolist() == [7, 6, 0, 8, 1, 0, 0, 4, 5] and grid[8, 8] == 2
    assert dk.PacketSet.from_numpy(grid.tolist()) == dk.PacketSet(P)
    assert dk.PacketSet.from_numpy(np.rot90(grid, -1)) == dk.Symmetry("r")(P)
    assert dk.PacketSet.from_numpy(grid.T.astype(float)) == dk.Symmetry("t")(P)
    corner = dk.PacketSet("r21c21=9 r11c11=1", "samurai")
    assert dk.PacketSet.from_numpy(corner.to_numpy(digits=True)) == corner


def test_boards_come_lazily_and_each_once():
    first = list(itertools.islice(dk.PacketSet().boards(), 50))
    assert len(set(first)) == 50 and all(board.is_board() for board in first)
    grids = [board.to_numpy(digits=True) for board in dk.PacketSet(geometry="4x4").boards()]
    assert len({grid.tobytes() for grid in grids}) == len(grids) == 288
    for grid in grids:
        boxes = grid.reshape(2, 2, 2, 2).swapaxes(1, 2).reshape(4, 4)
        assert all(sorted(house) == [1, 2, 3, 4] for house in [*grid, *grid.T, *boxes])


@pytest.mark.parametrize("geometry", GEOMETRIES, ids=str)
def test_sympy_multiplies_the_other_way(geometry):
    a, b = dk.Group(geometry=geometry, relabellings=True).sample(2, seed=3)
    assert (a * b).to_sympy() == b.to_sympy() * a.to_sympy()
    assert (a ** -(10**30)).to_sympy() == a.to_sympy() ** -(10**30 % a.order())
    assert a.order() == a.to_sympy().order()
    assert dk.Symmetry.from_sympy(a.to_sympy(), geometry=geometry) == a
    assert dk.Symmetry.from_images(a.to_numpy(), geometry=geometry) == a
    packets = list(~dk.PacketSet(geometry=geometry))
    assert [a(packet) for packet in packets] == [packets[index] for index in a.images()]


def test_groups_agree_with_sympy():
    for words in [["r", "B12"], ["t", "B12", "R12"], ["r", "B13", "R12"]]:
        group = dk.Group(words)
        theirs = PermutationGroup([pi.to_sympy("cells") for pi in group.generators])
        assert group.order() == theirs.order()
        assert group.stabiliser("r1c1").order() == theirs.stabilizer(0).order()
        assert ("t" in group) == (dk.Symmetry("t").to_sympy("cells") in theirs)
        assert group < dk.Group() == dk.Group(["t", "B12", "B23", "R12", "R23"])
    assert dk.Group([]).order() == 1
    assert dk.Symmetry.from_sympy(Permutation(0, 1), "digits") == dk.Symmetry("(12)")


def test_maps_are_equal_as_maps():
    r = dk.Symmetry("r")
    halves = [dk.SolvingSymmetry(POINTING.trigger, f"r{row}c789!=7") for row in (1, 2)]
    assert len({halves[0] * halves[1], POINTING, POINTING**3}) == 1
    assert len({POINTING * POINTING, dk.Symmetry("e")}) == 1
    assert halves[0](halves[0].witness(POINTING)) != POINTING(halves[0].witness(POINTING))
    assert (r * POINTING).parts() == (r, POINTING)
    conjugate = r * POINTING * r**-1
    assert (conjugate.trigger, conjugate.packets) == (r(POINTING.trigger), r(POINTING.packets))
    pi = POINTING.symmetry_to(conjugate)
    assert pi * POINTING * pi**-1 == conjugate and conjugate.canonical() == POINTING.canonical()


def test_values_pickle_compare_and_hash():
    explanation = dk.explain(HARD)
    plain = [dk.Packet(1, 2, 3), dk.Geometry("6x6"), dk.PacketSet(), dk.PacketSet(SMALL), POINTING]
    plain += [dk.PacketSet("r1c1!=1", "latin3"), dk.Symmetry("r * (12)", "4x4"), dk.Group("r")]
    plain += [dk.Symmetry("r") * POINTING]
    others = [JIGSAW, dk.PacketSet("r1c1=1", JIGSAW), explanation, explanation.hardest, dk.rate(P)]
    others += [dk.dejavu(P, Q), dk.figure.draw(P), explanation.page(), dk.orbits("4x4")]
    for value in plain + others:
        for again in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            assert (type(again), again, hash(again)) == (type(value), value, hash(value))
        assert sum(value == other for other in plain + others) == 1
    assert [eval(repr(value), vars(dk).copy()) for value in plain] == plain


def test_changing_an_answer_changes_no_later_one():
    explanation = dk.explain(SMALL)
    before = explanation.to_dict()
    explanation.steps.clear()
    explanation.to_dict().clear()
    assert explanation.to_dict() == before and len(explanation.steps) == len(before["steps"])
