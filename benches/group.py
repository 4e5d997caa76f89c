"""Times `group growth` and `group info` beside GAP, and fails unless their answers agree.

Run it as `python3 benches/group.py [growth] [info]`. It takes a few minutes, nearly all GAP's,
and needs Debian's gap-core, gap-transgrp, gap-primgrp and gap-smallgrp. GAP gets the smallest
action that dejaku exports. Times are CPU times of whole processes; GAP's is also given without
its start.
"""

import json
import random
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import measure, program

SEED = 1
SUBGROUPS = 8
# The CPU seconds that GAP gets for a random subgroup, and for anything else.
BRIEF, LONG = 10, 600
POSITIONS = ["r", "t", "B12", "B13", "S23", "R12", "R46", "R89", "C13", "C45"]
RELABELLINGS = ["(12)", "(123456789)", "(135)(24)"]

GROWTH = "GrowthFunctionOfGroup(G)"
INFO = """[String(Size(G)), Length(Orbits(G)),
    SortedList(List(ConjugacyClasses(G), c -> [Order(Representative(c)), Size(c)])),
    String(Size(Centre(G))), List(DerivedSeriesOfGroup(G), H -> String(Size(H))),
    SortedList(AbelianInvariants(G))]{[1, 3, 4, 5, 6]}"""


@dataclass(frozen=True)
class Run:
    """One program's answer to one question, and its cost."""

    answer: Any
    seconds: float
    megabytes: float
    start_seconds: float = 0


def gap(dejaku: str, arguments: Sequence[str], question: str, patience: int) -> Run:
    """The value of a GAP expression about an exported group; None after `patience` seconds."""
    group = measure([dejaku, "export", "gap", "--on", "houses", *arguments]).output
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "question.g"
        script.write_text(
            f'SetPrintFormattingStatus("*stdout*", false);\n{group}'
            f"start := Runtime();; answer := {question};;\n"
            'Print([answer, Runtime() - start], "\\n"); QuitGap(0);'
        )
        command = ["gap", "-q", "-b", "-o", "8g", "--quitonbreak", str(script)]
        try:
            run = measure(["prlimit", f"--cpu={patience}", *command])
        except subprocess.CalledProcessError as error:
            if error.returncode != 128 + signal.SIGKILL:
                raise
            return Run(None, patience, 0)
    answer, milliseconds = json.loads(run.output)
    return Run(answer, run.cpu_seconds, run.megabytes, run.cpu_seconds - milliseconds / 1000)


def ours(dejaku: str, arguments: Sequence[str]) -> Run:
    """The answer of a `group` command."""
    run = measure([dejaku, "group", *arguments, "--json", "--threads", "1"], runs=3)
    return Run(json.loads(run.output), run.cpu_seconds, run.megabytes)


def agree(mine: object, theirs: object, arguments: Sequence[str]) -> None:
    """Stops if GAP has an answer, and it differs."""
    if theirs is not None and mine != theirs:
        raise SystemExit(f"dejaku and GAP differ on {list(arguments)}")


def info(dejaku: str, arguments: Sequence[str], patience: int) -> tuple[Run, Run]:
    """Both programs' runs on the structure of one group."""
    mine, theirs = ours(dejaku, ["info", *arguments]), gap(dejaku, arguments, INFO, patience)
    facts = [
        mine.answer["order"],
        [[c["element_order"], c["size"]] for c in mine.answer["conjugacy_classes"]],
        mine.answer["centre"]["order"],
        [term["order"] for term in mine.answer["derived_series"]],
        mine.answer["abelianisation"],
    ]
    agree(facts, theirs.answer, arguments)
    return mine, theirs


def report(name: str, pairs: Sequence[tuple[Run, Run]]) -> None:
    """Prints total times, peak memory, and the median and least ratio of times."""
    sides = [
        f"{who} {sum(run.seconds for run in runs):.3f} s, "
        f"{max(run.megabytes for run in runs):.0f} MB"
        for who, runs in zip(("dejaku", "GAP"), zip(*pairs, strict=True), strict=True)
    ]
    ratios = [theirs.seconds / mine.seconds for mine, theirs in pairs]
    ratio = f"median ratio {statistics.median(ratios):.1f}, least {min(ratios):.1f}"
    start = f"{sum(theirs.start_seconds for _, theirs in pairs):.2f} s of that to start"
    stopped = f"stopped {sum(theirs.answer is None for _, theirs in pairs)} times"
    print(f"{name}: {'; '.join(sides)} ({start}, {stopped}); {ratio}", flush=True)


def random_words(letters: Sequence[str], rng: random.Random) -> list[str]:
    """Two or three random products of letters."""
    return ["*".join(rng.choices(letters, k=rng.randint(2, 12))) for _ in range(rng.randint(2, 3))]


def compare_info(dejaku: str) -> None:
    """Structure, on random subgroups and on the two large groups."""
    rng = random.Random(SEED)
    for name, letters in ("positions", POSITIONS), ("relabellings too", POSITIONS + RELABELLINGS):
        pairs = [info(dejaku, random_words(letters, rng), BRIEF) for _ in range(SUBGROUPS)]
        report(f"info, {SUBGROUPS} random subgroups, {name}", pairs)
    report("info, position group", [info(dejaku, [], LONG)])
    report("info, whole group", [info(dejaku, ["--relabellings"], LONG)])


def compare_growth(dejaku: str) -> None:
    """Growth with inverses, since GAP counts them as letters."""
    mine, theirs = ours(dejaku, ["growth", "--inverses"]), gap(dejaku, [], GROWTH, LONG)
    agree(mine.answer["growth"], theirs.answer, ["growth"])
    report("growth in r, r^-1, B12, R12", [(mine, theirs)])


if __name__ == "__main__":
    comparisons = {"growth": compare_growth, "info": compare_info}
    for chosen in sys.argv[1:] or comparisons:
        comparisons[chosen](program())
