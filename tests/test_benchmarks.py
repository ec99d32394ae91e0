"""The benchmarks run, and the bots are as strong as they should be. Nothing here is timed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def with_neighbours(monkeypatch):
    """The scripts import one another, which this setting of tox's would forbid."""
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)


def table(script, *words):
    command = [sys.executable, BENCHMARKS / script, *words]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [line for line in printed.splitlines() if line.startswith("| ")][1:]


def test_greedy_beats_random_seats_and_search_beats_greedy_ones():
    rows = table("bots.py", "--greedy-games", "40", "--search-games", "20", "--release-games", "2")
    figures = r"\*\*([\d.]+)%\*\* \(([\d.]+)% to [\d.]+%\) \| ([\d.]+)%"
    (greedy, _, _), (search, _, even) = (
        map(float, re.search(figures, row).groups()) for row in rows
    )
    assert greedy >= 70
    assert search > even + 8  # two standard errors, for this one look at 100 games


def test_the_labs_findings_on_made_up_games_are_seldom_false():
    rows = [row.split(" | ") for row in table("intervals.py", "--runs", "20")]
    assert [float(row[1].rstrip("%")) <= 5 for row in rows] == [True] * 7


def test_the_speed_benchmark_fills_every_row():
    pytest.importorskip("catanatron")
    rows = table("speed.py", "--seconds", "0.2", "--games", "2")
    assert len(rows) == 21
    assert all(float(row.strip(" |").split(" | ")[3]) > 0 for row in rows)


def test_describing_and_verifying_a_large_map_stay_under_the_memory_cap():
    assert len(table("scale.py")) == 6


def test_the_tables_benchmark_hears_every_move():
    rows = table("table.py", "--games", "3", "--seconds", "4", "--between", "0.5")
    assert [int(row.split(" | ")[1]) > 5 for row in rows] == [True, True]


def test_the_site_benchmark_gives_each_figure():
    command = [sys.executable, BENCHMARKS / "static_site.py"]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert re.findall(r"(?m)^([\w ]+): \d", printed) == ["size", "start", "a greedy move", "loads"]


@pytest.mark.needs("npm", "chromium")
def test_the_waits_benchmark_times_every_interface_under_both_releases():
    rows = [row.split(" | ") for row in table("waits.py", "--seconds", "0.01", "--runs", "1")]
    assert len(rows) == 41
    assert all(row[1].endswith(" ms") for row in rows)
    assert sum(bool(re.match(r"\d+\.\d", row[2])) for row in rows) == 38
