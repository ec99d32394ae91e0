"""Each tox environment holds the plugins that it is meant to, and each subset of them plays."""

import importlib.metadata
import itertools
import os
import random
import tomllib
from pathlib import Path

import pytest

import meeplug

MANIFESTS = {plugin.id: plugin.manifest for plugin in meeplug.installed()}


def selections():
    """Each installed game with every subset of its official expansions."""
    official = [MANIFESTS[name] for name in ("horned-rat", "vh-swarms") if name in MANIFESTS]
    for game in ("old-world", "vampire-hunters"):
        own = [manifest.id for manifest in official if manifest.game == game]
        for size in range((len(own) + 1) * (game in MANIFESTS)):
            yield from ([game, *subset] for subset in itertools.combinations(own, size))


@pytest.mark.skipif("MEEPLUG_EXPECTED" not in os.environ, reason="tox says what to expect")
def test_exactly_the_expected_plugins_are_installed_as_wheels():
    assert sorted(MANIFESTS) == sorted(os.environ["MEEPLUG_EXPECTED"].split())
    assert all(MANIFESTS.values())
    assert "site-packages" in meeplug.__file__


@pytest.mark.parametrize("selection", list(selections()), ids="+".join)
def test_every_selection_plays_whole_games_at_every_count(selection):
    rules = meeplug.load(selection[0], selection[1:])
    assert list(rules.plugins) == selection
    for players, seed in itertools.product(rules.players, range(3)):
        game, chance = rules.new_game(players=players, seed=seed), random.Random(seed)
        while game.decision:
            game.apply(chance.choice(game.decision.actions))
        assert game.result is not None
        assert set(game.result.winners) <= set(game.seats)


@pytest.mark.skipif("horned-rat" not in MANIFESTS, reason="it needs the expansion installed")
def test_a_seat_of_an_expansion_that_is_not_enabled_says_so():
    with pytest.raises(meeplug.SelectionError, match="unless you enable 'horned-rat'"):
        meeplug.load("old-world").new_game(["khorne", "nurgle", "horned-rat"])


def test_a_release_has_one_number():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    shipped = MANIFESTS.keys() & {"old-world", "horned-rat", "vampire-hunters", "vh-swarms"}
    versions = {MANIFESTS[name].version for name in shipped}
    assert versions | {project["project"]["version"].removesuffix("+src")} == {meeplug.__version__}
    assert importlib.metadata.version("meeplug-core") == "0.1.0+src"
