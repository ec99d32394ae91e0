"""Asking about a position, once or again and again."""

import copy
from collections.abc import Mapping
from typing import Any

import attrs

from meeplug import Explanation, Game, PackError, QuestionError, Rules, ScenarioError
from meeplug._internal import shown

from ._building import built, check_possible, fill_in
from ._changes import put_down, taken_up, tokens_left
from ._names import Names
from ._reading import items, record, table

CHANGEABLE = ("figures", "tokens", "marks", "moves", "counters", "remove")


class Kept:
    """A position that is built once, to be changed a little and asked about many times.

    Attributes:
        game: The game in that position. A change may put another in its place.
    """

    def __init__(self, rules: Rules, position: Mapping[str, Any]) -> None:
        """Build a position, as `build` does."""
        self._names = Names(rules, position)
        self._table, self._position = built(rules, self._names.translated(position))
        self._tokens = [dict(entry) for entry in position.get("tokens") or ()]
        self.game = self._table.game
        if both := self.game.areas.keys() & self._names.seats.values():
            raise ScenarioError(f"areas: {min(both)} is also the id of a seat; rename that area")

    def ask(self, hook: str, /, **arguments: Any) -> Explanation:
        """Return the answer to a query, with the reasons, as by `Game.explain`.

        Raises:
            QuestionError: If there is no such query, or an argument names nothing in the position.
        """
        for name, given in arguments.items():
            is_piece = name in ("figure", "target", "card")
            if is_piece and self._names.is_unruled(given) and not self.game.figure(str(given)):
                return _unruled(self.game, hook, name, given)
            arguments[name] = self._names.argument(name, given)
        if hook == "followers" and (mover := self.game.figure(str(arguments.get("figure")))):
            arguments.setdefault("origin", mover.area)
        answer = self.game.explain(hook, **arguments)
        if not self._names.seats:
            return answer
        return attrs.evolve(answer, value=self._names.given_back(answer.value))

    def change(self, changes: Mapping[str, Any]) -> None:
        """Change some pieces and numbers. Nothing is triggered.

        With a `phase`, what follows from the change follows, and an impossible one is refused.

        Args:
            changes: Any of the parts `figures`, `tokens`, `marks`, `moves` and `counters`, and
                `remove`, which lists ids of figures and cards in play. A figure that is there
                already needs only its `id` and what differs. A count of tokens replaces the old.

        Raises:
            ScenarioError: If a change is bad. Then none is made.
        """
        names, position = copy.copy(self._names), copy.copy(self._position)
        # An error undoes an edit, but one with a `phase` may be refused after that has ended.
        game = self._table.game = self.game.copy() if position.live else self.game
        before = game._state.figures.copy()
        names.own, position.stated = dict(names.own), set(position.stated)
        try:
            given = record(changes, CHANGEABLE, (), "the changes")
            new = [dict(table(each, at)) for at, each in items(given.get("tokens", ()), "tokens")]
            tokens, beside = tokens_left(self._tokens, new)
            with game.editing():
                given |= {"figures": taken_up(game, names, given), "tokens": new + beside}
                position.parts = names.translated(given)
                unmarked = put_down(game, position, before)
            position.parts = self._position.parts  # which say where play stands
            fill_in(self._table, position, unmarked)
            if position.live:
                check_possible(game, position)
        except PackError as error:
            raise ScenarioError(str(error)) from None
        self.game, self._names, self._position, self._tokens = game, names, position, tokens + new


def _unruled(game: Game, hook: str, parameter: str, piece: Any) -> Explanation:
    """No rule answers about such a piece, so a query is as it starts, if it always starts alike."""
    problem = f"no rule knows {piece}, as its `like` is null"
    try:
        spec = game._dispatcher.table.specs[hook]
        value = spec.base(*[None] * len(spec.parameters))
    except LookupError, AttributeError, TypeError:
        raise QuestionError(f"{parameter}: {problem}") from None
    return Explanation(hook, value, value, (), text=f"{shown(value)}: {problem}")


def ask(rules: Rules, position: Mapping[str, Any], hook: str, /, **arguments: Any) -> Explanation:
    """The answer to a query in a position, with the reasons, as by `Game.explain`.

    To ask several queries, or to change the position between them, make it `Kept`.
    """
    return Kept(rules, position).ask(hook, **arguments)
