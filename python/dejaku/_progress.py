"""The progress of a long call, on standard error."""

import os
import sys
import threading
from typing import Any


def _is_watched() -> bool:
    if os.environ.get("DEJAKU_PROGRESS") in ("0", "1"):
        return os.environ["DEJAKU_PROGRESS"] == "1"
    is_seen = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return is_seen and threading.current_thread() is threading.main_thread()


class Bar:
    """A bar for each stage. Work that cannot be counted shows only its time."""

    def __init__(self) -> None:
        self._is_watched = _is_watched()
        self._stage: str | None = None
        self._bar: Any = None

    def show(self, stage: str, done: int, total: int) -> None:
        if not self._is_watched:
            return
        if stage != self._stage:
            from tqdm import tqdm

            self.close()
            form = "{n} {desc}, {elapsed}" if stage else "working, {elapsed}"
            form = "{desc} {bar} {n}/{total}, {remaining} left" if total else form
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                initial=done,
                total=total or None,
                bar_format=form,
                leave=False,
                miniters=0,
                mininterval=0.5,
                smoothing=0,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
