"""From a position to a game."""

import copy
import functools
import itertools
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from meeplug import (
    Between,
    Figure,
    Game,
    Pack,
    PackError,
    PluginError,
    Random,
    Rules,
    ScenarioError,
    SelectionError,
    TokenKind,
    hooks,
    manifest_for,
    slug,
)
from meeplug._internal import ALL, MASK, linked, quoted
from meeplug.hooks import allowed_table, position_defaults, position_problems

from ..scenarios._paths import assignments, paths_of
from ..scenarios._table import MAX_AREAS, Table, answer_prompts, clear_map, forget_history
from . import _course, _pieces
from ._cards import Cards
from ._names import Names
from ._reading import Position, an_id, count, items, known, record, table
from ._schema import FIGURE, HIDDEN, PACK, POSITION

Links = tuple[tuple[str, tuple[str, ...]], ...]


def build(rules: Rules, position: Mapping[str, Any]) -> Game:
    """The game in a position. With a `phase` it plays on from there, and else nothing is pending.

    `schema` lists the parts, all of which are optional. Ids of areas, figures and cards are the
    host's own. A bad position raises `ScenarioError`, and so does an impossible one with a `phase`.
    """
    laid, _ = built(rules, Names(rules, position).translated(position))
    return laid.game


def built(rules: Rules, position: Mapping[str, Any]) -> tuple[Table, Position]:
    """As `build`, for a position in the game's own names. It is also returned as it was read."""
    if strays := position.keys() - POSITION["properties"].keys():
        paths = paths_of(empty_table(rules, None, None, 0, False).game)
        for key in strays & {path.pattern for path in paths if path.write}:
            raise ScenarioError(f"the position: {key} is a scenario's path; put it under set")
    try:
        read = Position(record(position, POSITION["properties"], (), "the position"))
        return _built(rules, read), read
    except PackError as error:
        raise ScenarioError(str(error)) from None


def _built(rules: Rules, position: Position) -> Table:
    parts = position.parts
    _check_selection(rules, position)
    seed = count(parts.get("seed", 0), "seed", Between(0, MASK))
    laid = copy.copy(empty_table(rules, _seats(parts), _links(rules, parts), seed, position.live))
    game = laid.game = laid.game.copy()
    with game.editing():
        unmarked = _lay_down(game, position)
    if parts.get("set", {}) != {}:
        _set(laid, position)
    fill_in(laid, position, unmarked)
    if position.live:
        _take_up(game, position, check_possible(game, position))
    return laid


def fill_in(laid: Table, position: Position, unmarked: list[Figure]) -> None:
    """Let the rules add what follows from a position, and give these figures their first marks."""
    game = laid.game
    if position.live:
        for defaults in position_defaults(game, frozenset(position.stated)):
            laid.set(defaults)
    # Late, because whether a creature arrives asleep may depend on what `set` wrote.
    if unmarked and game.answered(hooks.starting_marks):
        with game.editing():
            for figure in unmarked:
                for mark in hooks.starting_marks(game, figure.kind, figure.area):
                    game.mark(figure, mark)


def check_possible(game: Game, position: Position) -> str | None:
    """Refuse a position from which play could not go on. Returns the seat to act."""
    seat = _course.to_act(game, position)
    if not (position.unchecked or "pending" in position.parts or game.result):
        for problem in position_problems(game, seat):
            raise ScenarioError(problem)
    return seat


def _check_selection(rules: Rules, position: Position) -> None:
    if slug(an_id(position.parts.get("game", rules.game), "game")) != rules.game:
        raise ScenarioError(f"game: it is for {position.parts['game']}, not for {rules.game}")
    for where, name in (*position.items("expansions"), *position.items("with")):
        if slug(an_id(name, where)) not in (*rules.plugins, *rules.packs):
            raise ScenarioError(f"{where}: it is for a game with {name}, which is not enabled")
    for where, given in position.records("packs", PACK):
        pack = Pack(given["text"], given.get("name", "pack.toml"))
        is_named = any(PurePath(own.name).name == pack.name for own in rules._selection.packs)
        if not is_named and manifest_for(pack, rules.game).id not in rules.packs:
            raise ScenarioError(f"{where}: it is for a game with {pack.name}, which is not enabled")
    for key, value in position.table("options").items():
        chosen = rules.options[known("option", key, rules.options, "options")]
        if slug(str(value)) != slug(str(chosen)):
            raise ScenarioError(f"options.{key}: it is for {value}, and the rules have {chosen}")


def _lay_down(game: Game, position: Position) -> list[Figure]:
    """Returns the figures whose marks are left to the rules."""
    _course.set_clock(game, position)
    if position.live:  # or else the dice would fall as they did in round 1
        game._state.random = Random.derived("position", game.seed, game.round)
    figures = list(position.records("figures", FIGURE))
    hidden = list(position.records("hidden", HIDDEN))
    cards = Cards(game, position)
    ids = _pieces.reserve_ids(game, [*figures, *hidden, *cards.entries])
    _course.set_events(game, position)
    for _, entry in figures:  # they are numbered before the cards
        if "id" not in entry and isinstance(entry["kind"], str):
            entry["id"] = game._state.new_id(slug(entry["kind"]))
    cards.place(ids)
    unmarked = _pieces.place_figures(game, position, figures)
    _pieces.place_tokens(game, position)
    _pieces.place_hidden(game, position, hidden)
    _pieces.dress_areas(game, position)
    _pieces.set_counters(game, position)
    _pieces.set_slots(game, position)
    return unmarked


def _set(laid: Table, position: Position) -> None:
    try:
        values = position.parts["set"]
        if position.live:
            position.stated |= {f"set.{each.name}" for each in assignments(laid.game, values, True)}
        laid.set(values)
    except ScenarioError as error:
        raise ScenarioError(f"set: {error}") from None


def _take_up(game: Game, position: Position, seat: str | None) -> None:
    with game.editing():
        steps = _course.pending_steps(game, position)
    forget_history(game)
    try:
        with game.editing():
            game._state.restack(reversed(steps))
    except PluginError as error:
        if "pending" not in position.parts:
            raise
        raise ScenarioError(f"pending: its steps cannot be run: {error.problem}") from None
    _course.note_turn(game, position)
    if "pending" in position.parts and seat and (not game.decision or game.decision.seat != seat):
        raise ScenarioError(f"to-act: the pending steps do not wait for {seat}")


@functools.lru_cache(maxsize=64)
def empty_table(
    rules: Rules, seats: tuple[str, ...] | None, links: Links | None, seed: int, dealt: bool
) -> Table:
    """Kept, because setting a game up costs far more than all the rest of a query."""
    try:
        table = seats if dealt else _filled(rules, seats)
        laid = Table(rules, table, seed=seed, setup=dealt, strict=False)
    except SelectionError as error:
        raise ScenarioError(f"seats: {error}") from None
    if dealt:
        clear_map(laid.game)
    else:
        _take_belongings(laid.game)
    if seats and table != seats:
        with laid.game.editing():
            laid.game._state.seats = tuple(s for s in laid.game.seats if s in map(slug, seats))
    if links is not None:
        try:
            _lay_out(laid.game, links, "" if dealt else "position")
        except SelectionError as error:
            raise ScenarioError(str(error)) from None
    forget_history(laid.game)
    return laid


def _filled(rules: Rules, seats: tuple[str, ...] | None) -> tuple[str, ...] | None:
    """A question may have too few seats for a game. Others then sit in for the setup alone."""
    named = {slug(seat) for seat in seats or ()}
    if not seats or len(seats) >= rules.players[0] or not named <= set(rules.seats):
        return seats
    others = [seat for seat in rules.seats if seat not in named]
    allowed = allowed_table(rules, [*named, *others], rules.players[0]) or ()
    return (*seats, *(seat for seat in others if seat in allowed))


def _take_belongings(game: Game) -> None:
    """A position that is only asked holds no card or token that setup has given to a seat."""
    with game.editing():
        for card in game.cards(None):
            if card.owner is not None:
                game.put(card, "box")
        for kind, seat in itertools.product(game.content(TokenKind), game.seats):
            game.remove_tokens(kind, None, game.tokens(kind, None, seat), owner=seat)


def _lay_out(game: Game, links: Links, cause: str) -> None:
    """Unlike a scenario's map, this one may be in parts: a host describes only what matters."""
    with game.editing(quiet=False):
        game._state.lay_out(linked(dict(links)))
        game.emit(hooks.map_replaced, cause=cause)
    answer_prompts(game)
    with game.editing():
        game._state.events.clear()


def _seats(parts: dict[str, Any]) -> tuple[str, ...] | None:
    return tuple(an_id(seat, at) for at, seat in items(parts.get("seats", ()), "seats")) or None


def _links(rules: Rules, parts: dict[str, Any]) -> Links | None:
    if "areas" not in parts and "map" not in parts:
        return None
    described = table(parts.get("areas", {}), "areas")
    links: dict[str, list[str]] = {an_id(area, "areas"): [] for area in described}
    for where, pair in items(parts.get("map", ()), "map"):
        ends = [an_id(area, place) for place, area in items(pair, where)]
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
        for where, other in items(others, f"areas.{area}"):
            links[str(area)].append(known("area", other, links, where))
    listed = [known("area", area, links, at) for at, area in items(parts.get("order", ()), "order")]
    usual, laid = [*(rules.all_areas if described else ()), *links], _course.areas_laid(parts)
    order = dict.fromkeys([*listed, *sorted(usual, key=lambda area: laid.get(area, -1))])
    return tuple((area, tuple(links[area])) for area in order if area in links)
