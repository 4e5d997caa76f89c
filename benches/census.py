"""Times the census of minimal triggers, on two threads.

Usage: python3 benches/census.py [LAST SIZE FOR 9x9]
"""

import json
import sys

from measure import measure, program


def main() -> None:
    last = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    cases = [
        ("4x4, all sizes", ["--geometry", "4x4", "--counts"]),
        ("4x4, with strategies", ["--geometry", "4x4"]),
        ("6x6 to size 9", ["--geometry", "6x6", "--max-size", "9", "--counts"]),
        *((f"9x9 to size {size}", ["--max-size", str(size)]) for size in range(10, last + 1)),
    ]
    command = [program(), "triggers", "--packet", "r1c1!=1", "--threads", "2", "--json"]
    print(f"{'census':<22} {'classes':>8} {'seconds':>8} {'CPU':>8} {'MB':>6}")
    for name, options in cases:
        run = measure([*command, *options])
        classes = sum(size["classes"] for size in json.loads(run.output)["sizes"])
        figures = f"{run.seconds:>8.2f} {run.cpu_seconds:>8.2f} {run.megabytes:>6.0f}"
        print(f"{name:<22} {classes:>8} {figures}", flush=True)


if __name__ == "__main__":
    main()
