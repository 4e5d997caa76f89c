"""Runs the notebooks, and fails if one raises an error or prints other text than it has stored.

With --write it stores the new output instead. Names choose some of the notebooks.
"""

import argparse
import difflib
import os
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).resolve().parent


def texts(notebook: Any) -> list[str]:
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    printed = (output.get("text") or output.data["text/plain"] for output in outputs)
    return "\n".join(printed).splitlines()


def run(path: Path) -> Any:
    notebook = nbformat.read(path, as_version=4)
    quiet = ["--log-level=ERROR"]
    client = NotebookClient(
        notebook, record_timing=False, coalesce_streams=True, extra_arguments=quiet
    )
    client.execute(cwd=FOLDER)
    notebook.metadata.language_info = {"name": "python"}
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # Every viewer shows a PNG, and only some an SVG.
        output.get("data", {}).pop("image/svg+xml", None)
    return notebook


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("names", nargs="*", type=Path, default=sorted(FOLDER.glob("*.ipynb")))
    arguments = parser.parse_args()
    os.environ["DEJAKU_PROGRESS"] = "0"
    stale = 0
    for path in arguments.names:
        stored, fresh = nbformat.read(path, as_version=4), run(path)
        changes = list(difflib.unified_diff(texts(stored), texts(fresh), "stored", "now", n=1))
        if arguments.write:
            nbformat.write(fresh, path)
        elif changes:
            stale += 1
            print(*changes, sep="\n")
        print(path.name, "written" if arguments.write else "is stale" if changes else "ok")
    return 1 if stale or not arguments.names else 0


if __name__ == "__main__":
    sys.exit(main())
