"""A host with its own state and turn order gains rules by enabling plugins."""

import subprocess
import sys
from pathlib import Path

import pytest

import meeplug
from meeplug import positions

HOST = Path(__file__).parents[3] / "examples/host/host.py"


def host(*plugins):
    return subprocess.run([sys.executable, HOST, *plugins], capture_output=True, text=True)


def sentences(done):
    assert done.returncode == 0, done.stderr
    return [line.partition(". ")[0].removesuffix(".") for line in done.stdout.splitlines() if line]


def test_without_plugins_hunters_walk_freely_and_corruption_wins():
    assert sentences(host()) == [
        "S moves to the Stairs",
        "S moves to the Great Hall",
        "M moves to the Stairs",
        "M moves to the Crypt",
        "khorne counts 0 in Kislev",
        "nurgle counts 5 in Kislev",
        "tzeentch counts 4 in Kislev",
        "The ruin goes to nurgle, then tzeentch",
    ]


def test_with_plugins_it_gains_follow_enshroud_and_the_rats_scoring():
    done = host("vh-swarms", "horned-rat")
    assert sentences(done) == [
        "S moves to the Stairs",
        "Fog #1 goes along",
        "S cannot go on to the Great Hall",
        "M moves to the Stairs",
        "M cannot go on to the Crypt",
        "khorne counts 0 in Kislev",
        "nurgle counts 5 in Kislev",
        "tzeentch counts 4 in Kislev",
        "horned-rat counts 6 in Kislev",
        "The ruin goes to horned-rat, then nurgle, then tzeentch",
    ]
    for reason in ("Follow, from Swarms", "Enshroud, from Swarms", "Horned Rat: "):
        assert reason in done.stdout


def test_an_unknown_plugin_is_one_message():
    done = host("horned-rats")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "did you mean 'horned-rat'" in done.stderr


@pytest.mark.parametrize("region", ["kislev", "Region No. 3"])
def test_the_rat_is_counted_in_a_region_of_any_name(region):
    rules = meeplug.load("old-world", ["horned-rat"])
    rats = [{"id": number, "kind": "clan-rat", "area": region} for number in range(3)]
    position = {"areas": {region: []}, "figures": rats}
    answer = positions.ask(
        rules, position, "corruption_contribution", area=region, seat="horned-rat"
    )
    assert (answer.value, answer.decisive.plugin) == (3, "horned-rat")
