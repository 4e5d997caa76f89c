"""Runs one of the long searches with the program itself, and prints its record.

Usage: python3 experiments/searches.py NAME STORE > experiments/records/NAME.json

Finished shards are kept under STORE, so a run that is stopped can carry on. The program is the one
in $DEJAKU, or else the one on the PATH.
"""

import argparse
import json
import os
import subprocess
from pathlib import Path
from typing import Any

LAST_SIZE = 15
# For each round, its walks and the steps of each. A round starts from the best set of the last.
ROUNDS = {
    "6x6": [(16, 2_000_000)],
    "9x9": [(32, 3_000_000), *[(4, 20_000_000)] * 5],
}


def ask(store: Path, *arguments: object) -> Any:
    program = os.environ.get("DEJAKU", "dejaku")
    command = [program, *map(str, arguments), "--store", str(store), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def census(store: Path) -> dict[str, Any]:
    answer = ask(store, "triggers", "--packet", "r1c1!=1", "--max-size", LAST_SIZE)
    for entry in answer["list"]:
        del entry["trigger"]
    return {
        "question": "Which minimal triggers has a packet of the 9x9 grid, up to a size?",
        "inputs": {"packet": answer["packet"], "max_size": LAST_SIZE},
        "seed": None,
        "result": {"evidence": "exhaustive", "sizes": answer["sizes"], "list": answer["list"]},
    }


def fewest(geometry: str, store: Path) -> dict[str, Any]:
    start: list[str] = []
    reached = []
    for seed, (walks, steps) in enumerate(ROUNDS[geometry], 1):
        options = ["--geometry", geometry, "--seed", seed, "--walks", walks, "--steps", steps]
        answer = ask(store / f"round-{seed}", "fewest", *options, *start)
        start = ["--from", answer["notation"]]
        reached.append(" ".join(map(str, sorted(answer["walks"]))))
    rounds = [{"walks": walks, "steps": steps} for walks, steps in ROUNDS[geometry]]
    return {
        "question": "How few packets leave exactly one board?",
        "inputs": {"geometry": geometry, "rounds": rounds},
        "seed": "the number of the round",
        "result": {
            "evidence": "an upper bound, by this witness",
            "best_found": answer["size"],
            "packets": answer["notation"],
            "board": answer["board"],
            "rounds": reached,
        },
    }


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("name", choices=["census_9x9", *(f"fewest_{grid}" for grid in ROUNDS)])
    parser.add_argument("store", type=Path)
    options = parser.parse_args()
    search, geometry = options.name.split("_")
    store = options.store / options.name
    found = census(store) if search == "census" else fewest(geometry, store)
    record = {"version": 1, "experiment": options.name, **found, "stopped": "finished"}
    print(json.dumps(record, indent=2))


if __name__ == "__main__":
    main()
