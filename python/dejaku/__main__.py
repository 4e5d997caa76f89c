"""The `dejaku` command."""

import signal
import sys

from . import _dejaku


def main(arguments: list[str] | None = None) -> int:
    """Runs the program, by default on the command line."""
    # Python's own handler would wait for the program to return.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _dejaku.main(["dejaku", *(sys.argv[1:] if arguments is None else arguments)])


if __name__ == "__main__":
    sys.exit(main())
