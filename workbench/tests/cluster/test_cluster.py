"""`--scheduler`, on a real Dask cluster that these tests start on loopback."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

HILL = str(Path(__file__).parents[3] / "core" / "tests" / "hill")
PLUGIN = """
import os, pathlib, signal, time
from meeplug import Manifest, hookimpl

manifest = Manifest(id="extra", title="Extra", game="hill", version="{version}")

@hookimpl
def round_started(game):
    trap = pathlib.Path(__file__).with_name(f"trap-{{game.seed}}")
    if trap.is_symlink():  # a file that it read would count as part of the rules
        action = os.readlink(trap)
        trap.unlink()
        exec(action)
"""


def start_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        silence_logs=60,
    )


@pytest.fixture(scope="module")
def client():
    with start_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def meeplug(folder, command, *words, status=0):
    """Runs in `folder`, which is on the command's import path but not on the workers'."""
    line = [sys.executable, "-m", "meeplug_workbench", command, HILL, "--bot", "random", "--json"]
    done = subprocess.run([*line, *words], cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr if status == 2 else json.loads(done.stdout)


def install(folder, version):
    record = folder / f"extra-{version}.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: extra\nVersion: {version}\n")
    (record / "entry_points.txt").write_text("[meeplug]\nextra = extra_plugin\n")
    (folder / "extra_plugin.py").write_text(PLUGIN.format(version=version))
    return str(folder)


def test_a_cluster_gives_the_results_of_one_process(client, tmp_path):
    (tmp_path / "pack.toml").write_text("[patch.figure.red-scout]\ncopies = 1")
    job = ("compare", "--adding", "pack.toml", "--games", "30")
    before = client.run(lambda dask_worker: dask_worker.state.executed_count)
    there = meeplug(tmp_path, *job, "--scheduler", client.scheduler.address)
    after = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert there == meeplug(tmp_path, *job, "--jobs", "1")
    assert sum(after.values()) - sum(before.values()) == 60
    assert all(after[worker] > before[worker] for worker in after)
    job = ("impact", "--games", "8")
    there = meeplug(tmp_path, *job, "--scheduler", client.scheduler.address)
    assert there == meeplug(tmp_path, *job, "--jobs", "1")


@pytest.mark.long
def test_a_cluster_tunes_as_one_process_does(client, tmp_path):
    job = ("tune", "--owner", "red", "--target", "0.95", "--games", "60", "--out", "tuned.toml")
    there = meeplug(tmp_path, *job, "--scheduler", client.scheduler.address, status=1)
    assert there["prices"]
    assert there == meeplug(tmp_path, *job, "--jobs", "1", status=1)


@pytest.mark.long
def test_a_worker_with_another_version_or_none_is_refused(client, tmp_path):
    ours, theirs = install(tmp_path / "ours", "1.0"), install(tmp_path / "theirs", "2.0")
    good, bad = client.nthreads()
    job = ("simulate", "--with", "extra", "--games", "4", "--scheduler", client.scheduler.address)

    client.run(lambda: sys.path.insert(0, ours), workers=[good])
    assert f"the worker {bad} is refused: it cannot load" in meeplug(ours, *job, status=2)
    client.run(lambda: sys.path.insert(0, theirs), workers=[bad])
    message = meeplug(ours, *job, status=2)
    assert f"the worker {bad} is refused: extra is 2.0" in message
    client.run(lambda: sys.path.insert(0, ours), workers=[bad])
    assert meeplug(ours, *job)["games"] == 4


@pytest.mark.long
def test_a_lost_worker_and_a_game_that_raises_lose_no_other_game(client, tmp_path):
    install(tmp_path, "1.0")
    (tmp_path / "trap-5").symlink_to("os.kill(os.getppid(), signal.SIGKILL); os._exit(0)")
    (tmp_path / "trap-9").symlink_to("1 / 0")
    job = ("simulate", "--with", "extra_plugin.py", "--games", "20", "--journal", "run")
    workers = set(client.nthreads())
    found = meeplug(tmp_path, *job, "--scheduler", client.scheduler.address, status=1)
    assert len(workers - set(client.nthreads())) == 1
    assert (found["games"], [failure["seed"] for failure in found["failed"]]) == (19, [9])
    assert meeplug(tmp_path, *job, "--jobs", "1")["games"] == 20


@pytest.mark.long
def test_a_lost_scheduler_leaves_the_run_to_be_resumed(tmp_path):
    install(tmp_path, "1.0")
    (tmp_path / "trap-6").symlink_to("trap.with_name('reached').touch(); time.sleep(3)")
    job = ("simulate", "--with", "extra_plugin.py", "--games", "20", "--journal", "run")
    with ThreadPoolExecutor(1) as thread:
        with start_cluster(1) as cluster:
            words = (*job, "--scheduler", cluster.scheduler_address)
            running = thread.submit(meeplug, tmp_path, *words, status=2)
            while not (tmp_path / "reached").exists() and not running.done():
                time.sleep(0.1)
            time.sleep(0.5)
        assert "finished games are kept" in running.result()
    assert meeplug(tmp_path, *job, "--jobs", "1")["games"] == 20


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{port}", "pigeon://127.0.0.1:{port}"])
@pytest.mark.long
def test_an_address_without_a_scheduler_is_refused(tmp_path, address):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = address.format(port=unused.getsockname()[1])
        message = meeplug(tmp_path, "simulate", "--scheduler", address, status=2)
    assert "no Dask scheduler answers" in message
