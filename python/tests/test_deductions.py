"""Groups of deductions as Python values."""

import pickle

import pytest

import dejaku as dk
from support import ROOT, P

CYCLE = ["F(r1c1=1; r1c2!=1)", "F(r1c2=2; r1c3!=2)", "F(r1c3=3; r1c1!=3)"]


def test_the_manual_runs():
    page = (ROOT / "docs/deductions.md").read_text()
    exec(page.split("```python")[1].split("```")[0], {})


def test_generators_keep_their_kinds():
    group = dk.Group(["r", CYCLE[0], f"t * {CYCLE[0]}"])
    assert list(map(type, group.generators)) == [dk.Symmetry, dk.SolvingSymmetry, dk.PacketMap]
    assert group.orbit("r1c1=1", list=True).members[0] == dk.PacketSet("r1c1=1")


def test_groups_compare_as_sets_of_maps():
    a, b, c = map(dk.SolvingSymmetry, CYCLE)
    assert dk.Group([a, b]) == dk.Group([a * b, b]) < dk.Group([a, b, c])
    assert pickle.loads(pickle.dumps(dk.Group([a, b]))).order() == 8
    info = dk.Group([a, b]).info()
    assert info.cell_orbits is None
    for one in info.conjugacy_classes:
        assert dk.PacketMap(one.representative).order() == one.element_order


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="does not trigger"):
        dk.Group(["F(r1c1=1; r5c5!=1)"])
    with pytest.raises(ValueError, match="4x4"):
        dk.Group([dk.Symmetry("r"), dk.PacketMap(CYCLE[0], "4x4")])
    with pytest.raises(ValueError, match="hide a deduction"):
        dk.same_orbit(P, P, lambda packets: [])


def test_a_diagram_is_drawn():
    assert dk.figure.diagram(dk.explain(P), steps=(30, 37)).render().startswith(b"<svg")
