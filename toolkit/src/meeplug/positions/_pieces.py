"""A position's figures, tokens, marks, counters and plugins' state."""

from collections.abc import Iterable
from typing import Any

import attrs

from meeplug import (
    CounterKind,
    Figure,
    FigureKind,
    Game,
    Hidden,
    MarkKind,
    ScenarioError,
    TokenKind,
)
from meeplug._internal import DAMAGE, field_from

from ._reading import (
    ANY_NUMBER,
    COUNT,
    Position,
    an_id,
    area_of,
    count,
    items,
    known,
    record,
    seat_of,
)
from ._schema import TOKENS

Entries = list[tuple[str, dict[str, Any]]]
_OWN_KIND = " (a kind of your own needs a `like` that is one of the game's, or null)"


def reserve_ids(game: Game, entries: Entries) -> set[str]:
    """Refuse an id that is given twice, and keep the game from making up one of the host's."""
    taken: dict[str, str] = {}
    for where, entry in entries:
        if "id" in entry:
            name = entry["id"] = an_id(entry["id"], f"{where}.id")
            if taken.setdefault(name, where) != where:
                raise ScenarioError(f"{where}: {taken[name]} has the id {name!r} already")
    keep_clear_of(game, taken)
    return set(taken)


def keep_clear_of(game: Game, ids: Iterable[str]) -> None:
    state, serials = game._state, (name.partition("#")[2] for name in ids)
    state.serial = max([state.serial, *(int(n) for n in serials if n.isdecimal())])


def place_figures(game: Game, position: Position, entries: Entries) -> list[Figure]:
    """Returns those whose marks are left to the rules."""
    unmarked = []
    for where, entry in entries:
        figure = _figure(game, position, entry, where)
        if position.live and not position.unchecked and game.stock(figure.kind) <= 0:
            copies = game.content(FigureKind)[figure.kind].copies
            raise ScenarioError(f"{where}: the game has only {copies} of {figure.kind}")
        if "holder" in entry:
            state, holder = game._state, an_id(entry["holder"], f"{where}.holder")
            if game.card(holder) is None:
                holder = known("seat or card in play", holder, game.seats, f"{where}.holder")
            state.held[holder] = (*state.held.get(holder, ()), figure)
            state.in_use[figure.kind] = state.in_use.get(figure.kind, 0) + 1
        else:
            game._add_figure(figure)
            if "marks" not in entry:
                unmarked.append(figure)
    return unmarked


def _figure(game: Game, position: Position, entry: dict[str, Any], where: str) -> Figure:
    if "area" not in entry and "holder" not in entry:
        raise ScenarioError(f"{where}: it needs area")
    kinds = game.content(FigureKind)
    kind = known("figure", entry["kind"], kinds, f"{where}.kind", _OWN_KIND)
    return Figure(
        entry.get("id") or game._state.new_id(kind),
        kind,
        area_of(game, entry, where) or next(iter(game.areas)),
        seat_of(game, entry.get("owner", kinds[kind].owner), where),
        count(entry.get("wounds", 0), f"{where}.wounds"),
        _marks(game, position, entry.get("marks", ()), f"{where}.marks"),
    )


def place_hidden(game: Game, position: Position, entries: Entries) -> None:
    for where, entry in entries:
        sort: Any = known("sort", entry.get("sort", "figure"), ("figure", "token"), f"{where}.sort")
        kind = known(sort, entry["kind"], game.rules.content(sort), f"{where}.kind")
        left = game.stock(kind) if sort == "figure" else game.token_stock(kind)
        if left == 0 and position.live and not position.unchecked:
            raise ScenarioError(f"{where}: no {kind} is left in the supply")
        given = items(entry.get("could-be-in", list(game.areas)), f"{where}.could-be-in")
        areas = {known("area", area, game.areas, at) for at, area in given}
        if (area := area_of(game, entry, where)) not in areas:
            raise ScenarioError(f"{where}.could-be-in: it must include {area}, where the piece is")
        owner = seat_of(game, entry.get("owner", game.rules.content(sort)[kind].owner), where)
        piece = Hidden(
            entry.get("id") or game._state.new_id(kind),
            sort,
            kind,
            area,
            tuple(each for each in game.areas if each in areas),
            seat_of(game, entry.get("seat", owner), where, "seat"),
            owner,
            count(entry.get("wounds", 0), f"{where}.wounds"),
            _marks(game, position, entry.get("marks", ()), f"{where}.marks"),
        )
        game._add_hidden(piece)


def _marks(game: Game, position: Position, given: Any, where: str) -> tuple[str, ...]:
    kinds = game.content(MarkKind)
    return tuple(sorted({position.declared("mark", m, kinds, at) for at, m in items(given, where)}))


def dress_areas(game: Game, position: Position) -> None:
    areas = game._state.areas
    for key, given in position.table("marks").items():
        area = known("area", key, areas, "marks")
        areas[area] = attrs.evolve(areas[area], marks=_marks(game, position, given, f"marks.{key}"))
        position.stated.add(f"marks.{area}")
    for key, given in position.table("layout").items():
        area = known("area", key, areas, "layout")
        place = [count(n, at, ANY_NUMBER) for at, n in items(given, f"layout.{key}")]
        if len(place) != 2:
            raise ScenarioError(f"layout.{key}: expected an x and a y")
        for other in areas.values():
            if other.position == tuple(place) and not position.unchecked:
                raise ScenarioError(f"layout.{key}: {other.id} is on that spot already")
        areas[area] = attrs.evolve(areas[area], position=(place[0], place[1]))


def place_tokens(game: Game, position: Position) -> None:
    state, stated = game._state, set()
    for where, entry in position.records("tokens", TOKENS):
        if "area" not in entry and "owner" not in entry:
            raise ScenarioError(f"{where}: it needs an area, or an owner who holds it")
        kind = known("token", entry["kind"], game.content(TokenKind), f"{where}.kind", _OWN_KIND)
        key = kind, area_of(game, entry, where), seat_of(game, entry.get("owner"), where)
        amount = count(entry.get("count", 1), f"{where}.count")
        if key not in stated:  # in place of any that setup gave its holder
            amount -= state.tokens.get(key, 0)
        stated.add(key)
        state.add_tokens(*key, amount)
        if position.live and not position.unchecked and (game.token_stock(kind) or 0) < 0:
            copies = game.content(TokenKind)[kind].copies
            raise ScenarioError(f"{where}: the game has only {copies} of {kind}")


def set_counters(game: Game, position: Position) -> None:
    kinds = game.content(CounterKind)
    for key, made in position.table("moves").items():
        if "moves" not in kinds:
            raise ScenarioError("moves: this game does not count Moves; leave them out")
        mover = known("seat", key, game.seats, "moves")
        game.set_count(mover, "moves", count(made, f"moves.{mover}"))
    limits = ANY_NUMBER if position.unchecked else COUNT
    for where, seat, key, value in position.by_seat(game, "counters"):
        own = [name for name, kind in kinds.items() if kind.shared == (seat is None)]
        name = position.declared("counter" if seat else "shared counter", key, own, where)
        game._state.counters[seat, name] = count(value, f"{where}.{key}", limits)
        position.stated.add(".".join(filter(None, ("counters", seat, name))))


def set_slots(game: Game, position: Position) -> None:
    slots = game._state.slots
    kinds = {plugin: kind for kind, plugin in game.rules._definitions.slots.items()}
    for key, given in position.table("state").items():
        plugin = known("plugin with a state", key, kinds, "state")
        kind = kinds[plugin]
        record(given, attrs.fields_dict(kind), (), f"state.{key}")
        try:
            for name, value in given.items():
                object.__setattr__(slots[kind], name, field_from(kind, name, value))
            attrs.validate(slots[kind])
        except DAMAGE as error:
            raise ScenarioError(f"state.{key}: a value has the wrong form ({error})") from None
        position.stated |= {f"state.{plugin}.{name}" for name in given}
