"""Drawing, progress, interrupts and threads."""

import html
import multiprocessing
import signal
import threading
import time
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

import dejaku as dk
from support import HARD, SMALL, P, Q, printed

MARKUP = '</iframe>"><script>alert(1)</script> & 漢'


def shown(value):
    return DisplayFormatter().format(value)[0]


def test_values_draw_themselves(capsys):
    sigma = dk.SolvingSymmetry("r3c123456!=7", "r12c789!=7")
    step = dk.explain(HARD).hardest
    for value in dk.PacketSet(P), dk.Symmetry("r * (12)"), dk.Geometry("6x6"), sigma, step:
        forms = shown(value)
        assert ElementTree.fromstring(forms["image/svg+xml"]).tag.endswith("svg")
        assert forms["image/png"].startswith(b"\x89PNG")
    for value in sigma * sigma, dk.dejavu(P, HARD), dk.rate(P):
        assert list(shown(value)) == ["text/plain"]
    assert "Traceback" not in "".join(capsys.readouterr())


def test_figures_and_pages_are_the_programs(tmp_path):
    group, explanation = dk.Group(["r", "B12"]), dk.explain(HARD)
    fish = next(step for step in explanation if step.strategy == "x-wing")
    cases = {
        f"figure {P} --view packets --grey": dk.figure.draw(P, "packets").grey(),
        f"figure {HARD} --step x-wing": dk.figure.draw(fish),
        f"figure dejavu {HARD} --symmetry r --step x-wing": dk.figure.conjugate(fish, "r"),
        f"figure dejavu {P} --symmetry t": dk.figure.square(P, "t"),
        f"figure needs {HARD} --step x-wing": dk.figure.needs(fish),
        f"figure symmetry r {SMALL}": dk.figure.action("r", SMALL),
        "figure schreier r B12 --on boxes": dk.figure.schreier(group, "boxes"),
        "figure growth r B12": dk.figure.growth(group),
        "figure classes r B12": dk.figure.classes(group),
        "figure spectrum --geometry 4x4": dk.figure.spectrum("4x4"),
        "study solitaire --games 30": dk.study("solitaire", 30).figure(),
        f"explain {HARD}": explanation.page(),
        f"dejavu {P} {Q}": dk.dejavu(P, Q).page(),
    }
    for command, drawn in cases.items():
        kind = "html" if isinstance(drawn, dk.Page) else "svg"
        ours, theirs = tmp_path / f"ours.{kind}", tmp_path / f"theirs.{kind}"
        drawn.save(ours)
        printed(*command.split(), "--out", theirs)
        assert ours.read_bytes() == theirs.read_bytes(), command
    assert dk.figure.paper()["x-wing"].render("pdf").startswith(b"%PDF")
    assert dk.figure.text(SMALL).rstrip() == printed("show", SMALL)


def test_an_explanation_is_its_page_inline():
    for value in dk.explain(P), dk.explain("{}"), dk.dejavu(P, Q):
        inside = shown(value)["text/html"].split('srcdoc="')[1].split('"')[0]
        assert html.unescape(inside) == value.page().html


def test_a_users_text_stays_text():
    claims = f"[[claim]]\nid = 'a'\nkind = 'equal'\nleft = 't'\nright = 'r'\nquote = '{MARKUP}'"
    row = dk.figure.row([SMALL], [MARKUP])
    for value in dk.verify(claims)["a"], row, dk.explain(SMALL).page(MARKUP):
        text = shown(value)["text/html"]
        assert "<script>" not in text and "alert(1)" in text


ENDLESS = {
    "count": lambda: dk.PacketSet().count(),
    "list": lambda: sum(map(len, dk.PacketSet().boards())),
    "batch": lambda: dk.batch.solve(["{}"] * 5, limit=None),
    "census": lambda: dk.triggers("r1c1!=1", max_size=14),
    "walks": lambda: dk.fewest(steps=10**15),
    "generate": lambda: dk.generate(10**12),
    "sample": lambda: dk.Group().sample(10**12),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_long_call_lets_other_threads_run_and_stops_on_an_interrupt(name):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    # This thread can interrupt only if the call has let go of the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()
    signal.signal(signal.SIGINT, before)
    assert dk.PacketSet(P).count() == 1


def test_a_long_call_shows_progress(monkeypatch, capsys):
    monkeypatch.setenv("DEJAKU_PROGRESS", "1")
    errors, deadline = [], time.monotonic() + 60

    def stop_once_shown(*_):
        errors.append(capsys.readouterr().err)
        if f"/{10**9}" in "".join(errors) or time.monotonic() > deadline:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, stop_once_shown)
    signal.setitimer(signal.ITIMER_REAL, 0.2, 0.2)
    with pytest.raises(KeyboardInterrupt):
        dk.generate(10**9, threads=1)
    signal.signal(signal.SIGALRM, before)
    assert "puzzles" in "".join(errors)


def test_a_forked_process_can_go_on():
    wanted = dk.batch.solve([P, Q])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(dk.batch.solve, [[P, Q]]).get(60) == wanted
