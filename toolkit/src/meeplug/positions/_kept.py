"""Asking about a position, once or again and again."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

import attrs

from meeplug import Explanation, Game, PackError, QuestionError, Rules, ScenarioError
from meeplug._internal import shown

from . import _pieces
from ._building import built, give_starting_marks
from ._names import Names
from ._reading import Position, an_id, items, record, table
from ._schema import FIGURE

CHANGEABLE = ("figures", "tokens", "marks", "moves", "counters", "remove")


class Kept:
    """A position that is built once, to be changed a little and asked about many times.

    Attributes:
        game: The game in that position.
    """

    def __init__(self, rules: Rules, position: Mapping[str, Any]) -> None:
        """Build a position, as `build` does."""
        self._names = Names(rules, position)
        self.game = built(rules, self._names.translated(position))

    def ask(self, hook: str, /, **arguments: Any) -> Explanation:
        """Return the answer to a query, with the reasons, as by `Game.explain`.

        Raises:
            QuestionError: If there is no such query, or an argument names nothing in the position.
        """
        for name, given in arguments.items():
            if name in ("area", "origin"):
                arguments[name] = str(given) if type(given) is int else given
            elif name not in ("figure", "target", "card"):
                arguments[name] = self._names.seat(given)
            elif str(given) in self._names.unknown and not self.game.figure(str(given)):
                return _unruled(self.game, hook, name, given)
        if hook == "followers" and (mover := self.game.figure(str(arguments.get("figure")))):
            arguments.setdefault("origin", mover.area)
        answer = self.game.explain(hook, **arguments)
        if not self._names.seats:
            return answer
        return attrs.evolve(answer, value=self._names.given_back(answer.value))

    def change(self, changes: Mapping[str, Any]) -> None:
        """Change some pieces and numbers. Nothing is triggered, and all else stays as it is.

        Args:
            changes: Any of the parts `figures`, `tokens`, `marks`, `moves` and `counters`, and
                `remove`, which lists ids of figures and cards in play. A figure that is there
                already needs only its `id` and what differs. A count of tokens replaces the old.

        Raises:
            ScenarioError: If a change is bad. Then none is made.
        """
        game, names = self.game, copy.copy(self._names)
        names.unknown = dict(names.unknown)
        try:
            given = record(changes, CHANGEABLE, (), "the changes")
            with game.editing():
                for where, name in items(given.get("remove", ()), "remove"):
                    if str(name) not in names.unknown:
                        _remove(game, an_id(name, where), where)
                changed = items(given.get("figures", ()), "figures")
                entries = [_taken_up(game, names, table(each, at), at) for at, each in changed]
                position = Position(names.translated(given | {"figures": entries}))
                figures = list(position.records("figures", FIGURE))
                _pieces.reserve_ids(game, figures)
                unmarked = _pieces.place_figures(game, position, figures)
                _pieces.place_tokens(game, position)
                _pieces.dress_areas(game, position)
                _pieces.set_counters(game, position)
                give_starting_marks(game, unmarked)
        except PackError as error:
            raise ScenarioError(str(error)) from None
        self._names = names


def _unruled(game: Game, hook: str, parameter: str, piece: Any) -> Explanation:
    """No rule answers about such a piece, so a query is as it starts, if it always starts alike."""
    problem = f"no rule knows {piece}, as its `like` is null"
    try:
        spec = game._dispatcher.table.specs[hook]
        value = spec.base(*[None] * len(spec.parameters))
    except (LookupError, AttributeError, TypeError):
        raise QuestionError(f"{parameter}: {problem}") from None
    return Explanation(hook, value, value, (), text=f"{shown(value)}: {problem}")


def _remove(game: Game, name: str, where: str) -> None:
    if figure := game.figure(name):
        game._remove_figure(figure)
    elif card := game.card(name):
        game.put(card, "box")
    else:
        raise ScenarioError(f"{where}: no figure on the map or card in play has the id {name!r}")


def _taken_up(game: Game, names: Names, entry: Mapping[str, Any], where: str) -> dict[str, Any]:
    """A figure's new entry. If it is on the map, it is taken off, and keeps what is not stated."""
    name = an_id(entry["id"], f"{where}.id") if entry.get("id") is not None else ""
    if game.card(name) or any(f.id == name for held in game.held_by_holder.values() for f in held):
        raise ScenarioError(f"{where}: a card or a held figure has the id {name!r} already")
    kept = dict(names.unknown.pop(name, {}))
    if old := game.figure(name):
        game._remove_figure(old)
        kept = attrs.asdict(old) | {"owner": names.given_back(old.owner) or ""}
        if old.owner == game.entry(old).owner:  # so that another kind brings its own owner
            del kept["owner"]
    return kept | {key: value for key, value in entry.items() if value is not None or key == "like"}


def ask(rules: Rules, position: Mapping[str, Any], hook: str, /, **arguments: Any) -> Explanation:
    """The answer to a query in a position, with the reasons, as by `Game.explain`.

    To ask several queries, or to change the position between them, make it `Kept`.
    """
    return Kept(rules, position).ask(hook, **arguments)
