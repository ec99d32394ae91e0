"""Changing the pieces of a position that is built already."""

from collections.abc import Mapping
from typing import Any

import attrs

from meeplug import Figure, Game, ScenarioError, hooks, slug

from . import _pieces
from ._names import Names
from ._reading import Position, an_id, items, table
from ._schema import FIGURE

Entries = list[dict[str, Any]]


def tokens_left(old: Entries, new: Entries) -> tuple[Entries, Entries]:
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


def taken_up(game: Game, names: Names, changes: Mapping[str, Any]) -> Entries:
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


def put_down(game: Game, position: Position, before: Mapping[str, Any]) -> list[Figure]:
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
