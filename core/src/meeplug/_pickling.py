"""Rules pickle as the selection that loads them, since a plugin manager cannot be pickled."""

from __future__ import annotations

import copyreg
import importlib
from types import ModuleType
from typing import Any

from ._engine.verbs import engine_of
from ._game import Game
from ._load import load
from ._model.state import State
from ._packs.pack import Pack
from ._plugins.discovery import Plugin
from ._rules import Rules, selection_of
from .saves._history import KeptHistory, kept_history, resumed


def _reduce_rules(rules: Rules) -> tuple[Any, ...]:
    selection = selection_of(rules)
    packs = [Pack(text, name) for _, text, name in selection.packs]
    return _rules, (list(map(_reference, selection.plugins)), packs, dict(rules.options))


def _reference(plugin: Plugin) -> Any:
    if plugin.path is None and isinstance(plugin.root, ModuleType):
        return plugin.root.__name__
    return plugin.path or plugin.root


def _rules(plugins: list[Any], packs: list[Pack], options: dict[str, Any]) -> Rules:
    base, *rest = [importlib.import_module(p) if isinstance(p, str) else p for p in plugins]
    return load(base, [*rest, *packs], options)


def _reduce_game(game: Game) -> tuple[Any, ...]:
    return _game, (game.rules, engine_of(game).state, kept_history(game), game.players, game.extras)


def _game(
    rules: Rules, state: State, kept: KeptHistory, players: dict[str, str], extras: dict[str, Any]
) -> Game:
    game = resumed(rules, state, kept)
    game.players, game.extras = players, extras
    return game


copyreg.pickle(Rules, _reduce_rules)
copyreg.pickle(Game, _reduce_game)
