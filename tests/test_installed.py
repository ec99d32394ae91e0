"""Each tox environment holds the plugins that it is meant to, and each subset of them plays."""

import itertools
import json
import os
import random
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import meeplug

ROOT = Path(__file__).parents[1]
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


def projects(*patterns):
    files = [file for pattern in patterns for file in ROOT.glob(f"{pattern}pyproject.toml")]
    return [tomllib.loads(file.read_text("utf-8"))["project"] for file in files]


def test_a_release_has_one_number():
    release = meeplug.__version__
    ours = projects("", "core/", "toolkit/", "workbench/", "plugins/*/")
    versions = {project["name"]: project["version"] for project in ours}
    assert list(versions.values()) == [f"{release}+src"] * 8

    needs = [Requirement(need) for project in ours for need in project.get("dependencies", ())]
    assert {str(need.specifier) for need in needs if need.name in versions} == {f"=={release}+src"}

    for name, manifest in MANIFESTS.items():
        if f"meeplug-{name}" in versions:
            assert manifest.version == release
    assert json.loads((ROOT / "js/package.json").read_text("utf-8"))["version"] == release


def test_no_example_asks_an_index_for_meeplug_or_for_a_plugin():
    examples = projects("examples/*/")
    assert examples
    assert [project["name"] for project in examples if project.get("dependencies")] == []
