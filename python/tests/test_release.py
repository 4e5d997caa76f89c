"""The pickles and files of release 0.1.0 open whole. As a script, this writes the pickles."""

import json
import pickle
import sys

import pytest

import dejaku as dk
from support import ROOT, SMALL, P

RELEASE = ROOT / "tests/release"
JIGSAW = RELEASE / "geometries/jigsaw.toml"
POINTING = "F(r3c123456!=7; r12c789!=7)"
FISH = "r147c235689!=5"
SLIP = '[[claim]]\nid = "slip"\nkind = "maps"\nsymmetry = "r"\nfrom = "r1c1=5"\nto = "r9c9=5"\n'


def game():
    game = dk.Game("challenge", "human:Ann,greedy", seed=3)
    game.play("d5", 2)
    return game


def raised(call):
    with pytest.raises((dk.Unknown, dk.Unsound)) as refusal:
        call()
    return refusal.value


def used(record):
    """A record keeps each field that has been read, and is pickled with those."""
    for name in record.to_dict():
        getattr(record, name)
    return record


def twin():
    return dk.Symmetry("r * (12)", "4x4")(dk.PacketSet(SMALL))


VALUES = {
    "packet": lambda: dk.Packet(1, 2, 3),
    "geometry": lambda: dk.Geometry("samurai"),
    "jigsaw": lambda: dk.Geometry(JIGSAW),
    "puzzle": lambda: dk.PacketSet(P),
    "packets": lambda: dk.PacketSet("r1c2!=34", JIGSAW),
    "symmetry": lambda: dk.Symmetry("r^-1 * B12 * (159483726)(12)"),
    "samurai symmetry": lambda: dk.Symmetry("g1 * r", "samurai"),
    "solving symmetry": lambda: dk.SolvingSymmetry(POINTING) * dk.explain(FISH).word,
    "map": lambda: dk.PacketMap(f"t * {POINTING} * (12)"),
    "group": lambda: dk.Group(["r", "R12"], "4x4", relabellings=True),
    "record": lambda: used(dk.Group(geometry="4x4").info()),
    "rating": lambda: dk.rate(P),
    "census": lambda: dk.triggers("r1c1!=1", "4x4", max_size=3),
    "explanation": lambda: used(dk.explain(SMALL)),
    "fish": lambda: dk.explain(FISH),
    "step": lambda: dk.explain(FISH).hardest,
    "deja vu": lambda: dk.dejavu(SMALL, twin()),
    "no deja vu": lambda: dk.dejavu(SMALL, "1..............."),
    "verdict": lambda: dk.check(RELEASE / "certificates/lemmas.json"),
    "game": game,
    "study": lambda: dk.study("duel", 30),
    "strategy": lambda: dk.Strategy(sorted, "mine", 0.5),
    "entry": lambda: next(dk.entries(f"{P} a note\n")),
    "solved": lambda: dk.batch.solve([P]),
    "rated": lambda: dk.batch.rate([P]),
    "factors": lambda: dk.conjecture.factor(dk.PacketSet("r1c1=1", "latin2"), "r2c2=1"),
    "row": lambda: dk.figure.row([dk.PacketSet(SMALL), twin()], ["left", "right"]),
    "figure": lambda: dk.figure.draw(SMALL, "candidates").titled("Title").noted("Note").grey(),
    "figure of a geometry": lambda: dk.figure.draw(dk.Geometry(JIGSAW)),
    "figure of a symmetry": lambda: dk.figure.draw(dk.Symmetry("r", "4x4")),
    "figure of a deduction": lambda: dk.figure.draw(dk.SolvingSymmetry(POINTING)),
    "figure of a step": lambda: dk.figure.draw(dk.explain(FISH).hardest),
    "figure of the paper": lambda: dk.figure.paper()["x-wing"],
    "figure of an action": lambda: dk.figure.action("r", SMALL),
    "figure of a square": lambda: dk.figure.square(SMALL, "r"),
    "figure of a conjugate": lambda: dk.figure.conjugate(dk.explain(FISH).hardest, "t"),
    "figure of needs": lambda: dk.figure.needs(dk.explain(SMALL)),
    "figure of a Schreier graph": lambda: dk.figure.schreier(dk.Group(geometry="4x4")),
    "figure of growth": lambda: dk.figure.growth(dk.Group(geometry="4x4"), inverses=True),
    "figure of classes": lambda: dk.figure.classes(dk.Group(geometry="4x4")),
    "figure of a spectrum": lambda: dk.figure.spectrum("4x4"),
    "figure of a study": lambda: dk.study("duel", 30).figure(),
    "unsound": lambda: raised(lambda: dk.explain(SMALL, lambda _: [("r1c1=1", "r4c2!=1")])),
    "unreachable": lambda: dk.Unreachable("no answer"),
}
# These hold wording that a later release may improve, so they are not compared with fresh values.
WORDED = {
    "report": lambda: used(dk.verify(SLIP)),
    "claim": lambda: dk.verify(SLIP)["slip"],
    "page": lambda: dk.explain(SMALL).page("Title"),
    "unknown": lambda: raised(lambda: dk.generate(100, geometry="4x4", budget=20_000)),
}


def load(name):
    return pickle.loads(pickle.loads((RELEASE / "values.pickle").read_bytes())[name])


def behaviour(value):
    """What a user can get from a value, beyond the fields of a record."""
    match value:
        case dk.Figure():
            return value.render()
        case dk.Game():
            return value.view(), value.play("a1"), value.rules()
        case dk.Step():
            return value.number, value.position, value.deduction, value._repr_svg_()
        case dk.Explanation():
            steps = [behaviour(step) for step in value]
            ends = value.start, value.word, value.conjugate("r").packets
            return steps, ends, value.short(), value.certificate(), value.page().html
        case dk.DejaVu() if value:
            return value.pairs, behaviour(value.left), behaviour(value.right), value.page().html
        case dk.Study():
            return value.figure().render()
        case dk.Record():
            return bool(value)
        case dk.Group():
            return value.generators, value.geometry, value.order()
        case Exception():
            return value.args, vars(value)
        case _ if hasattr(value, "figures"):
            return value._repr_html_()
    return value


def assert_same_fields(old, new):
    """A later release may add fields."""
    if isinstance(old, dk.Record):
        assert old.to_dict()
        for name in old.to_dict():
            assert_same_fields(getattr(old, name), getattr(new, name))
    elif isinstance(old, list | tuple):
        for pair in zip(old, new, strict=True):
            assert_same_fields(*pair)
    else:
        assert old == new


@pytest.mark.parametrize("name", VALUES)
def test_a_pickle_behaves_as_a_fresh_value(name):
    old = load(name)
    fresh = VALUES[name]()
    assert type(old) is type(fresh)
    assert repr(old)
    if isinstance(old, dk.Record):
        assert_same_fields(old, fresh)
    assert behaviour(old) == behaviour(fresh)


def test_a_pickled_report_keeps_its_claims_and_witnesses():
    report = load("report")
    assert not report and list(report) == [load("claim")]
    assert "slip" in report.markdown() and "<svg" in report.page().html
    for claim in report["slip"], load("claim"):
        assert (claim.verdict, claim.evidence, claim.expect) == ("fails", "certificate", "holds")
        assert dk.PacketSet("r1c9=5") in [one.packets for one in claim.witness.sets]
        assert claim.reason in str(claim) and "<img" in claim._repr_html_()


def test_a_pickled_page_keeps_its_text_and_its_still_picture():
    page = load("page")
    assert "<title>Title</title>" in page.html and "data:image/png" in page._repr_html_()


def test_a_pickled_unknown_keeps_what_was_found():
    error = load("unknown")
    assert isinstance(error, dk.Unknown) and error.found
    assert error.found == dk.generate(len(error.found), geometry="4x4")


@pytest.mark.parametrize("path", sorted(RELEASE.glob("games/*.json")), ids=lambda path: path.stem)
def test_a_saved_game_is_saved_again_unchanged(path, tmp_path):
    dk.Game.load(path).save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(path.read_text())


if __name__ == "__main__":
    pickles = {name: pickle.dumps(make()) for name, make in (VALUES | WORDED).items()}
    with open(sys.argv[1], "wb") as file:
        pickle.dump(pickles, file)
