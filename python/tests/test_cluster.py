"""Searches in shards, on a real Dask scheduler and worker processes on loopback."""

import contextlib
import json
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

import dejaku as dk
from support import answer, printed

CENSUS = ["triggers", "--packet", "r1c1!=1", "--max-size", "9"]
DRIVER = [sys.executable, "-m", "dejaku.cluster"]
SHARDS = 12

# A worker holds each shard until it may take a ticket, so that a process is surely ended mid-job.
GATE = """
import os, pathlib, time
from dejaku import cluster

compute, folder = cluster._compute, pathlib.Path(os.environ["GATE_FOLDER"])

def gated(number, **arguments):
    (folder / f"began-{os.getpid()}-{number}").touch()
    while not (folder / "open").exists():
        try:
            next(folder.glob("ticket-*")).unlink()
            break
        except (StopIteration, FileNotFoundError):
            time.sleep(0.02)
    return compute(number, **arguments)

def dask_setup(worker):
    cluster._compute = gated
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.store = folder, stack, folder / "store"
        (folder / "gate.py").write_text(GATE)
        file = folder / "scheduler.json"
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        dask = [sys.executable, "-m", "dask"]
        self.scheduler = self.start(
            *dask, "scheduler", *local, "--port", 0, "--scheduler-file", file
        )
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        worker = [*dask, "worker", self.address, *local, "--nthreads", 1, "--no-nanny"]
        worker += ["--preload", folder / "gate.py", "--local-directory", folder]
        self.workers = [self.start(*worker), self.start(*worker)]

    def start(self, *line, **options):
        process = self.stack.enter_context(subprocess.Popen(list(map(str, line)), **options))
        self.stack.callback(process.kill)
        return process

    def drive(self):
        line = [*DRIVER, "--scheduler", self.address, "--shards", SHARDS, *CENSUS, "--json"]
        return self.start(*line, "--store", self.store, stdout=subprocess.PIPE, text=True)

    def began(self, pid="*"):
        return [int(path.name.split("-")[2]) for path in self.folder.glob(f"began-{pid}-*")]

    def stored(self):
        return {int(path.name.split("-")[1]) for path in self.store.glob("shard-*")}

    def reach_the_middle(self):
        """Four shards are stored, and each worker has begun another."""
        wait_until(lambda: all(self.began(worker.pid) for worker in self.workers))
        for number in range(4):
            (self.folder / f"ticket-{number}").touch()
        wait_until(lambda: len(self.stored()) == 4 and len(self.began()) == 6)

    def open(self):
        (self.folder / "open").touch()


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("GATE_FOLDER", str(tmp_path))
    with contextlib.ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def census_of(driver):
    output, _ = driver.communicate(timeout=120)
    assert driver.returncode == 0
    return json.loads(output)


def test_a_worker_is_ended_mid_job(cluster):
    driver = cluster.drive()
    cluster.reach_the_middle()
    lost, other = cluster.workers
    [held] = set(cluster.began(lost.pid)) - cluster.stored()
    lost.kill()
    lost.wait()
    cluster.open()
    assert census_of(driver) == answer(*CENSUS, "--threads", 1)
    assert held in cluster.began(other.pid)


def test_the_driver_is_ended_and_started_again(cluster):
    driver = cluster.drive()
    cluster.reach_the_middle()
    driver.kill()
    driver.wait()
    cluster.open()
    kept = cluster.stored()
    for path in cluster.folder.glob("began-*"):
        path.unlink()
    assert census_of(cluster.drive()) == answer(*CENSUS, "--threads", 1)
    assert set(cluster.began()) == set(range(1, SHARDS + 1)) - kept

    with Client(cluster.address) as client:
        assert dk.orbits("4x4", cluster=client, shards=3) == dk.orbits("4x4")
        with pytest.raises(dk.Unknown, match="budget"):
            dk.triggers("r1c1!=1", "4x4", cluster=client, shards=2, budget=10)
    assert dk.fewest("4x4", steps=5000, cluster=cluster.address) == dk.fewest("4x4", steps=5000)


def test_the_scheduler_is_ended_mid_job(cluster):
    driver = cluster.drive()
    cluster.reach_the_middle()
    cluster.scheduler.kill()
    output, _ = driver.communicate(timeout=120)
    assert driver.returncode == 2 and "stored" in json.loads(output)["error"]
    assert len(cluster.stored()) == 4


def test_with_no_address_it_uses_this_machine(tmp_path):
    line = [*DRIVER, "--workers", "2", "--shards", "4", *CENSUS, "--store", tmp_path]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout.rstrip("\n")) == (0, printed(*CENSUS))


@pytest.mark.parametrize("is_listening", [False, True])
def test_an_unreachable_scheduler_is_an_error(is_listening, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if is_listening:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        line = [*DRIVER, "--scheduler", address, *CENSUS, "--store", tmp_path]
        done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert done.stderr == f"error: no Dask scheduler answered at {address} within 5 seconds\n"


def test_a_store_without_a_cluster(tmp_path):
    def census(**running):
        return dk.triggers("r1c1!=1", max_size=9, store=tmp_path, **running)

    assert census(shards=3, shard=2).computed and not census(shards=3, shard=2).computed
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.warns(UserWarning, match=file.name):
        assert (
            census().to_dict() == answer(*CENSUS) == answer(*CENSUS, "--store", tmp_path, "--merge")
        )
    with pytest.raises(ValueError, match="another job"):
        dk.orbits("4x4", store=tmp_path)
