"""What the tests share: some puzzles, and the program to compare with."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = [sys.executable, "-m", "dejaku"]

P = "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2"
Q = "1...5...2.47...5.1.2.7..69....9....37...2...5.....8....98...71...5...4386...7...9"
HARD = ".6.....453..2.7.8...2.........38.1....49768....3.21.........4...9.1.2..865.....7."
SMALL = "1.....2..3.....4"


def run(*arguments, stdin=None):
    line = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, timeout=300)


def printed(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout.rstrip("\n")


def answers(*arguments):
    lines = [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]
    return [{name: value for name, value in line.items() if name != "line"} for line in lines]


def answer(*arguments):
    [only] = answers(*arguments)
    return only
