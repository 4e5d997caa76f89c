"""The 9×9 census on one Dask worker and on two. The argument is the census's size.

Run it on an idle machine, where a release build of `dejaku[cluster]` is installed.
"""

import logging
import os
import sys
import time

from distributed import Client, LocalCluster

import dejaku as dk

TARGET = 1.7


def census(size: int, workers: int) -> tuple[float, float, dk.Record]:
    """The seconds that the search takes, those with the cluster's start, and the answer."""
    launched = time.perf_counter()
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.ERROR,
    )
    with cluster, Client(cluster) as client:
        started = time.perf_counter()
        answer = dk.triggers("r1c1!=1", max_size=size, counts=True, cluster=client)
        ended = time.perf_counter()
    return ended - started, ended - launched, answer


def main() -> None:
    os.environ["DEJAKU_PROGRESS"] = "0"
    size = int(sys.argv[1]) if sys.argv[1:] else 14
    started = time.perf_counter()
    wanted = dk.triggers("r1c1!=1", max_size=size, counts=True, threads=1)
    print(f"size {size} on one thread, without Dask: {time.perf_counter() - started:.1f} s")
    times = []
    for workers in 1, 2:
        seconds, in_all, answer = census(size, workers)
        assert answer == wanted, "the answers differ"
        print(
            f"on {workers} of Dask's workers: {seconds:.1f} s, or {in_all:.1f} s with their start"
        )
        times.append(seconds)
    print(f"Two are {times[0] / times[1]:.2f} times as fast as one; the target is {TARGET}.")


if __name__ == "__main__":
    main()
