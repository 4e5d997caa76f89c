"""What the benchmarks share: the program under test, and timing a command."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Measure:
    """One run of a command."""

    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def program() -> str:
    """The program in $DEJAKU, or else a release build of this checkout."""
    if given := os.environ.get("DEJAKU"):
        return given
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / "target" / "release" / "dejaku")


def corpus(name: str) -> Path:
    """A file of the corpus that $DEJAKU_CORPUS names."""
    return Path(os.environ["DEJAKU_CORPUS"]) / name


def measure(command: Sequence[str], stdin: str = "", runs: int = 1) -> Measure:
    """The quickest of some runs of a command, which must succeed. It needs GNU time."""
    return min((_once(command, stdin) for _ in range(runs)), key=lambda run: run.seconds)


def _once(command: Sequence[str], stdin: str) -> Measure:
    with tempfile.TemporaryDirectory() as folder:
        given, printed, peak = (Path(folder) / name for name in ("in", "out", "peak"))
        given.write_text(stdin)
        # A child of Python would count Python's own memory in its peak.
        timed = ["/usr/bin/time", "--format=%M", f"--output={peak}", *command]
        with given.open() as source, printed.open("w") as sink:
            start = time.perf_counter()
            child = subprocess.Popen(timed, stdin=source, stdout=sink)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Measure(seconds, cpu_seconds, int(peak.read_text()) / 1024, printed.read_text())
