"""CaDiCaL, GLPK, Singular and Graphviz read our exports, and must find what we find.

Usage: DEJAKU=PROGRAM python3 tests/consumers.py
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from itertools import combinations
from pathlib import Path

P = "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2"
HARD = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
FOLDER = tempfile.TemporaryDirectory()
JIGSAW = Path(FOLDER.name, "jigsaw.toml")
JIGSAW.write_text("size = 4\nregions = ['AAAB', 'CABB', 'CCDB', 'CDDD']")

# Sets with few boards. The last two have none, though every cell has a candidate.
FEW = [
    [P],
    [P[:78] + "..."],
    ["r1c1=1 r1c2!=3 r23c3!=4 r4c4=2", "--geometry", "4x4"],
    ["{}", "--geometry", "latin3"],
    ["r1c12!=12", "--geometry", str(JIGSAW)],
    ["123456456123......31..6..4.2........"],
    ["r1c123!=12", "--geometry", "4x4"],
    ["r18c1245689!=3 r5c3=3"],
]


def run(*command, stdin="", statuses=(0,)):
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    assert done.returncode in statuses and not done.stderr, (command, done.stdout, done.stderr)
    return done.stdout


def dejaku(*arguments):
    return run(os.environ["DEJAKU"], *arguments)


def ask(*arguments):
    return json.loads(dejaku(*arguments, "--json"))


def ours(case):
    return sorted(ask("solve", *case, "--all")["all"])


def cadical(formula, more=()):
    """The true variables of a model of a formula and some more clauses, or None."""
    head = re.search(r"^p cnf (\d+) (\d+)$", formula, re.MULTILINE)
    formula = formula.replace(head[0], f"p cnf {head[1]} {int(head[2]) + len(more)}")
    formula += "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in more)
    lines = run("cadical", "-q", "--strict", stdin=formula, statuses=(10, 20)).splitlines()
    if lines[0] == "s UNSATISFIABLE":
        return None
    return [number for line in lines[1:] for number in map(int, line.split()[1:]) if number > 0]


def glpk(program, found):
    """The variables that are 1 at a feasible point other than those found, or None."""
    cuts = "".join(" " + "\n + ".join(point) + f" <= {len(point) - 1}\n" for point in found)
    source, report = Path(FOLDER.name, "in.lp"), Path(FOLDER.name, "out.txt")
    source.write_text(program.replace("Binary\n", cuts + "Binary\n"))
    run("glpsol", "--lp", source, "--output", report)
    text = report.read_text()
    if "INTEGER EMPTY" in text:
        return None
    assert "INTEGER OPTIMAL" in text, text
    return re.findall(r" (r\d+c\d+d\d) +\* +1 ", text)


def edges(graph):
    program = r'E { printf("%s|%s|%s\n", tail.label, head.label, style) }'
    listed = run("gvpr", "-q", program, stdin=graph)
    return sorted(tuple(line.split("|")) for line in listed.splitlines())


def drawn(graph, layout):
    """The labels of a graph, once Graphviz has laid it out."""
    nodes = json.loads(run(layout, "-Tjson", stdin=graph)).get("objects", [])
    return [node["label"] for node in nodes]


class Consumers(unittest.TestCase):
    def test_the_cases_differ(self):
        counts = [len(ours(case)) for case in FEW]
        self.assertTrue(counts[0] == 1 and min(counts[1:-2]) > 1 and counts[-2:] == [0, 0], counts)

    def test_cadical_lists_the_boards(self):
        for case in [*FEW, [HARD]]:
            formula, models, boards = dejaku("export", "dimacs", *case), [], ours(case)
            while len(models) <= len(boards) and (
                model := cadical(formula, [[-number for number in old] for old in models])
            ):
                models.append(model)
            digits = (
                [(number - 1) % round(len(model) ** 0.5) + 1 for number in model]
                for model in models
            )
            self.assertEqual(sorted("".join(map(str, board)) for board in digits), boards, case)

    def test_samurai_is_solved(self):
        case = ["r1c1=5 r21c21=7 r11c11!=12345678", "--geometry", "samurai"]
        model = cadical(dejaku("export", "dimacs", *case))
        board = "".join(str((number - 1) % 9 + 1) for number in model)
        self.assertEqual((board[0], board[184], board[-1]), ("5", "9", "7"))
        self.assertEqual(ours([board]), [board])
        point = glpk(dejaku("export", "lp", "." * 20 + board[20:]), [])
        self.assertIn("".join(name[-1] for name in point), ours(["." * 20 + board[20:]]))

    def test_glpk_lists_the_boards(self):
        for case in FEW:
            program, points, boards = dejaku("export", "lp", *case), [], ours(case)
            while len(points) <= len(boards) and (point := glpk(program, points)):
                points.append(point)
            found = ("".join(name[-1] for name in sorted(point)) for point in points)
            self.assertEqual(sorted(found), boards, case)

    def test_singular_finds_the_count_and_the_closure(self):
        questions = """ideal G = std(I); vdim(G); int k; string marks;
            for (k = 1; k <= nvars(R); k++) { marks = marks + string(reduce(var(k), G) == 0); }
            marks; quit;"""
        for case in FEW[2:-1]:
            program = dejaku("export", "singular", *case) + questions
            answer = run("Singular", "-q", "--no-rc", stdin=program).split()
            closure = ask("closure", *case)["packets"]
            marks = "".join("1" if mark == "." else "0" for mark in closure)
            self.assertEqual(answer, [str(len(ours(case))), marks], case)

    def test_singular_finds_that_a_9x9_board_is_a_zero(self):
        """A Gröbner basis in 729 variables is out of reach, but a point can be tried."""
        (board,) = ours([P])
        other_digits = board.translate(str.maketrans("12", "21"))
        program = dejaku("export", "singular", P)
        for number, grid in enumerate([board, other_digits, board[:2] + "8" + board[3:]]):
            point = ", ".join(str(int(digit == given)) for given in grid for digit in "123456789")
            program += f"map at{number} = R, {point}; size(at{number}(I)) == 0;"
        answer = run("Singular", "-q", "--no-rc", stdin=program + "quit;")
        self.assertEqual(answer.split(), ["1", "0", "0"])

    def test_graphviz_reduces_the_needs_to_our_arrows(self):
        for case in ([P], ["r18c1245689!=3 r5c1245689!=3"], ["{}"]):
            steps = [
                (f"{number} {step['strategy']}", step)
                for number, step in enumerate(ask("explain", *case)["steps"], 1)
                if step["family"] != "clue"
            ]
            needs = "".join(
                f'"{first}" [label="{first}"] "{then}" [label="{then}"] "{first}" -> "{then}"\n'
                for (first, earlier), (then, later) in combinations(steps, 2)
                if set(earlier["implied"]) & set(later["trigger"])
            )
            graph = dejaku("export", "dot", *case)
            self.assertEqual(edges(graph), edges(run("tred", stdin=f"digraph {{ {needs} }}")))
            self.assertEqual(drawn(graph, "dot"), [label for label, _ in steps])
        self.assertGreater(len(edges(dejaku("export", "dot", P))), 50)

    def test_graphviz_sees_the_clashes_and_strong_links(self):
        graph = dejaku("export", "dot", "r1c1!=12 r2c34!=3", "--geometry", "4x4", "--candidates")
        gone = {(1, 1, 1), (1, 1, 2), (2, 3, 3), (2, 4, 3)}
        span = range(1, 5)
        left = [(r, c, d) for r in span for c in span for d in span if (r, c, d) not in gone]

        def rules(r, c, d):
            box = ((r - 1) // 2, (c - 1) // 2)
            return {("cell", r, c), ("row", r, d), ("column", c, d), ("box", box, d)}

        expected = []
        for a, b in combinations(left, 2):
            if shared := rules(*a) & rules(*b):
                fewest = min(sum(rule in rules(*other) for other in left) for rule in shared)
                names = ("r{}c{}d{}".format(*end) for end in (a, b))
                expected.append((*names, "bold" if fewest == 2 else "dotted"))
        self.assertEqual(edges(graph), sorted(expected))
        self.assertEqual(len(drawn(graph, "neato")), len(left))


if __name__ == "__main__":
    unittest.main()
