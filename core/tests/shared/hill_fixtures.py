"""Fixtures for the tests of the core and of the toolkit, which play one small game."""

import importlib.util
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import meeplug
from meeplug.scenarios import Table


@pytest.fixture(scope="session")
def hill():
    """The module of the small game that these tests play."""
    spec = importlib.util.spec_from_file_location(
        "hill", Path(__file__).parents[1] / "hill/__init__.py"
    )
    module = sys.modules["hill"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(scope="session")
def plugin():
    """Makes an expansion of steps, classes and functions. A bare function answers its hook."""

    def make(name, *parts, **manifest):
        manifest = {"title": name.title(), "game": "hill", **manifest}
        members = {part.__name__: part for part in parts}
        for part in parts:
            if not isinstance(part, type) and not vars(part):
                meeplug.hookimpl(part)
        return SimpleNamespace(manifest=meeplug.Manifest(id=name, **manifest), **members)

    return make


@pytest.fixture(scope="session")
def load(hill, plugin):
    """Loads the game with plugins, packs' texts, and loose parts, which make the plugin `extra`."""

    def make(*things, **options):
        parts = [thing for thing in things if callable(thing)]
        rest = [meeplug.Pack(t) if isinstance(t, str) else t for t in things if not callable(t)]
        return meeplug.load(hill, [*rest, plugin("extra", *parts)] if parts else rest, options)

    return make


@pytest.fixture(scope="session")
def start(load):
    """Red's first turn in a game against Blue."""
    return lambda *things, seed=1: load(*things).new_game(["red", "blue"], seed=seed)


@pytest.fixture(scope="session")
def empty(load):
    """An empty table for Red and Blue, with all cards in the decks."""
    return lambda *things: Table(load(*things), ["red", "blue"])


@pytest.fixture(scope="session")
def find():
    """A seat's first card of some name, in its hand or deck."""

    def card(game, seat, name):
        return next(c for c in game.pile("hand", seat) + game.pile("deck", seat) if c.name == name)

    return card


@pytest.fixture(scope="session")
def play_on():
    """Takes some decisions, or all, by a rule that depends only on the decision's number."""

    def play(game, most=1000):
        for _ in range(most):
            if game.decision is not None:
                game.apply(meeplug.Random.derived(game.decisions).choice(game.decision.actions))
        return game

    return play
