"""Asking about a position, once or again and again."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any

import attrs

from meeplug import (
    Explanation,
    Figure,
    Game,
    PackError,
    QuestionError,
    Rules,
    ScenarioError,
    hooks,
    slug,
)
from meeplug._internal import shown

from . import _pieces
from ._building import built, check_possible, fill_in
from ._names import Names
from ._reading import Position, an_id, items, record, table
from ._schema import FIGURE

Entries = list[dict[str, Any]]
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
            tokens, beside = _tokens_left(self._tokens, new)
            with game.editing():
                figures = _taken_up(game, names, given)
                position.parts = names.translated(
                    given | {"figures": figures, "tokens": new + beside}
                )
                unmarked = _put_down(game, position, before)
            position.parts = self._position.parts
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
    except (LookupError, AttributeError, TypeError):
        raise QuestionError(f"{parameter}: {problem}") from None
    return Explanation(hook, value, value, (), text=f"{shown(value)}: {problem}")


def _tokens_left(old: Entries, new: Entries) -> tuple[Entries, Entries]:
    """The old entries that the new ones do not replace; and those of them that add to a new one.

    Several of a host's kinds may be like one of the game's, whose count is then their sum.
    """

    def pile(entry: Mapping[str, Any]) -> tuple[str, ...]:
        parts = (entry.get("like", entry.get("kind")), entry.get("area"), entry.get("owner"))
        return tuple([slug(str(part)) for part in parts])

    def sort(entry: Mapping[str, Any]) -> tuple[str, ...]:
        return slug(str(entry.get("kind"))), *pile(entry)

    if not new:
        return old, []
    sorts, piles = set(map(sort, new)), set(map(pile, new))
    left = [entry for entry in old if sort(entry) not in sorts]
    return left, [entry for entry in left if pile(entry) in piles]


def _taken_up(game: Game, names: Names, changes: Mapping[str, Any]) -> Entries:
    """Take up each piece that is removed or changed. Returns whole entries for the changed."""
    for where, given in items(changes.get("remove", ()), "remove"):
        name = an_id(given, where)
        if card := game.card(name):
            game.put(card, "box")
        elif not (_lifted(game, name) or names.is_unruled(name)):
            raise ScenarioError(f"{where}: no figure or card in play has the id {name!r}")
        names.own.pop(name, None)
    changed = items(changes.get("figures", ()), "figures")
    return [_changed(game, names, table(entry, where), where) for where, entry in changed]


def _lifted(game: Game, name: str) -> dict[str, Any]:
    """Take a figure from the map or its holder, and return its entry. It is empty if none is."""
    if figure := game.figure(name):
        game._remove_figure(figure)
        return attrs.asdict(figure)
    for holder, held in game.held_by_holder.items():
        if figure := next((each for each in held if each.id == name), None):
            game.release(holder)
            for other in held:
                if other is not figure:
                    game.hold(other, holder)
            return attrs.asdict(figure) | {"holder": holder}
    return {}


def _changed(game: Game, names: Names, entry: Mapping[str, Any], where: str) -> dict[str, Any]:
    """A figure's new entry, which keeps what is not stated."""
    name = an_id(entry["id"], f"{where}.id") if entry.get("id") is not None else ""
    if game.card(name):
        raise ScenarioError(f"{where}: a card has the id {name!r} already")
    given = {key: value for key, value in entry.items() if value is not None or key == "like"}
    own, old = names.own.pop(name, {}), _lifted(game, name)
    if old:
        # What it had only by its kind does not go with it into another.
        if old["owner"] == game.rules.content("figure")[old["kind"]].owner:
            del old["owner"]
        is_recast = not given.keys().isdisjoint(("kind", "like"))
        if is_recast and old["marks"] == hooks.starting_marks(game, old["kind"], old["area"]):
            del old["marks"]
        old |= {key: names.given_back(old[key]) or "" for key in ("owner", "holder") if key in old}
        old |= {key: own[key] for key in ("kind", "like") if key in own}
    kept = dict(old or own)
    if given.get("kind", kept.get("kind")) != kept.get("kind"):
        kept.pop("like", None)
    if "area" in given:
        kept.pop("holder", None)
    return kept | given


def _put_down(game: Game, position: Position, before: Mapping[str, Any]) -> list[Figure]:
    """Lay down the changes, given each area's figures `before`. Returns those with no marks yet."""
    figures = list(position.records("figures", FIGURE))
    _pieces.reserve_ids(game, figures)
    unmarked = _pieces.place_figures(game, position, figures)
    # A rule may go by who came last into an area, so a figure that has stayed keeps its turn.
    for area in {str(entry.get("area")) for _, entry in figures} & game.areas.keys():
        order = {figure.id: place for place, figure in enumerate(before[area])}
        there = sorted(game.figures(area), key=lambda figure: order.get(figure.id, len(order)))
        game._state.figures[area], game._state.all_figures = tuple(there), None
    _pieces.place_tokens(game, position)
    _pieces.dress_areas(game, position)
    _pieces.set_counters(game, position)
    return unmarked


def ask(rules: Rules, position: Mapping[str, Any], hook: str, /, **arguments: Any) -> Explanation:
    """The answer to a query in a position, with the reasons, as by `Game.explain`.

    To ask several queries, or to change the position between them, make it `Kept`.
    """
    return Kept(rules, position).ask(hook, **arguments)
