"""Rules without the loop: a host describes its own position as plain data, and asks about it."""

from __future__ import annotations

import copy
import functools
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ._engine.verbs import engine_of
from ._game import Game
from ._hooks import events, queries
from ._model.content import Between, CardKind, CounterKind, FigureKind, MarkKind, TokenKind
from ._model.errors import PackError, ScenarioError, SelectionError
from ._model.names import quoted, slug, unknown
from ._model.pieces import Card, Figure
from ._model.state import ALL, linked
from ._present.explain import Explanation
from ._rules import Rules
from .packs._typed import MAX_LIST, number
from .scenarios._table import MAX_AREAS, Table, answer_prompts

__all__ = ["ask", "build"]

MAX_ID = 200
_COUNT = Between(0, 10_000)
_PARTS = ("seats", "areas", "map", "figures", "tokens", "cards", "moves", "counters", "set")
_FIGURE = ("id", "kind", "area", "owner", "wounds", "marks")
_CARD = ("id", "name", "kind", "area", "owner", "memory")
_Links = tuple[tuple[str, tuple[str, ...]], ...]


def ask(rules: Rules, position: Mapping[str, Any], hook: str, /, **arguments: Any) -> Explanation:
    """The answer to a query in a position, with the reasons, as by `Game.explain`.

    To ask several queries about one position, `build` it once and call its `explain`.
    """
    for name in ("area", "origin"):
        if type(arguments.get(name)) is int:
            arguments[name] = str(arguments[name])
    return build(rules, position).explain(hook, **arguments)


def build(rules: Rules, position: Mapping[str, Any]) -> Game:
    """A game that stands in a position, with nothing pending. Every part is optional.

    `seats` lists who plays. `areas` maps each area to its neighbours, and `map` lists pairs; with
    neither, the game's own map is used. `figures` lists tables of `id`, `kind`, `area`, `owner`,
    `wounds` and `marks`; `tokens` of `kind`, `area`, `owner` and `count`; `cards` of `id`, `name`,
    `kind`, `area`, `owner` and `memory`. `moves` gives each seat's Moves this turn, and `counters`
    any counter. `set` takes a scenario's paths, and is written last.

    Ids of areas, figures and cards are the host's own. A bad position raises `ScenarioError`.
    """
    try:
        return _built(rules, _record(position, _PARTS, (), "the position"))
    except PackError as error:
        raise ScenarioError(str(error)) from None


def _built(rules: Rules, parts: dict[str, Any]) -> Game:
    table = copy.copy(_empty_table(rules, _seats(parts), _links(parts)))
    game = table.game = table.game.copy()
    with game.editing():
        unmarked = _place_pieces(game, parts)
        for where, entry in _items(parts.get("tokens", ()), "tokens"):
            _add_tokens(game, entry, where)
        _set_moves(game, parts.get("moves", {}))
        _set_counters(game, None, parts.get("counters", {}), "counters")
    if parts.get("set", {}) != {}:
        try:
            table.set(parts["set"])
        except ScenarioError as error:
            raise ScenarioError(f"set: {error}") from None
        except RecursionError:
            raise ScenarioError("set: it is nested far deeper than any path") from None
    # Last, because whether a creature arrives asleep may depend on what `set` wrote.
    if unmarked and game.answered(queries.starting_marks):
        with game.editing():
            for figure in unmarked:
                for mark in queries.starting_marks(game, figure.kind, figure.area):
                    game.mark(figure, mark)
    return game


@functools.lru_cache(maxsize=64)
def _empty_table(rules: Rules, seats: tuple[str, ...] | None, links: _Links | None) -> Table:
    """Kept, because setting a game up costs far more than all the rest of a query."""
    try:
        table = Table(rules, seats, strict=False)
    except SelectionError as error:
        raise ScenarioError(f"seats: {error}") from None
    if links is not None:
        try:
            _lay_out(table.game, links)
        except SelectionError as error:
            raise ScenarioError(str(error)) from None
    return table


def _lay_out(game: Game, links: _Links) -> None:
    """Unlike a scenario's map, this one may be in parts: a host describes only what matters."""
    with game.editing(quiet=False):
        engine_of(game).state.lay_out(linked(dict(links)))
        game.emit(events.map_replaced, cause="position")
    answer_prompts(game)
    with game.editing():
        engine_of(game).state.events.clear()
    engine_of(game).forget_history()


def _seats(parts: dict[str, Any]) -> tuple[str, ...] | None:
    if "seats" not in parts:
        return None
    return tuple(_id(seat, where) for where, seat in _items(parts["seats"], "seats"))


def _links(parts: dict[str, Any]) -> _Links | None:
    if "areas" not in parts and "map" not in parts:
        return None
    described = _table(parts.get("areas", {}), "areas")
    links: dict[str, list[str]] = {_id(area, "areas"): [] for area in described}
    for where, pair in _items(parts.get("map", ()), "map"):
        ends = [_id(area, place) for place, area in _items(pair, where)]
        if len(ends) != 2:
            raise ScenarioError(f"{where}: expected a pair of areas, not {quoted(pair)}")
        links.setdefault(ends[0], []).append(ends[1])
        links.setdefault(ends[1], [])
    if not 1 <= len(links) <= MAX_AREAS:
        raise ScenarioError(f"areas: a map has from 1 to {MAX_AREAS} areas, not {len(links)}")
    if ALL in links:
        raise ScenarioError(f"areas: '{ALL}' means every area; give this one another id")
    for area, others in described.items():
        if isinstance(others, Mapping):
            raise ScenarioError(
                f"areas.{area}: expected a list of its neighbours; a scenario's paths go under set"
            )
        for where, other in _items(others, f"areas.{area}"):
            links[str(area)].append(_known("area", other, links, where))
    return tuple((area, tuple(others)) for area, others in links.items())


def _place_pieces(game: Game, parts: dict[str, Any]) -> list[Figure]:
    """Put down the figures and cards. Returns the figures whose marks are left to the rules."""
    figures = [
        (where, _record(entry, _FIGURE, ("kind", "area"), where))
        for where, entry in _items(parts.get("figures", ()), "figures")
    ]
    cards = [
        (where, _record(entry, _CARD, ("name",), where))
        for where, entry in _items(parts.get("cards", ()), "cards")
    ]
    _reserve_ids(game, [*figures, *cards])
    unmarked = []
    for where, entry in figures:
        figure = _figure(game, entry, where)
        engine_of(game).add_figure(figure)
        unmarked += [figure] * ("marks" not in entry)
    for where, entry in cards:
        engine_of(game).add_card(_card(game, entry, where))
    return unmarked


def _reserve_ids(game: Game, entries: list[tuple[str, dict[str, Any]]]) -> None:
    """Refuse an id that is given twice, and keep the game from making up one of the host's."""
    taken: dict[str, str] = {}
    for where, entry in entries:
        if "id" in entry:
            name = entry["id"] = _id(entry["id"], f"{where}.id")
            if taken.setdefault(name, where) != where:
                raise ScenarioError(f"{where}: {taken[name]} has the id {quoted(name)} already")
            if (serial := name.partition("#")[2]).isdecimal():
                state = engine_of(game).state
                state.serial = max(state.serial, int(serial))


def _figure(game: Game, entry: dict[str, Any], where: str) -> Figure:
    kinds = game.content(FigureKind)
    kind = _known("figure", entry["kind"], kinds, f"{where}.kind")
    marks = {
        _known("mark", mark, game.content(MarkKind), place)
        for place, mark in _items(entry.get("marks", ()), f"{where}.marks")
    }
    return Figure(
        entry.get("id") or engine_of(game).state.new_id(kind),
        kind,
        _known("area", entry["area"], game.areas, f"{where}.area"),
        _owner(game, entry.get("owner", kinds[kind].owner), where),
        _count(entry.get("wounds", 0), f"{where}.wounds"),
        tuple(sorted(marks)),
    )


def _card(game: Game, entry: dict[str, Any], where: str) -> Card:
    kinds = _card_kinds(game.rules)
    name = _known("card", entry["name"], kinds, f"{where}.name")
    if len(kinds[name]) > 1 and "kind" not in entry:
        raise ScenarioError(f"{where}: it needs kind, which is {' or '.join(kinds[name])}")
    kind = _known("kind", entry.get("kind", kinds[name][0]), kinds[name], f"{where}.kind")
    area = _area(game, entry, where)
    return Card(
        entry.get("id") or engine_of(game).state.new_id(name),
        kind,
        name,
        _owner(game, entry.get("owner", game.rules.content(kind)[name].owner), where),
        area,
        max((other.slot + 1 for other in game.cards(area)), default=0),
        tuple(_id(item, at) for at, item in _items(entry.get("memory", ()), f"{where}.memory")),
    )


@functools.lru_cache(maxsize=64)
def _card_kinds(rules: Rules) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for entry in rules.entries():
        if isinstance(entry, CardKind):
            kinds.setdefault(entry.id, []).append(entry.kind)
    return kinds


def _add_tokens(game: Game, given: Any, where: str) -> None:
    entry = _record(given, ("kind", "area", "owner", "count"), ("kind",), where)
    if "area" not in entry and "owner" not in entry:
        raise ScenarioError(f"{where}: it needs an area, or an owner who holds it")
    engine_of(game).state.add_tokens(
        _known("token", entry["kind"], game.content(TokenKind), f"{where}.kind"),
        _area(game, entry, where),
        _owner(game, entry.get("owner"), where),
        _count(entry.get("count", 1), f"{where}.count"),
    )


def _set_moves(game: Game, moves: Any) -> None:
    for seat, made in _table(moves, "moves").items():
        if "moves" not in game.content(CounterKind):
            raise ScenarioError("moves: this game does not count Moves; leave them out")
        seat = _known("seat", seat, game.seats, "moves")
        game.set_count(seat, "moves", _count(made, f"moves.{seat}"))


def _set_counters(game: Game, seat: str | None, values: Any, where: str) -> None:
    """A seat's counters; or the table's, among which each seat has a table of its own."""
    own = [name for name, c in game.content(CounterKind).items() if c.shared == (seat is None)]
    for key, value in _table(values, where).items():
        if seat is None and isinstance(value, Mapping):
            _set_counters(game, _known("seat", key, game.seats, where), value, f"{where}.{key}")
        else:
            what = "counter" if seat else "shared counter"
            game.set_count(seat, _known(what, key, own, where), _count(value, f"{where}.{key}"))


def _area(game: Game, entry: dict[str, Any], where: str) -> str | None:
    return _known("area", entry["area"], game.areas, f"{where}.area") if "area" in entry else None


def _owner(game: Game, owner: Any, where: str) -> str | None:
    if owner in game.rules.seats and owner not in game.seats:
        raise ScenarioError(f"{where}: it belongs to {owner}, who is not among the seats")
    return None if owner is None else _known("seat", owner, game.seats, f"{where}.owner")


def _known(what: str, value: Any, known: Collection[str], where: str) -> str:
    name = _id(value, where)
    if name in known:
        return name
    if slug(name) not in known:
        raise ScenarioError(f"{where}: {unknown(what, value, known)}")
    return slug(name)


def _id(value: Any, where: str) -> str:
    if type(value) is int and value.bit_length() <= 128:
        return str(value)
    if not isinstance(value, str) or not 1 <= len(value) <= MAX_ID:
        shown = "so large a number" if type(value) is int else quoted(value)
        raise ScenarioError(f"{where}: expected an id of 1 to {MAX_ID} characters, not {shown}")
    return value


def _count(value: Any, where: str) -> int:
    plain = type(value) is int and _COUNT.least <= value <= _COUNT.most
    return int(value) if plain else number(value, _COUNT, where)


def _record(
    value: Any, keys: tuple[str, ...], needed: tuple[str, ...], where: str
) -> dict[str, Any]:
    """A table with only these keys. A null, as JSON writers like to send, is a key left out."""
    entry = {}
    for key, item in _table(value, where).items():
        if key not in keys:
            raise ScenarioError(f"{where}: {unknown('key', key, keys)}")
        if item is not None:
            entry[key] = item
    if missing := [key for key in needed if key not in entry]:
        raise ScenarioError(f"{where}: it needs {' and '.join(missing)}")
    return entry


def _table(value: Any, where: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise ScenarioError(f"{where}: expected a table, not {quoted(value)}")
    _check_size(value, where)
    return value


def _items(value: Any, where: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, (list, tuple)):
        raise ScenarioError(f"{where}: expected a list, not {quoted(value)}")
    _check_size(value, where)
    return ((f"{where}[{place}]", item) for place, item in enumerate(value))


def _check_size(items: Collection[Any], where: str) -> None:
    if len(items) > MAX_LIST:
        raise ScenarioError(f"{where}: it has more than {MAX_LIST:,} items, the limit")
