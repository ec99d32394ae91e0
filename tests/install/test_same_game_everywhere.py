"""One seed gives one game, with bots too: in any process, Python version and install order."""

import os
import shutil
import subprocess
import sys

import pytest

PLAY = """
import importlib.metadata as metadata, os, meeplug
if os.environ["PYTHONHASHSEED"] == "2":
    found = metadata.distributions
    metadata.distributions = lambda **options: reversed(list(found(**options)))
for game, extras, options in [
    ("old-world", ["horned-rat", "foothold", "shared-victory"], {"cards": "morrslieb"}),
    ("old-world", ["drowned-god"], {}),
    ("vampire-hunters", ["vh-swarms", "swarms-addon"], {}),
]:
    extras.sort(key=hash)
    for seed in range(3):
        played, chance = meeplug.load(game, extras, options).new_game(seed=seed), meeplug.Random(1)
        while played.decision:
            played.apply(chance.choice(played.decision.actions))
        print(played.digest)

from meeplug_workbench import bots
for game, extra, bot, seed, most in [
    ("vampire-hunters", "vh-swarms", "greedy", 1, 200),
    ("vampire-hunters", "vh-swarms", "greedy", 2, 200),
    ("vampire-hunters", "vh-swarms", "search:8", 1, 60),
    ("old-world", "horned-rat", "greedy", 1, 200),
    ("old-world", "horned-rat", "search:8", 1, 40),
]:
    played = meeplug.load(game, [extra]).new_game(seed=seed)
    while played.decision and played.decisions < most:
        played.apply(bots.get(bot).decide(played))
    print(played.digest)
"""
OTHERS = sorted({"3.14", "3.15"} - {"{}.{}".format(*sys.version_info)})


def digests(python, hash_seed):
    # The core, the plugins and the bots are pure Python, so any version can use these packages.
    packages = os.pathsep.join(
        path for path in sys.path if "site-packages" in path or "src" in path
    )
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": packages}
    done = subprocess.run([python, "-c", PLAY], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture(scope="module")
def expected():
    found = digests(sys.executable, "1")
    assert len(set(found)) == 14
    return found


def test_across_hash_seeds_and_install_orders(expected):
    assert digests(sys.executable, "2") == expected


@pytest.mark.parametrize("version", OTHERS)
def test_across_python_versions(expected, version):
    if not (uv := shutil.which("uv")):
        pytest.skip(f"it needs uv, to find Python {version}")
    found = subprocess.run([uv, "python", "find", version], capture_output=True, text=True)
    if found.returncode:
        pytest.skip(f"it needs Python {version}, and uv finds none")
    assert digests(found.stdout.strip(), "3") == expected
