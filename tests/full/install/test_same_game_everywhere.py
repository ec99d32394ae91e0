"""One seed gives one game: in any process, hash seed, Python version and install order."""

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
"""


def digests(python, hash_seed):
    # The core and the plugins are pure Python, so another version can use this one's packages.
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
    assert len(set(found)) == 9
    return found


def test_across_hash_seeds_and_install_orders(expected):
    assert digests(sys.executable, "2") == expected


@pytest.mark.parametrize("version", ["3.12", "3.13", "3.14"])
def test_across_python_versions(expected, version):
    uv = shutil.which("uv")
    found = uv and subprocess.run([uv, "python", "find", version], capture_output=True, text=True)
    if not found or found.returncode:
        pytest.skip(f"uv finds no Python {version}")
    assert digests(found.stdout.strip(), "3") == expected
